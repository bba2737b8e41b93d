import { describe, expect, it } from "vitest";
import { sum } from "../../host/base/numbers.js";
import { functionCosts } from "../../host/bench/profile.js";
import { Machine } from "../../host/machine/machine.js";
import { callsProbe } from "../../host/machine/probes/calls.js";
import { linesProbe } from "../../host/machine/probes/lines.js";
import { usageProbe } from "../../host/machine/probes/usage.js";
import { stretchesOf } from "../../host/rom/cost/arm920t-2/index.js";
import { COST_MODELS } from "../../host/rom/cost/index.js";
import { loadRom } from "../../host/rom/rom.js";
import { FUZZ_SCALE, FUZZ_SEED } from "../support/fuzz.js";
import { romBytes } from "../support/wat.js";
import { runCounted, runPlain } from "./naive-counter.js";
import { FLASH, programText, randomProgram } from "./random-program.js";

const PROGRAMS = 150 * FUZZ_SCALE;
const LIMITS = { clock: 1, watchdog: 0.02, stack: 600 };
const ALLOWANCE = 20_000;

/** Prices without a pattern, so that no part of the bookkeeping can hide behind a zero. */
const UNEVEN = {
  ...COST_MODELS[0],
  price: ({ code }) => ({
    entry: 1 + (code.length % 5),
    code: code.map(({ start }) => ({ cycles: 1 + (start % 7), taken: start % 4, perBit: start % 3 })),
  }),
};

const allWaits = (rows) => sum(rows, "waits");
const same = (a, b) => Buffer.compare(a, b) === 0;

describe.each([...COST_MODELS.map((model) => [model.name, model]), ["uneven prices", UNEVEN]])(
  "generated programs, with %s",
  (_, model) => {
    it("compute what the original does, and count what a naive counter does", () => {
      const endings = new Set();
      for (let nth = 0; nth < PROGRAMS; nth++) endings.add(compare(FUZZ_SEED * 1_000_003 + nth, model));
      expect(endings).toEqual(
        new Set([null, "divide-by-zero", "memory", "stack-overflow", "trap", "watchdog"]),
      );
    });
  },
);

function compare(seed, model) {
  const functions = randomProgram(seed);
  const rom = loadRom(romBytes(programText(functions), { flash: FLASH }));
  const own = functions.map((_, at) => rom.module.functions.find(({ name }) => name === `f${at}`));
  const prices = own.map((fn) => model.price(fn, rom.module));
  const offsets = own.map(({ code }) => code.map(({ start }) => start));
  const naive = runCounted(functions, seed | 0, {
    model,
    prices,
    offsets,
    stretches: new Map(
      model.instructionCache && stretchesOf(rom.module).map((stretch) => [stretch.first.start, stretch]),
    ),
    allowance: ALLOWANCE,
    stack: LIMITS.stack,
  });
  const limited = naive.fault === "watchdog" || naive.fault === "stack-overflow";
  const original = limited ? naive : runPlain(functions, seed | 0);

  const misses = naive.cache?.instructionMisses ?? 0;
  for (const probes of [[], [usageProbe], [linesProbe], [usageProbe, callsProbe, linesProbe]]) {
    const label = `seed ${seed}, probes: ${probes.map(({ name }) => name)}`;
    const machine = new Machine(rom, LIMITS, { model, probes });
    const result = machine.call("main", [seed | 0])?.result ?? null;
    expect([result, machine.fault?.kind ?? null], label).toEqual([original.result, original.fault]);
    expect(same(machine.memory, original.memory), label).toBe(true);
    expect(machine.snapshot().globals, label).toEqual([
      original.exports.i32.value,
      original.exports.i64.value,
    ]);
    expect(machine.totalCycles, label).toBe(naive.cycles);
    expect(machine.cache, label).toEqual(naive.cache);
    if (probes.includes(usageProbe)) {
      const { touched, stackPeak } = naive;
      const ramHighWater = Math.max(-1, ...touched) + 1;
      expect(machine.probe(usageProbe).usage(), label).toEqual({
        ramTouched: touched.size,
        ramHighWater,
        stackPeak,
      });
    }
    if (probes.includes(linesProbe)) {
      const spent = [...machine.probe(linesProbe).take()].filter(([, { cycles }]) => cycles !== 0);
      expect(new Map(spent.map(([at, { cycles }]) => [at, cycles])), label).toEqual(naive.byOffset);
      const costs = spent.map(([, cost]) => cost);
      expect(allWaits(costs), label).toBe(naive.cache?.stallCycles ?? 0);
      expect(sum(costs, "instructionMisses"), label).toBe(misses);
    }
    if (probes.includes(callsProbe)) {
      const costs = functionCosts(machine.probe(callsProbe).take());
      const rows = own.map(({ name }) => costs.find((row) => row.name === name));
      expect(
        rows.map((row) => row?.self ?? 0),
        label,
      ).toEqual(naive.self);
      expect(
        rows.map((row) => row?.calls ?? 0),
        label,
      ).toEqual(naive.calls);
      expect(allWaits(costs), label).toBe(naive.cache?.stallCycles ?? 0);
      expect(sum(costs, "instructionMisses"), label).toBe(misses);
      expect(rows[0].total, label).toBe(naive.cycles);
    }
  }
  return naive.fault;
}
