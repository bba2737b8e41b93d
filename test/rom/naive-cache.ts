// The oracle for the caches, as host/rom/cost/README.md states them: a search through every way, and a clock that
// counts up.

/** The ways that a set replaces, in order. */
function* victims(replacement, set) {
  let state = (BigInt(set + 1) * 0x9e3779b9n) % 2n ** 32n;
  for (let nth = 0; ; nth++) {
    yield replacement === "random" ? Number(state >> 26n) : nth % 64;
    state = (state * 1_664_525n + 1_013_904_223n) % 2n ** 32n;
  }
}

export class NaiveLines {
  #sets;

  constructor(replacement) {
    this.#sets = Array.from({ length: 8 }, (_, set) => ({ ways: [], order: victims(replacement, set) }));
  }

  find(address) {
    const line = Math.floor(address / 32);
    return this.#sets[line % 8].ways.find((held) => held?.line === line);
  }

  /** Returns the line that was replaced, if there was one. */
  fill(address) {
    const line = Math.floor(address / 32);
    const { ways, order } = this.#sets[line % 8];
    const way = order.next().value;
    const replaced = ways[way];
    ways[way] = { line, dirtyHalves: new Set() };
    return replaced;
  }
}

/** Fetches a stretch of code, and returns how many of its lines were absent. */
export function fetchAll(lines, { firstLine, lastLine }) {
  let misses = 0;
  for (let line = firstLine; line <= lastLine; line++) {
    if (lines.find(32 * line)) continue;
    lines.fill(32 * line);
    misses++;
  }
  return misses;
}

export class NaiveCache {
  readMisses = 0;
  stallCycles = 0;
  #lines;
  #emptyAt = 0;

  /** `clock.now()` is the cycles so far, and `clock.spend` adds to them. */
  constructor(clock, replacement) {
    this.#lines = new NaiveLines(replacement);
    this.clock = clock;
  }

  load(address) {
    if (this.#lines.find(address)) return;
    this.readMisses++;
    this.#wait(Math.max(0, this.#emptyAt - this.clock.now()) + 40);
    const replaced = this.#lines.fill(address);
    if (replaced) this.#emptyAt = this.clock.now() + 16 * replaced.dirtyHalves.size;
  }

  store(address, words) {
    if (!this.#dirty(address)) this.#queue(4 * words);
  }

  readAll(address, length) {
    for (let at = address; at < address + length; at++) this.load(at);
  }

  writeAll(address, length, cyclesTaken) {
    let missed = 0;
    for (let at = address; at < address + length; at++) if (!this.#dirty(at)) missed++;
    const left = 4 * Math.ceil(missed / 4) - cyclesTaken;
    if (left > 0) this.#queue(left);
  }

  #dirty(address) {
    return this.#lines.find(address)?.dirtyHalves.add(address & 16);
  }

  #queue(cycles) {
    this.#emptyAt = Math.max(this.#emptyAt, this.clock.now()) + cycles;
    this.#wait(Math.max(0, this.#emptyAt - this.clock.now() - 16));
  }

  #wait(cycles) {
    this.stallCycles += cycles;
    this.clock.spend(cycles);
  }
}
