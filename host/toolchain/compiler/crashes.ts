// When compiling throws, the fault may be in AssemblyScript, which the user can work around, or in this toolchain.
import { InputError, messageOf } from "../../base/errors.js";

const ASSEMBLYSCRIPT = /[\\/]assemblyscript[\\/](dist|src|std)[\\/]/;
/** A frame of a stack trace that names a file, and so is not in Node or in WebAssembly. */
const FRAME_IN_FILE = /^\s+at .*\.[cm]?[jt]s:\d+:\d+\)?$/;

/** The error to throw for `error`, which came while the code at `place` was being compiled. */
export function crashAt(place: string, error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  if (error instanceof RangeError && error.message.includes("call stack"))
    return new InputError(`${place}: this is nested too deeply to compile; split it up`);
  const thrower = error.stack?.split("\n").find((frame) => FRAME_IN_FILE.test(frame));
  if (thrower && ASSEMBLYSCRIPT.test(thrower))
    return new InputError(
      `${place}: AssemblyScript's compiler crashed here (${messageOf(error)}); write this another way`,
    );
  error.message = `${error.message}, while compiling ${place}`;
  return error;
}
