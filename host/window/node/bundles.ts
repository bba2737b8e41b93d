import { MIB } from "../../base/numbers.js";
import { packagePath } from "../../files/package.js";
import { readText } from "../../files/read.js";

/** One of the page's scripts or style sheets, as the package's build left it. */
export function readBundle(name: string): string {
  return readText(packagePath("dist", name), 16 * MIB, "a bundle");
}
