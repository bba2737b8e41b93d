// RAM is shared out by the build. It works out the SDK's functions named `reserve...` and `sizeFor` itself,
// once for each place that calls them, so their bodies are a single `return` of constants.

/** The address of `bytes` of RAM that start with up to three given words. The build supplies the body. */
export declare function reserveBlock(bytes: i32, first: i32, second: i32, third: i32): usize;

/** The address of a zeroed block of RAM. */
export function reserveBytes(bytes: i32): usize {
  return reserveBlock(bytes, 0, 0, 0);
}

/** One zeroed instance of an `@unmanaged` class. Constructors and field initialisers do not run. */
export function reserve<T>(): T {
  return changetype<T>(reserveBlock(<i32>offsetof<T>(), 0, 0, 0));
}
