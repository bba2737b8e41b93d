import { deepStrictEqual } from "node:assert";
import { describe, expect, it } from "vitest";
import { sum } from "../../../host/base/numbers.js";
import { functionCosts } from "../../../host/bench/profile.js";
import { Machine } from "../../../host/machine/machine.js";
import { callsProbe } from "../../../host/machine/probes/calls.js";
import { linesProbe } from "../../../host/machine/probes/lines.js";
import { loadRom } from "../../../host/rom/rom.js";
import { machineOf, romBytes } from "../../support/wat.js";
import { terse } from "./cycles.js";
import { liveValues, longCode, times } from "./strains.js";

const OPTIONS = { costModel: "arm920t-2" };

/** The profile of a second call of `run`, when the caches are warm. */
function profileOf(functions, args = [], probes = [callsProbe, linesProbe]) {
  const machine = new Machine(loadRom(romBytes(functions, { flash: Buffer.alloc(64) })), OPTIONS, { probes });
  machine.call("run", args);
  for (const probe of probes) machine.probe(probe).take();
  const { cycles } = machine.call("run", args);
  const rows = functionCosts(machine.probe(callsProbe).take());
  return { cycles, rows, instructions: [...machine.probe(linesProbe).take().values()] };
}

describe("arm920t-2 prices", () => {
  it.each([
    ["a constant that an instruction can hold", "(drop (xor $a #0xff000))", 1],
    ["one that wraps round the word", "(drop (xor $a #0xf000000f))", 1],
    ["one whose complement it can hold", "(drop (and $a #0xffffff00))", 1],
    ["one of two pieces", "(drop (add $a #0x1234))", 2],
    ["a longer one, loaded once", "(drop (xor $a #0x12345678)) (drop (xor $b #0x12345678))", 3],
    [
      "a far offset, added once for neighbours",
      "(drop (load offset=8192 $a)) (drop (load offset=8196 $a))",
      3,
    ],
    [
      "constant addresses, which share a base",
      "(drop (load #8192)) (drop (load #8196)) (drop (load #8200))",
      4,
    ],
    ["an unaligned word, as four bytes", "(drop (load align=1 $a))", 7],
    ["a flash read, as a load", "(drop (call $flash_read8 $a))", 2],
    ["a repeated one, as nothing", "(drop (call $flash_read8 $a)) (drop (call $flash_read8 $a))", 2],
    [
      "a kept shift that its users absorb",
      "(local.set $t (shl $a #3)) (drop (add $b $t)) (drop (xor $b $t))",
      2,
    ],
    ["one that a user cannot", "(local.set $t (shl $a #3)) (drop (add $b $t)) (drop (xor $t #1))", 3],
    ["a product of unknown numbers", "(drop (mul $a $b))", 5],
    ["one with a small number", "(drop (mul $a (and $b #255)))", 1 + 4],
    [
      "a kept offset that its users absorb",
      "(local.set $t (add $a #8)) (store $t $b) (store offset=4 $t $b)",
      2,
    ],
    ["a field of bits, moved to where it was", "(drop (shl (and (shr_u $a #2) #15) #2))", 1],
    ["the sign of a sum", "(drop (lt_s (add $a $b) #0))", 1],
    ["a copy of whole words", "(memory.copy #16 #0 #8)", 52 + 8],
    ["one with odd bytes at its ends", "(memory.copy #18 #2 #8)", 52 + 44 + 8],
    ["one whose words do not line up", "(memory.copy #18 #0 #8)", 52 + 44 + 11],
    ["the same from flash", "(call $flash_read #18 #0 #8)", 52 + 44 + 11],
    ["swapping the halves of 64 bits", "(drop (i64.rotl $x ##32))", 0],
    ["a remainder by a constant of two terms", "(drop (rem_u $a #10))", 9],
    ["one by a constant of many", "(drop (rem_u $a #1000003))", 9 + 4],
    ["a signed 64-bit division by a power of two", "(drop (i64.div_s $x ##1024))", 8],
    ["an unsigned one", "(drop (i64.div_u $x ##1024))", 4],
    ["a choice between 64-bit values", "(drop (select $x ##1 $a))", 2 + 2],
    ["a constant carried to a test", "(if (block (result i32) (br 0 #1)) (then (drop (div_u #1 #1))))", 4],
  ])("%s", (_, body, cycles) => {
    const run = `(func (export "run") (param $a i32) (param $b i32) (param $x i64) (local $t i32) ${terse(body)})`;
    expect(profileOf(run, [0, 0, 0n]).cycles).toBe(cycles);
  });
});

describe("spills", () => {
  const spillsOf = (functions) => sum(profileOf(functions, [100]).rows, "spills");

  it("begin when a loop has more live values than there are registers, and grow with them", () => {
    const [few, some, many] = [10, 16, 32].map((count) => spillsOf(liveValues(count)));
    expect(few).toBe(0);
    expect(some).toBeGreaterThan(100 * 2 * (16 - 14));
    expect(many).toBeGreaterThan(2 * some);
  });

  it("come twice as soon for 64-bit values", () => {
    expect(spillsOf(liveValues(5, "i64"))).toBe(0);
    expect(spillsOf(liveValues(10, "i64"))).toBeGreaterThan(100 * 2 * (20 - 14));
  });

  it("do not depend on how many locals there are, if few are live at once", () => {
    const chain = times(
      40,
      (nth) => `(local.set ${nth + 1} (i32.mul (local.get ${nth}) (local.get ${nth})))`,
    );
    const locals = "i32 ".repeat(40);
    expect(spillsOf(`(func (export "run") (param i32) (local ${locals}) ${chain})`)).toBe(0);
  });

  it("stay out of an inner loop that does not use the values", () => {
    const inner = (turns) => terse(`(local.set $i #${turns}) (loop (br_if 0 (local.tee $i (sub $i #1))))`);
    expect(spillsOf(liveValues(32, "i32", inner(50)))).toBe(spillsOf(liveValues(32, "i32", inner(5))));
  });

  it("save what a call would overwrite", () => {
    const calling = (count) => liveValues(count, "i32", "(drop (call $seed))");
    expect([6, 10].map((count) => spillsOf(calling(count)))).toEqual([0, 100 * 2 * (10 + 1 - 8)]);
  });

  it("are the same by function and by instruction, and are part of the cycles", () => {
    const { rows, instructions } = profileOf(liveValues(32), [100]);
    expect(sum(instructions, "spills")).toBe(sum(rows, "spills"));
    expect(instructions.filter(({ spills, cycles }) => spills > cycles)).toEqual([]);
  });
});

describe("the instruction cache", () => {
  /** The share of its lines that a loop of this many KiB misses, once it has settled. */
  function missRate(kib) {
    const machine = machineOf(longCode(kib), OPTIONS);
    machine.call("run", [40]);
    const before = machine.cache.instructionMisses;
    machine.call("run", [40]);
    return (machine.cache.instructionMisses - before) / (40 * 32 * kib);
  }

  // With random replacement, the share m that a loop of n caches' size misses solves m = 1 - e^(-nm).
  it.each([
    [12, 0],
    [20, 0.37],
    [48, 0.94],
  ])("misses what the theory says of a loop of %i KiB", (kib, share) => {
    expect(missRate(kib)).toBeCloseTo(share, 1);
  });

  it("does not fetch code that is skipped", () => {
    const machine = machineOf(
      longCode(48, (code) => `(if (i32.const 0) (then ${code}))`),
      OPTIONS,
    );
    machine.call("run", [40]);
    expect(machine.cache.instructionMisses).toBeLessThan(4);
  });

  it("charges misses to the instructions that have them", () => {
    const { rows, instructions } = profileOf(longCode(20), [5]);
    expect(rows[0].waits).toBe(40 * rows[0].instructionMisses);
    expect(sum(instructions, "instructionMisses")).toBe(rows[0].instructionMisses);
    expect(instructions.filter(({ instructionMisses }) => instructionMisses > 0).length).toBeGreaterThan(50);
  });

  it("is carried by a snapshot, with its place in the random sequence, and starts afresh at a reset", () => {
    const [first, second] = [0, 1].map(() => machineOf(longCode(20), OPTIONS));
    const calls = (machine) => [0, 1, 2].map(() => machine.call("run", [2]).cycles);
    const cold = calls(first);
    second.restore(structuredClone(first.snapshot()));
    const warm = calls(first);
    expect(new Set(warm).size).toBeGreaterThan(1);
    expect(calls(second)).toEqual(warm);
    deepStrictEqual(second.snapshot(), first.snapshot());
    first.reset();
    expect(calls(first)).toEqual(cold);
  });
});
