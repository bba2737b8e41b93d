import { MIB } from "../base/numbers.js";
import { packagePath } from "./package.js";
import { readText } from "./read.js";

/** A text file that the package's build made, such as one of the page's scripts. */
export function readBundle(name: string): string {
  return readText(packagePath("dist", name), 16 * MIB, "a bundle");
}
