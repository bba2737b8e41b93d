// Decides which values lose their registers. As in GCC, each loop decides for itself, and a value that loses its
// register is on the stack for the whole of that loop, apart from any inner one.
import { getOrAdd } from "../../../base/maps.js";
import type { Instruction } from "../../../wasm/code.js";
import { type Extent, type Lifetime, type Lifetimes, pressureOf } from "./lifetimes.js";
import { REGISTERS } from "./room.js";
import type { Structure } from "./structure.js";
import type { Translation } from "./translation.js";

/** Where one value is kept in one loop. */
export interface Home {
  words: number;
  isReloadable: boolean;
  isSpilled: boolean;
  /** Its reads and writes in that loop, each weighed by how likely it is to run. */
  uses: number;
  /** At how many operations it is live while registers are short. */
  crowding: number;
}

/** The part of a value's span that lies within one loop. */
interface Stay extends Extent {
  home: Home;
}

export interface Allocation {
  stays: Stay[];
  /** In the order of the code. */
  references: { home: Home; at: number; isWrite: boolean }[];
  /** The values that are live where a loop starts, with their homes on either side. */
  entries: { at: number; outer: Home; inner: Home }[];
}

/** `room` is how many registers there are after each instruction, if many values must be spilled. */
export function allocate(t: Translation, lifetimes: Lifetimes, room: Uint8Array): Allocation {
  const { fn, values } = t;
  const allocation = findHomes(t, lifetimes);
  const { stays, references } = allocation;
  const pressure = pressureOf(stays, fn.code.length);
  const likelihood = likelihoods(fn.code);
  for (const { home, at } of references) home.uses += likelihood[at];
  const limits = limitsOf(t, stays, room);
  const crowdedBefore = new Int32Array(fn.code.length + 1);
  for (let at = 0; at < fn.code.length; at++) {
    crowdedBefore[at + 1] =
      crowdedBefore[at] + Number(pressure[at] > limits[at] && values.reads[at] !== undefined);
  }
  for (const { home, from, to } of stays) home.crowding += crowdedBefore[to] - crowdedBefore[from];
  spill(stays, limits);
  return allocation;
}

/**
 * A loop that only just overflows loses little room. Values that can be reloaded do not count, nor do those that only
 * pass through.
 */
function limitsOf({ structure: { loopAfter } }: Translation, stays: Stay[], room: Uint8Array): Uint8Array {
  const pressure = pressureOf(
    stays.filter(({ home }) => home.uses > 0 && !home.isReloadable),
    loopAfter.length,
  );
  const overflows = new Map<number, number>();
  loopAfter.forEach((loop, at) => {
    if (pressure[at] > REGISTERS)
      overflows.set(loop, Math.max(overflows.get(loop) ?? 0, pressure[at] - REGISTERS));
  });
  return room.map((least, at) => Math.max(least, REGISTERS - (overflows.get(loopAfter[at]) ?? 0)));
}

/** Wherever too many values are live, the one that is used least for the room that it takes is spilled. */
function spill(stays: Stay[], room: Uint8Array): void {
  // A value that can be reloaded costs less to spill, as it is never stored.
  const worth = ({ home }: Stay): number =>
    (home.isReloadable ? home.uses / 2 : home.uses) / (home.crowding + 1);
  let held: Stay[] = [];
  for (const stay of stays.sort((a, b) => a.from - b.from)) {
    if (stay.home.isSpilled) continue;
    held = held.filter(({ to }) => to > stay.from);
    held.push(stay);
    while (held.reduce((sum, { words }) => sum + words, 0) > room[stay.from]) {
      const least = held.reduce((a, b) => (worth(b) < worth(a) ? b : a));
      least.home.isSpilled = true;
      held = held.filter((other) => other !== least);
    }
  }
}

/** Cuts each lifetime where it enters or leaves a loop. */
function findHomes({ structure, values }: Translation, { spans, references }: Lifetimes): Allocation {
  const { loopAfter } = structure;
  const homes = new Map<number, Map<Lifetime, Home>>();
  const homeOf = (lifetime: Lifetime, at: number): Home => {
    const ofLoop = getOrAdd(homes, loopAfter[at], () => new Map<Lifetime, Home>());
    return getOrAdd(ofLoop, lifetime, () => {
      const words = values.words[lifetime.variable];
      const isReloadable = values.isReloadable(lifetime.variable);
      return { words, isReloadable, isSpilled: false, uses: 0, crowding: 0 };
    });
  };

  const nextBorder = borders(structure);
  const stays: Stay[] = [];
  const entries: Allocation["entries"] = [];
  for (const { lifetime, from: start, to } of spans) {
    for (let from = start; from < to; from = nextBorder[from]) {
      const home = homeOf(lifetime, from);
      if (from > start && loopAfter[from] === from)
        entries.push({ at: from, outer: homeOf(lifetime, from - 1), inner: home });
      stays.push({ home, words: home.words, from, to: Math.min(to, nextBorder[from]) });
    }
  }
  return {
    stays,
    entries,
    references: references.map(({ lifetime, at, isWrite }) => ({
      home: homeOf(lifetime, isWrite ? at : at - 1),
      at,
      isWrite,
    })),
  };
}

/** For each instruction, the next one that opens or closes a loop. */
function borders({ loopAfter }: Structure): Int32Array {
  const next = new Int32Array(loopAfter.length).fill(loopAfter.length);
  for (let at = loopAfter.length - 2; at >= 0; at--) {
    next[at] = loopAfter[at + 1] === loopAfter[at] ? next[at + 1] : at + 1;
  }
  return next;
}

/** A compiler guesses that each arm of an `if` runs half the time. */
function likelihoods(code: Instruction[]): Float64Array {
  const likelihood = new Float64Array(code.length);
  const outer: number[] = [];
  let now = 1;
  code.forEach(({ op, opcode }, at) => {
    likelihood[at] = now;
    if (opcode.kind === "block") outer.push(now);
    if (op === "if") now *= 0.5;
    else if (op === "end") now = outer.pop() ?? 1;
  });
  return likelihood;
}
