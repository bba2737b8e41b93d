// The build puts this file in the place of the standard library's strings, which need RAM and an allocator.
import { byteOf } from "handset-sim/sdk/runtime/layout";

@final
// biome-ignore lint/suspicious/noShadowRestrictedNames: this is the language's own String
export abstract class String {
  /** In bytes of UTF-8. */
  get length(): i32 {
    return byteOf(this, -2) | (byteOf(this, -1) << 8);
  }

  /** The byte at `index`, or -1 outside the string. */
  charCodeAt(index: i32): i32 {
    return <u32>index < <u32>this.length ? byteOf(this, index) : -1;
  }

  toString(): string {
    return this;
  }

  // The compiler knows the next three by name, and so can tell when a string is no longer null.
  @operator("==")
  static __eq(left: string | null, right: string | null): bool {
    if (changetype<usize>(left) === changetype<usize>(right)) return true;
    if (changetype<usize>(left) === 0 || changetype<usize>(right) === 0) return false;
    const a = changetype<string>(left);
    const b = changetype<string>(right);
    const length = a.length;
    if (length !== b.length) return false;
    for (let i = 0; i < length; i++) if (byteOf(a, i) !== byteOf(b, i)) return false;
    return true;
  }

  @operator("!=")
  static __ne(left: string | null, right: string | null): bool {
    return !String.__eq(left, right);
  }

  @operator.prefix("!")
  static __not(text: string | null): bool {
    return changetype<usize>(text) === 0 || changetype<string>(text).length === 0;
  }

  /** Joining strings needs an allocator. This calls it, so that the build refuses the join and says what to use. */
  @operator("+")
  static __concat(left: string, right: string): string {
    return changetype<string>(__new(left.length + right.length, idof<string>()));
  }
}

export { String as string };

export class TemplateStringsArray extends Array<string> {}
