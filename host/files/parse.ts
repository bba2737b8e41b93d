import { withErrorPrefix } from "../base/errors.js";
import { displayName, readBytes } from "./read.js";

/** Reads a user's file with `parse`, and puts the file's name before any complaint about its contents. */
export function parseFile<T>(path: string, limit: number, what: string, parse: (bytes: Uint8Array) => T): T {
  const bytes = readBytes(path, limit, what);
  return withErrorPrefix(displayName(path), () => parse(bytes));
}
