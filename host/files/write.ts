import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../base/errors.js";
import { printable } from "../base/text.js";
import { fileProblem } from "./problems.js";

/** Replaces a file whole or not at all, making its folder if need be. */
export function writeWhole(path: string, content: Uint8Array | string): void {
  const data = typeof content === "string" ? content : Buffer.from(content);
  try {
    // A device or a named pipe must be written to, not renamed over.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) writeFileSync(path, data);
    else {
      mkdirSync(dirname(path), { recursive: true });
      writeFileAtomic.sync(path, data);
    }
  } catch (error) {
    throw new InputError(`cannot write ${printable(path)}: ${fileProblem(error)}`);
  }
}
