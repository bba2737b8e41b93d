// Prices what follows from the choice of registers: above all, the loads and stores of the values that have none.
import { type Allocation, allocate, type Home } from "./allocation.js";
import { type Extent, findLifetimes, pressureOf } from "./lifetimes.js";
import { REGISTERS, roomIn } from "./room.js";
import { addInstructions, type Translation } from "./translation.js";

/** A spilled value that was read or written within this many operations is still in a register. */
const RECENT = 5;
/** r4 to r11 survive a call. Any more values that are live across it are stored before it and loaded after. */
const KEPT_BY_CALLEES = 8;
/** In a short run, one reload in so many holds up the instruction that needs it. */
const RELOADS_A_STALL = 2;

export function chargeSpills(t: Translation): void {
  const { fn, structure, values } = t;
  const { code } = fn;
  const lifetimes = findLifetimes(code, structure, values);
  for (const { lifetime, at, isWrite } of lifetimes.references) {
    // A loop's constants and globals are loaded on the way in.
    if (isWrite && code[at].op === "loop" && values.isReloadable(lifetime.variable)) t.prices.charge(at, 1);
  }
  chargeChoices(t, lifetimes.spans);

  let held: Extent[] = lifetimes.spans;
  // Most functions have registers enough, and this runs at every start-up.
  if (pressureOf(held, code.length).some((words) => words > REGISTERS)) {
    const room = roomIn(code, values);
    const allocation = allocate(t, lifetimes, room.registers);
    chargeReferences(t, allocation, room.isShort);
    for (const { at, outer, inner } of allocation.entries) {
      if (outer.isSpilled !== inner.isSpilled && inner.uses > 0) charge(t, at, inner.words);
    }
    held = allocation.stays.filter(({ home }) => !home.isSpilled);
  }
  chargeCalls(t, held);
}

function chargeCalls(t: Translation, held: Extent[]): void {
  if (t.calls.length === 0) return;
  // A value is live across a call if it was live before that instruction too.
  const later = held.map(({ words, from, to }) => ({ words, from: from + 1, to }));
  const across = pressureOf(later, t.fn.code.length);
  for (const at of t.calls) charge(t, at, 2 * Math.max(0, across[at] - KEPT_BY_CALLEES));
}

/** A `select` overwrites one of its two values. If both are needed later, or are constants, it must first copy one. */
function chargeChoices(t: Translation, spans: Extent[]): void {
  const { code } = t.fn;
  const lastUses = new Uint8Array(code.length + 1);
  for (const { to } of spans) lastUses[to]++;
  for (let at = 0; at < code.length; at++) {
    if (code[at].op !== "select") continue;
    // One of the values whose last use it is will be its condition.
    if (lastUses[at] < 2) addInstructions(t, at, 1);
    // The upper word of a 64-bit value is copied and chosen too.
    if (t.values.words[at] === 2) addInstructions(t, at, 2);
  }
}

function chargeReferences(t: Translation, { references }: Allocation, isShort: Uint8Array): void {
  const { code } = t.fn;
  const times = operationTimes(t);
  const lastUse = new Map<Home, number>();
  let reloads = 0;
  for (const { home, at, isWrite } of references) {
    if (!home.isSpilled) continue;
    if (home.isReloadable && isWrite) {
      // It is never stored, nor is it loaded on the way into its loop after all.
      if (code[at].op === "loop") t.prices.charge(at, -1);
      continue;
    }
    const isRecent = times[at] - (lastUse.get(home) ?? Number.NEGATIVE_INFINITY) <= RECENT;
    lastUse.set(home, times[at]);
    if (isWrite) charge(t, at, home.words);
    else if (!isRecent) {
      const stalls = isShort[at] && ++reloads % RELOADS_A_STALL === 0;
      charge(t, at, wantsLowHalf(t, at) ? 1 : home.words, Number(stalls));
    }
  }
}

/** Counts the operations before each instruction. A label or a call makes all that came before it long ago. */
function operationTimes({ fn: { code }, values }: Translation): Int32Array {
  const times = new Int32Array(code.length + 1);
  code.forEach(({ op, opcode: { kind } }, at) => {
    const forgets = kind === "end" || kind === "call" || op === "loop";
    times[at + 1] =
      times[at] + (forgets ? RECENT + 1 : Number(kind !== "local" && values.reads[at] !== undefined));
  });
  return times;
}

function wantsLowHalf({ fn: { code } }: Translation, at: number): boolean {
  return code[at].op === "i32.wrap_i64" || code[at + 1]?.op === "i32.wrap_i64";
}

function charge({ fn, prices, addedWords }: Translation, at: number, words: number, stalls = 0): void {
  // Bulk memory is priced by its rate alone.
  if (words === 0 || fn.code[at].opcode.kind === "bulk") return;
  const price = prices.open(at);
  price.cycles += words + stalls;
  price.spills = (price.spills ?? 0) + words + stalls;
  addedWords[at] += words;
}
