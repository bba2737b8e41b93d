import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { decodeText } from "../base/decode-text.js";
import { InputError, withErrorPrefix } from "../base/errors.js";
import { formatSize, KIB } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { pause } from "./pause.js";
import { errorCode, fileProblem } from "./problems.js";

const STANDARD_INPUT = 0;

/** Standard input can be read only once, so it is kept for the later runs of a command. */
let standardInput: Uint8Array | null = null;

/** The next command in this process has an input of its own. */
export function forgetStandardInput(): void {
  standardInput = null;
}

/** How messages refer to a file that the user named. */
export function displayName(path: string): string {
  return path === "-" ? "standard input" : printable(path);
}

/** Reads a user's file, or standard input for `-`. Reading stops as soon as it passes `limit` bytes. */
export function readBytes(path: string, limit: number, what: string): Uint8Array {
  let file: number | undefined;
  try {
    file = path === "-" ? STANDARD_INPUT : openSync(path, "r");
    if (file === STANDARD_INPUT) standardInput ??= readUpTo(file, limit);
    const bytes = file === STANDARD_INPUT ? standardInput : readUpTo(file, limit);
    if (bytes && bytes.length <= limit) return bytes;
  } catch (error) {
    throw new InputError(`cannot read ${displayName(path)}: ${fileProblem(error)}`);
  } finally {
    if (file) closeSync(file);
  }
  throw new InputError(`${displayName(path)} is too large: ${what} is at most ${formatSize(limit)}`);
}

/** Reads a user's file with `parse`, and puts the file's name before any complaint about its contents. */
export function parseFile<T>(path: string, limit: number, what: string, parse: (bytes: Uint8Array) => T): T {
  const bytes = readBytes(path, limit, what);
  return withErrorPrefix(displayName(path), () => parse(bytes));
}

export function readText(path: string, limit: number, what: string): string {
  return decodeText(readBytes(path, limit, what));
}

function readUpTo(file: number, limit: number): Uint8Array | null {
  const { size } = fstatSync(file);
  if (size > limit) return null;
  // Pipes and devices have no size, so the buffer grows.
  let buffer = new Uint8Array(Math.max(size + 1, 64 * KIB));
  let length = 0;
  for (;;) {
    const count = readBlocking(file, buffer, length);
    if (count === 0) return buffer.slice(0, length);
    length += count;
    if (length > limit) return null;
    if (length === buffer.length) {
      const larger = new Uint8Array(length * 2);
      larger.set(buffer);
      buffer = larger;
    }
  }
}

function readBlocking(file: number, buffer: Uint8Array, offset: number): number {
  for (;;) {
    try {
      return readSync(file, buffer, offset, buffer.length - offset, null);
    } catch (error) {
      // Windows ends a pipe with an error; a non-blocking pipe has nothing yet.
      if (errorCode(error) === "EOF") return 0;
      if (errorCode(error) !== "EAGAIN") throw error;
      pause();
    }
  }
}
