// A point in a run's time, finer than a frame.
//
// It is made of what the meter already counts, and so is the same whatever is being watched. Cycles alone do not order
// two moments, since some instructions are free. But every call and every turn of a loop costs cycles, so while the
// cycles stand still, control can only return to a caller or move on in a function. Stack and offset settle those.

/** Boot counts as a frame before the first. */
export const BOOT = -1;

export interface Moment {
  frame: number;
  /** Which entry into the ROM, from 0: each key event is one, and then `tick`. */
  entry: number;
  /** Spent since the frame began. */
  cycles: number;
  /** Bytes of stack in use. */
  depth: number;
  /** Where the instruction is in the ROM file; 0 in an import. */
  offset: number;
  /** At one instruction, lines begin from the outermost (0) inwards, and its write comes last. */
  order: number;
}

/** The `order` of a write. */
export const AFTER_LINES = Number.MAX_SAFE_INTEGER;

/** The boundary before a frame: after all of the one before, and before all of this one. */
export function frameStart(frame: number): Moment {
  return { frame, entry: -1, cycles: 0, depth: 0, offset: 0, order: 0 };
}

/** Below 0 if `a` comes first. */
export function compareMoments(a: Moment, b: Moment): number {
  return (
    a.frame - b.frame ||
    a.entry - b.entry ||
    a.cycles - b.cycles ||
    b.depth - a.depth ||
    a.offset - b.offset ||
    a.order - b.order
  );
}
