import { expect, it } from "vitest";
import { ArmMismatch } from "../../host/arm/results.js";
import { ArmRun, withArmRun } from "../../host/arm/run.js";
import { Machine } from "../../host/machine/machine.js";
import { lockstep, romOf } from "./lockstep.js";
import { describeWithGcc } from "./tools.js";

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const cyclesOf = (arm, name) => arm.functions.find((row) => row.name === name)?.cycles;

/** Code that counts `turns` down to 0, in a way that the compiler cannot skip. */
const spin = (turns) => `(local $left i32) (local.set $left ${turns})
  (loop (i32.store (i32.const 0) (i32.add (i32.mul (i32.load (i32.const 0)) (i32.const 5)) (i32.const 1)))
    (br_if 0 (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))`;

describeWithGcc("a lockstep run", () => {
  it("counts boot, each frame with its keys, and a call", () => {
    const { machine, arm } = lockstep(
      romOf(`(func $boot (export "boot") ${spin("(i32.const 50)")})
        (func $key (export "key") (param i32 i32) ${spin("(i32.const 1000)")})
        (func $tick (export "tick") ${spin("(i32.const 100)")})
        (func $f (export "f") (result i32) ${spin("(i32.const 5000)")} (i32.const -7))`),
    );
    const boot = arm.summary.cycles;
    machine.runFrame();
    machine.keyDown(53);
    machine.runFrame();
    machine.runFrame();
    expect(arm.summary.call).toBeNull();
    machine.call("f");
    const { cycles, coreCycles, writeStallCycles, instructionMisses, dataMisses, frameMax, call } =
      arm.summary;
    const [first, second, third] = arm.frameCycles;
    expect(boot).toBe(cyclesOf(arm, "boot"));
    expect(second).toBe(third + cyclesOf(arm, "key"));
    expect(first).toBeGreaterThan(third);
    expect(frameMax).toBe(second);
    expect(call).toMatchObject({ results: [-7], cycles: cyclesOf(arm, "f") });
    expect(cycles).toBe(boot + sum(arm.frameCycles) + call.cycles);
    expect(cycles).toBe(sum(arm.functions.map((row) => row.cycles)));
    expect(cycles).toBe(coreCycles + writeStallCycles + 40 * (instructionMisses + dataMisses));
  });

  it("gives an inlined function its own cycles, and a division to the function that divides", () => {
    const { machine, arm } = lockstep(
      romOf(`(func $spin (param i32) ${spin("(local.get 0)")})
        (func $divide (param i64 i64) (result i64) (i64.div_u (local.get 0) (local.get 1)))
        (func $f (export "f") (param i32 i64 i64) (result i64)
          (call $spin (local.get 0)) (call $divide (local.get 1) (local.get 2)))`),
    );
    machine.call("f", [10_000, 2n ** 62n, 3n]);
    expect(arm.functions.map(({ name }) => name)).toEqual(["spin", "divide", "f"]);
    expect(cyclesOf(arm, "spin")).toBeGreaterThan(50_000);
    expect(cyclesOf(arm, "divide")).toBeGreaterThan(500);
  });

  it("measures the real stack and code", () => {
    const { machine, arm } = lockstep(
      romOf(`(func $down (export "down") (param i32)
        (if (local.get 0) (then
          (call $down (i32.sub (local.get 0) (i32.const 1))) (i32.store (i32.const 0) (call $millis)))))`),
    );
    const peaks = [10, 500, 10].map((depth) => machine.call("down", [depth]) && arm.summary.stackPeak);
    expect(peaks[0]).toBeGreaterThan(0);
    expect(peaks[1]).toBeGreaterThan(10 * peaks[0]);
    expect(peaks[2]).toBe(peaks[1]);
    expect(arm.summary.codeBytes).toBeGreaterThan(20);
    expect(arm.summary.codeBytes).toBeLessThan(1000);
  });

  it("is given what the imports gave the metered run, and pays their prices", () => {
    const keep = (at, call) => `(i32.store (i32.const ${at}) ${call})`;
    const rom = romOf(`(func (export "tick")
      ${["cycles", "millis", "seed", "key_states", "card_size"].map((name, nth) => keep(4 * nth, `(call $${name})`)).join(" ")}
      (call $card_read (i32.const 101) (i32.const 1) (i32.const 3))
      ${keep(20, "(call $store_read (i32.const 200) (i32.const 50))")}
      ${keep(24, "(call $store_write (i32.const 4096) (i32.const 3200))")}
      (call $tone (i32.const 69) (i32.const 10) (i32.const -5)) (call $log (i32.const 101) (i32.const 3)))`);
    const { machine, arm } = lockstep(rom, {
      seed: 9,
      card: Uint8Array.of(1, 2, 3, 4),
      store: Uint8Array.of(5, 6),
    });
    machine.keyDown(53);
    machine.runFrame();
    expect([...machine.memory.subarray(100, 105), ...machine.memory.subarray(200, 203)]).toEqual([
      0, 2, 3, 4, 0, 5, 6, 0,
    ]);
    // The margin is for setting up the call, and for fetching the code that does so.
    const beyond = (name, price) => cyclesOf(arm, `handset.${name}`) - price;
    for (const extra of [beyond("tone", 200), beyond("store_write", 2000 + 20 * 3200 + 100 * 40)]) {
      expect(extra).toBeGreaterThanOrEqual(0);
      expect(extra).toBeLessThan(150);
    }
  });

  it("reads flash through the data cache", () => {
    const rom = romOf(
      `(func (export "f") (param i32) (result i32)
        (call $flash_read (i32.const 0) (local.get 0) (i32.const 3200)) (call $flash_read8 (i32.const 4000)))`,
      { flash: Buffer.alloc(4096, 7) },
    );
    const { machine, arm } = lockstep(rom);
    const misses = [0, 0].map((from) => machine.call("f", [from]) && arm.summary.dataMisses);
    expect(misses[0]).toBeGreaterThan(100);
    expect(misses[1]).toBe(misses[0]);
  });

  it("reports unaligned accesses by function, unless the ROM declares them", () => {
    const { machine, arm } = lockstep(
      romOf(`(data (i32.const 0) "\\01\\02\\03\\04\\05")
        (func $careless (param i32) (result i32) (i32.load (local.get 0)))
        (func $careful (param i32) (result i32) (i32.load align=1 (local.get 0)))
        (func (export "f") (param i32 i32) (result i32 i32) (call $careless (local.get 0)) (call $careful (local.get 1)))`),
    );
    machine.call("f", [0, 1]);
    expect(arm.unaligned).toEqual([]);
    expect(machine.call("f", [1, 1]).results).toEqual([0x05040302, 0x05040302]);
    machine.call("f", [2, 0]);
    expect(arm.unaligned).toEqual([{ function: "careless", count: 2, address: 1, bytes: 4, during: "call" }]);
  });

  it("agrees on stores that partly overlap, and reports those that are unaligned", () => {
    const overlapping = (type) => `(func $${type} (export "${type}") (param i32 i32) (result ${type})
      (${type}.store (local.get 0) (${type}.const 0x01020304)) (${type}.store (local.get 1) (${type}.const 0x01020304))
      (${type}.store (i32.const 90000) (${type}.load (local.get 0))) (${type}.load (i32.const 90000)))`;
    const rom = romOf(overlapping("i64") + overlapping("i32"));
    withArmRun(rom, {}, (arm) => {
      const machine = new Machine(rom, {}, { observer: arm });
      machine.call("i64", [80000, 80004]);
      expect(arm.summary.call.results).toEqual([0x0102030401020304n]);
      expect(arm.unaligned).toEqual([]);
      expect(machine.call("i32", [80000, 80002]).result).toBe(0x03040304);
      expect(arm.unaligned).toMatchObject([{ function: "i32", address: 80002 }]);
    });
  });

  it("agrees on a byte that is read as part of a word at a constant address, and then stored again", () => {
    const rom = romOf(`(func (export "f") (param i32) (result i32)
      (i32.store8 (i32.const 80001) (local.get 0)) (i32.load (i32.const 80000)) (i32.store8 (i32.const 80001) (i32.const 9)))`);
    withArmRun(rom, {}, (arm) => {
      new Machine(rom, {}, { observer: arm }).call("f", [5]);
      expect(arm.summary.call.results).toEqual([0x500]);
    });
  });

  it("counts the stack in RAM with its own", () => {
    const { machine, arm } = lockstep(
      romOf(`(global $__stack_pointer (mut i32) (i32.const 90000))
        (func (export "f") (i32.store (i32.sub (global.get 0) (i32.const 6400)) (i32.const 1)))`),
    );
    machine.call("f");
    expect(arm.summary.stackPeak).toBeGreaterThanOrEqual(6400);
    expect(arm.summary.stackPeak).toBeLessThan(6440);
  });

  it("reports progress within a long entry", () => {
    const seen = [];
    const onProgress = (cycles, during) => seen.push([Math.floor(cycles / 1e6), during]);
    lockstep(romOf(`(func (export "boot") ${spin("(i32.const 12000000)")})`), {}, { onProgress });
    expect(seen).toEqual([[50, "boot"]]);
  });

  it.each([
    ["trap", "unreachable"],
    ["watchdog", "(loop (drop (call $cycles)) (br 0))"],
    ["memory", "(drop (call $seed)) (i32.store (i32.const -4) (i32.const 0))"],
    ["panic", "(call $panic (i32.const 0) (i32.const 0))"],
  ])("ends with the last whole frame at a fault: %s", (kind, code) => {
    const rom = romOf(
      `(func (export "key") (param i32 i32)) (func (export "tick") (if (call $millis) (then ${code})))`,
    );
    const { machine, arm } = lockstep(rom, { watchdog: 0.001 });
    machine.runFrame();
    const before = arm.summary.cycles;
    machine.keyDown(53);
    machine.runFrame();
    expect(machine.fault.kind).toBe(kind);
    expect(arm.frameCycles).toEqual([before]);
    expect(arm.summary.cycles).toBe(before + cyclesOf(arm, "key"));
  });
});

// To make the two differ, the core is given another ROM than the machine.
describeWithGcc("a difference from the metered run", () => {
  const romWith = (code) =>
    romOf(`(func $tick (export "tick") (if (i32.eq (call $millis) (i32.const 80)) (then ${code})))
      (func (export "imports") (call $vibrate (call $seed)))`);

  it.each([
    ["", "(i32.store8 (i32.const 0x11e40) (i32.const 3))", "the byte at 0x11e40 is 3, not 0"],
    ["", "(loop (br 0))", "it was still in tick after"],
    [
      "",
      "(i32.store (i32.const -64) (i32.const 0))",
      "it stopped in tick, as nothing is mapped at 0xffffffc0",
    ],
    ["", "(drop (call $seed))", "it called seed(), where the metered run returned"],
    ["(drop (call $seed))", "", "it returned, where the metered run called seed()"],
    [
      "(call $vibrate (i32.const 1))",
      "(call $vibrate (i32.const 2))",
      "it called vibrate(2), where the metered run called vibrate(1)",
    ],
  ])("names the frame: %s and %s", (metered, onArm, problem) => {
    const arm = new ArmRun(romWith(onArm));
    const machine = new Machine(romWith(metered), {}, { observer: arm });
    machine.runFrame();
    machine.runFrame();
    expect(() => machine.runFrame()).toThrow(
      `the ARM run differs from the metered run in frame 2: ${problem}`,
    );
    expect(arm.frameCycles).toHaveLength(2);
  });

  it("is found in a call's results", () => {
    const [metered, onArm] = [1, 2].map((value) =>
      romOf(`(func (export "f") (result i64) (i64.const ${value}))`),
    );
    const machine = new Machine(metered, {}, { observer: new ArmRun(onArm) });
    expect(() => machine.call("f")).toThrow(new ArmMismatch("call", "it returned 2, not 1"));
  });
});
