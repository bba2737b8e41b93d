import { describe, expect, it } from "vitest";
import { callsProbe } from "../../host/machine/probes/calls.js";
import { usageProbe } from "../../host/machine/probes/usage.js";
import { causeOf } from "../../host/machine/trap.js";
import { machineOf } from "../support/wat.js";

const SPIN = "(loop (br 0))";
const QUICK = { watchdog: 0.01 };

function faultOfTick(body, options = {}, more = "") {
  const machine = machineOf(`${more} (func $tick (export "tick") ${body})`, options);
  machine.runFrame();
  return machine.fault;
}

describe("the watchdog", () => {
  it.each([
    ["the start function", `(func $spin ${SPIN}) (start $spin)`, null],
    ["boot", `(func $spin (export "boot") ${SPIN})`, null],
    ["key", `(func $spin (export "key") (param i32 i32) ${SPIN})`, 0],
    ["tick", `(func $spin (export "tick") ${SPIN})`, 0],
  ])("ends an endless loop in %s", (_, body, frame) => {
    const machine = machineOf(body, QUICK);
    machine.keyDown(53);
    machine.runFrame();
    expect(machine.fault).toMatchObject({ kind: "watchdog", frame, function: "spin" });
    // The first turn of two cycles that ends past 1,040,000.
    expect(machine.totalCycles).toBe(1_040_002);
  });

  it("allows five seconds by default", () => {
    expect(faultOfTick(SPIN).message).toContain("520,000,000 cycles");
  });

  it("gives each entry its own allowance, to the cycle", () => {
    const body = `(func $work (local i32)
        (loop (br_if 0 (i32.ne (local.tee 0 (i32.add (local.get 0) (i32.const 1))) (i32.const 100)))))
      (func (export "key") (param i32 i32) (call $work)) (func (export "tick") (call $work))`;
    const run = (cycles) => {
      const machine = machineOf(body, { clock: 1, watchdog: cycles / 1e6 });
      machine.keyDown(53);
      return [machine.runFrame().cycles, machine.fault?.kind];
    };
    expect(run(509)).toEqual([1018, undefined]);
    expect(run(508)).toEqual([509, "watchdog"]);
  });

  it("ends a row of long copies that has no loop", () => {
    const fills = "(memory.fill (i32.const 0) (i32.const 0) (i32.const 131072))".repeat(100);
    const machine = machineOf(
      `(func (export "tick") ${fills} (i32.store8 (i32.const 0) (i32.const 1)))`,
      QUICK,
    );
    machine.runFrame();
    expect([machine.fault.kind, machine.lcd[0]]).toEqual(["watchdog", 0]);
  });

  it("leaves a machine that can be reset", () => {
    const machine = machineOf(`(func (export "key") (param i32 i32) ${SPIN})`, QUICK);
    machine.keyDown(53);
    machine.runFrame();
    expect(machine.runFrame()).toEqual({ frame: 0, cycles: 0, slots: 0 });
    machine.reset();
    expect([machine.runFrame().slots, machine.fault]).toEqual([1, null]);
  });
});

describe("the stack", () => {
  const DIVE = `(func $dive (export "dive") (param i32) (local i64)
    (i32.store (i32.const 0) (local.get 0))
    (if (local.get 0) (then (call $dive (i32.sub (local.get 0) (i32.const 1))))))`;

  it("holds exactly its size", () => {
    const machine = machineOf(DIVE, { stack: 200 }, { probes: [usageProbe] });
    expect(machine.call("dive", [9])).not.toBeNull();
    expect(machine.probe(usageProbe).usage().stackPeak).toBe(200);
    expect(machine.call("dive", [10])).toBeNull();
    expect(machine.fault).toMatchObject({ kind: "stack-overflow", function: "dive", frame: null });
  });

  it("overflows with the screen and the data intact", () => {
    const machine = machineOf(`${DIVE} (data (i32.const 80000) "kept")`);
    machine.call("dive", [1000]);
    // 409 frames of 20 bytes fit in 8 KiB.
    expect(Buffer.from(machine.lcd).readInt32LE(0)).toBe(1000 - 408);
    expect(Buffer.from(machine.memory).toString("latin1", 80000, 80004)).toBe("kept");
  });

  it.each([{ probes: [] }, { probes: [usageProbe, callsProbe] }])(
    "is the limit at 64K too, before the engine's (%#)",
    (probes) => {
      const body = `(global $depth (mut i32) (i32.const 0))
      (func $tick (export "tick") (global.set $depth (i32.add (global.get $depth) (i32.const 1)))
        (i64.store (i32.const 0) (i64.div_s (i64.extend_i32_u (global.get $depth)) (i64.const 1))) (call $tick))`;
      const machine = machineOf(body, { stack: 65_536 }, probes);
      machine.runFrame();
      expect(machine.fault.message).toContain("64 KiB of stack");
      expect(Buffer.from(machine.lcd).readInt32LE(0)).toBe(8192);
    },
  );
});

describe("a fault", () => {
  it.each([
    ["Out of bounds memory access", "memory", "an instruction reached outside the memory"],
    ["Division by zero", "divide-by-zero", "an instruction divided by zero"],
    ["Integer overflow", "trap", "the result of an instruction does not fit"],
    ["Unreachable code should not be executed", "trap", "it ran into an unreachable instruction"],
    ["Something new", "trap", "an instruction trapped"],
  ])("is in our words where the engine gives no place, only %j", (text, kind, message) => {
    const error = new WebAssembly.RuntimeError(`${text} (evaluating 'this.gates[t](...e)')`);
    expect(causeOf(error, null)).toEqual({ kind, message });
  });

  it.each([
    ["(drop (i32.load (i32.const 131069)))", "memory"],
    ["(drop (i32.load8_u (i32.const -1)))", "memory"],
    ["(i64.store offset=4294967295 (i32.const 1) (i64.const 0))", "memory"],
    ["(memory.fill (i32.const -65536) (i32.const 0) (i32.const 8))", "memory"],
    ["(memory.copy (i32.const 0) (i32.const -65536) (i32.const 8))", "memory"],
    ["(memory.fill (i32.const 131073) (i32.const 0) (i32.const 0))", "memory"],
    ["(memory.fill (i32.const 0) (i32.const 0) (i32.const -1))", "memory"],
    ["(call $log (i32.const 0) (i32.const -1))", "memory"],
    ["(call $panic (i32.const -1) (i32.const 2))", "memory"],
    ["(drop (call $flash_read8 (i32.const 0)))", "memory"],
    ["(call $flash_read (i32.const 0) (i32.const -1) (i32.const 1))", "memory"],
    ["(call $card_read (i32.const 0) (i32.const 0) (i32.const 1))", "memory"],
    ["(drop (call $store_read (i32.const 131000) (i32.const 100)))", "memory"],
    ["(drop (call $store_write (i32.const 0) (i32.const -1)))", "memory"],
    ["(drop (i32.div_u (i32.const 1) (i32.const 0)))", "divide-by-zero"],
    ["(drop (i64.rem_s (i64.const 1) (i64.const 0)))", "divide-by-zero"],
    ["(drop (i32.div_s (i32.const -2147483648) (i32.const -1)))", "trap"],
    ["(unreachable)", "trap"],
    ["(call $tone (i32.const 128) (i32.const 10) (i32.const 10))", "trap"],
    ["(call $vibrate (i32.const -1))", "trap"],
  ])("%s is of kind %s, and is not charged", (body, kind) => {
    const machine = machineOf(`(func $tick (export "tick") ${body})`);
    machine.runFrame();
    expect(machine.fault).toMatchObject({ kind, frame: 0, function: "tick" });
    expect(machine.totalCycles).toBe(0);
  });

  it("is a trap when the table has no such function", () => {
    expect(faultOfTick("(call_indirect (i32.const 0))", {}, "(table 1 funcref)").kind).toBe("trap");
    expect(faultOfTick("(call_indirect (i32.const 1))", {}, "(table 1 funcref)").kind).toBe("trap");
  });

  it("carries a panic's message, the frame and the calls", () => {
    const machine = machineOf(`(data (i32.const 80000) "d\\c3\\a9j\\c3\\a0 vu")
      (func $inner (call $panic (i32.const 80000) (i32.const 9)))
      (func $tick (export "tick") (if (i32.eq (call $millis) (i32.const 80)) (then (call $inner))))`);
    for (let frame = 0; frame < 5; frame++) machine.runFrame();
    expect(machine.fault).toMatchObject({ kind: "panic", frame: 2, function: "inner", message: "déjà vu" });
    expect(machine.fault.stack.map((call) => call.function)).toEqual(["handset.panic", "inner", "tick"]);
    expect(machine.rom.bytes[machine.fault.stack[1].offset]).toBe(0x10);
  });

  it("is not made of a listener's own mistake", () => {
    const hooks = {
      onEvent() {
        throw new TypeError("mine");
      },
    };
    const machine = machineOf('(func (export "tick") (call $log (i32.const 0) (i32.const 0)))', {}, hooks);
    expect(() => machine.runFrame()).toThrow("mine");
    expect(machine.fault).toBeNull();
  });
});
