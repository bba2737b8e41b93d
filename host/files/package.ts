import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

// This code runs from the sources and from the bundle, which lie at different depths.
let root = dirname(fileURLToPath(import.meta.url));
while (!existsSync(join(root, "package.json")) && root !== dirname(root)) root = dirname(root);

/** A path inside the handset-sim package. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}
