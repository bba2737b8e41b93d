/** Linked into every kernel, since a ROM must export `tick`. The work is in `run`. */
export function tick(): void {}
