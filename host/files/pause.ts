const PAUSE_MS = 2;

/** Blocks for a moment, until a pipe is worth trying again. */
export function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
}
