import { panic } from "../console";

/** Where `assert`, `throw` and the standard library's range checks end. The source map knows the place. */
export function abort(message: string | null = null): void {
  panic(changetype<usize>(message) === 0 ? "assertion failed" : changetype<string>(message));
}
