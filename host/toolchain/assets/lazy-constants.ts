// Constants of the generated modules that are worked out only if the compiler reaches code that names them.
// That is how a font comes to be in a ROM only if the firmware uses it.

/** A generated module with lazy constants starts with this. The compiler replaces each call by its value. */
export const LAZY_PRELUDE = "declare function lazyValue(index: i32): i32;";

/** Whether the compiler's name for a function is that of the one in `LAZY_PRELUDE`. */
export function isLazyValue(internalName: string): boolean {
  return /^~lib\/handset-sim\/.*\/lazyValue$/.test(internalName);
}

export class LazyConstants {
  private readonly values: (() => number)[] = [];

  /** Returns the source that exports the constant. `type` must be 32 bits wide. */
  declare(name: string, type: string, value: () => number): string {
    const call = `lazyValue(${this.values.push(value) - 1})`;
    // A parameter's default costs no cycles only if it is an inlined constant.
    return `// @ts-ignore: decorator\n@lazy @inline export const ${name}: ${type} = changetype<${type}>(${call});`;
  }

  valueAt(index: number): number {
    return this.values[index]();
  }
}
