import { panic } from "../console";

/** Where `assert`, `throw` and the standard library's range checks end. The source map knows the place. */
export function abort(message: string | null, _file: string | null, _line: u32, _column: u32): void {
  panic(changetype<usize>(message) === 0 ? "assertion failed" : changetype<string>(message));
}
