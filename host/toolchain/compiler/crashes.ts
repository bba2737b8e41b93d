// Says where an exception came from: one thrown while compiling, or while a generator runs.
import { InputError, messageOf } from "../../base/errors.js";
import type { Site } from "../symbols/sites.js";
import { shownSource } from "./diagnostics.js";
import { isLibrary } from "./sources.js";

const ASSEMBLYSCRIPT = /[\\/]assemblyscript[\\/](dist|src|std)[\\/]/;
/** A frame of a stack trace that names a file, and so is not in Node or in WebAssembly. */
const FRAME_IN_FILE = /^\s+at .*\.[cm]?[jt]s:\d+:\d+\)?$/;
/** A frame in WebAssembly, with its offset in the module. */
const FRAME_IN_WASM = /wasm-function\[\d+\]:(0x[\da-f]+)/g;

/** The innermost line of the user's that was running when a compiled program threw `error`. */
export function lineOfThrow(error: unknown, originAt: (offset: number) => Site, dir: string): string | null {
  for (const [, offset] of (error as Error).stack?.matchAll(FRAME_IN_WASM) ?? []) {
    const { place } = originAt(Number(offset));
    if (place && !isLibrary(place.path)) return `${shownSource(place.path, dir)}:${place.line}`;
  }
  return null;
}

/**
 * The error to throw for `error`, which came while the code at `place` was being compiled. The fault may be in
 * AssemblyScript, which the user can work around, or in this toolchain.
 */
export function crashAt(place: string, error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  if (error instanceof RangeError && error.message.includes("call stack"))
    return new InputError(`${place}: this is nested too deeply to compile; split it up`, { cause: error });
  const thrower = error.stack?.split("\n").find((frame) => FRAME_IN_FILE.test(frame));
  if (thrower && ASSEMBLYSCRIPT.test(thrower))
    return new InputError(
      `${place}: AssemblyScript's compiler crashed here (${messageOf(error)}); write this another way`,
    );
  error.message = `${error.message}, while compiling ${place}`;
  return error;
}
