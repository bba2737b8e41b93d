import { deepStrictEqual } from "node:assert";
import { describe, expect, it } from "vitest";
import { functionCosts } from "../../../host/bench/profile.js";
import { Machine } from "../../../host/machine/machine.js";
import { callsProbe } from "../../../host/machine/probes/calls.js";
import { linesProbe } from "../../../host/machine/probes/lines.js";
import { costModelNamed } from "../../../host/rom/cost/index.js";
import { loadRom } from "../../../host/rom/rom.js";
import { FUZZ_SEED } from "../../support/fuzz.js";
import { seeded } from "../../support/random.js";
import { romBytes } from "../../support/wat.js";
import { NaiveCache } from "../naive-cache.js";
import { terse } from "./cycles.js";
import { times } from "./strains.js";

const ARM920T = costModelNamed("arm920t-1");
const FLASH_START = 131_072;

const romOf = (body) =>
  loadRom(romBytes(`(func $run (export "run") ${terse(body)})`, { flash: Buffer.alloc(40_000) }));
const load = (address) => `(drop (load #${address}))`;
const store = (address) => `(store #${address} #1)`;

describe("arm920t-1 adds to arm9-2", () => {
  /** 64 lines that all belong to the set of address 0. */
  const wholeSet = times(64, (nth) => load(256 * (nth + 1)));

  it.each([
    ["40 cycles for each line that is read", [0, 28, 32, 4].map(load).join(""), 2, 80],
    ["nothing for a store that the buffer has room for", store(0), 0, 0],
    // The stores are 2 cycles apart and drain in 4, so the eighth finds 14 cycles of writes ahead of it.
    [
      "2 cycles for each store in a row once the buffer is full",
      times(10, (nth) => store(4 * nth)),
      0,
      3 * 2,
    ],
    ["nothing for stores to a line that has been read", load(0) + times(10, () => store(4)), 1, 40],
    ["the rest of a store's drain before a line is filled", store(0) + load(64), 1, 2 + 40],
    ["a second miss once 64 more lines have entered the set", load(0) + wholeSet + load(4), 66, 66 * 40],
    [
      "the writing back of a dirty half before the next miss",
      load(0) + store(0) + wholeSet + load(32),
      66,
      66 * 40 + 14,
    ],
    ["the same for flash", `(drop (call $flash_read8 #0)) (drop (call $flash_read8 #31))${load(0)}`, 2, 80],
    ["a miss for each line that a copy reads", "(memory.copy #1000 #16 #64)", 3, 120],
    ["the same for an import", "(call $flash_read #1000 #16 #64) (call $log #0 #1)", 4, 160],
    ["what a fill is quicker than the buffer", "(memory.fill #0 #0 #1600)", 0, 1600 - 900 - 16],
  ])("%s", (_, body, readMisses, stallCycles) => {
    const rom = romOf(body);
    const machine = new Machine(rom, {}, { model: ARM920T, probes: [callsProbe, linesProbe] });
    const plain = new Machine(rom, { costModel: "arm9-2" });
    expect(machine.call("run").cycles - plain.call("run").cycles).toBe(stallCycles);
    expect([machine.cache, plain.cache]).toEqual([{ readMisses, stallCycles }, null]);
    for (const rows of [
      functionCosts(machine.probe(callsProbe).take()),
      machine.probe(linesProbe).take().values(),
    ]) {
      expect([...rows].reduce((sum, { waits }) => sum + waits, 0)).toBe(stallCycles);
    }
  });
});

/** Seeded accesses over far more than the cache holds, each with what it does to the naive cache. */
function traffic(below, cache, spend) {
  const [address, other, length] = [below(30_000), below(30_000), below(3) ? below(40) : below(900)];
  return [
    () => [load(address), cache.load(address)],
    () => [store(address), cache.store(address, 1)],
    () => [`(i64.store #${address} ##1)`, cache.store(address, 2)],
    () => [`(drop (call $flash_read8 #${address}))`, spend(4), cache.load(FLASH_START + address)],
    () => [
      `(memory.copy #${address} #${other} #${length})`,
      spend(80 + length),
      cache.readAll(other, length),
      cache.writeAll(address, length, length),
    ],
    () => [
      `(memory.fill #${address} #0 #${length})`,
      spend(56 + Math.ceil(0.5625 * length)),
      cache.writeAll(address, length, Math.ceil(0.5625 * length)),
    ],
    () => [
      `(call $flash_read #${address} #${other} #${length})`,
      spend(80 + length),
      cache.readAll(FLASH_START + other, length),
      cache.writeAll(address, length, Number.POSITIVE_INFINITY),
    ],
  ][below(7)]()[0];
}

describe.each(["arm920t-1", "arm920t-2"])("%s under heavy traffic", (name) => {
  const cached = costModelNamed(name);
  let cycles = 0;
  const spend = (more) => (cycles += more);
  const naive = new NaiveCache({ now: () => cycles, spend }, cached.replacement);
  const below = seeded(FUZZ_SEED);
  const rom = romOf(times(3000, () => traffic(below, naive, spend)));
  // Free instructions leave only the waits, and the prices that `traffic` spends.
  const model = {
    ...ARM920T,
    dataCache: cached.dataCache,
    price: ({ code }) => ({ entry: 0, code: code.map(() => ({ cycles: 0 })) }),
  };

  it("it counts what a naive cache does", () => {
    const machine = new Machine(rom, {}, { model });
    expect(machine.call("run").cycles).toBe(cycles);
    expect(machine.cache).toEqual({ readMisses: naive.readMisses, stallCycles: naive.stallCycles });
    expect(naive.readMisses).toBeGreaterThan(4 * 512);
  });

  it("a snapshot carries the cache, and a reset empties it", () => {
    const [first, second] = [0, 1].map(() => new Machine(rom, {}, { model }));
    first.call("run");
    second.restore(structuredClone(first.snapshot()));
    const warm = first.call("run").cycles;
    expect(second.call("run").cycles).toBe(warm);
    deepStrictEqual(second.snapshot(), first.snapshot());
    expect(warm).not.toBe(cycles);
    first.reset();
    expect(first.call("run").cycles).toBe(cycles);
  });
});
