import { describe, expect, test } from "vitest";
import { explainStackBound } from "../../host/bench/stack.js";
import { usageProbe } from "../../host/machine/probes/usage.js";
import { layoutWarnings } from "../../host/rom/layout-warnings.js";
import { loadRom } from "../../host/rom/rom.js";
import { stackBoundOf } from "../../host/rom/stack-bound.js";
import { machineOf, romBytes } from "../support/wat.js";

const pointer = (name, top = 90000) => `(global ${name} (mut i32) (i32.const ${top}))`;
const lower = (bytes) => `(local.tee $frame (i32.sub (global.get 0) (i32.const ${bytes})))`;
const restore = (bytes) => `(global.set 0 (i32.add (local.get $frame) (i32.const ${bytes})))`;
// Each of these functions also takes 12 bytes of the handset's own stack.
const LEAF = `(func $leaf (local $frame i32) (i32.store ${lower(64)} (i32.const 1)))`;
const TICK = `(func (export "tick") (local $frame i32) (global.set 0 ${lower(1024)}) (call $leaf) ${restore(1024)})`;

function measure(body) {
  const machine = machineOf(body, {}, { probes: [usageProbe] });
  const { cycles } = machine.runFrame();
  expect(machine.fault).toBeNull();
  const { stackPeak } = machine.probe(usageProbe).usage();
  return { cycles, peak: stackPeak, bound: stackBoundOf(machine.rom.module).bytes };
}

describe.each(["$__stack_pointer", ""])("a stack in memory, whose pointer is named %j,", (name) => {
  test("counts with the handset's own, even in a function that never writes the pointer back", () => {
    expect(measure(pointer(name) + LEAF + TICK)).toMatchObject({ peak: 1112, bound: 1112 });
  });

  test("counts at one moment, not as the sum of two peaks", () => {
    const wide = `(func $wide (local ${"i32 ".repeat(100)}))`;
    const tick = '(func (export "tick") (call $leaf) (call $wide))';
    expect(measure(pointer(name) + LEAF + wide + tick)).toMatchObject({ peak: 416, bound: 416 });
  });

  test("is measured and has no bound if a frame is sized at run time", () => {
    const size = "(i32.and (i32.add (call $seed) (i32.const 515)) (i32.const -16))";
    const tick = `(func (export "tick") (local $frame i32) (local.set $frame (i32.sub (global.get 0) ${size})))`;
    expect(measure(pointer(name) + tick)).toMatchObject({ peak: 524, bound: null });
  });
});

test.each([
  ["with no frame", "(local.set $frame (global.get 0))"],
  ["below a frame", `(drop ${lower(48)})`],
])("a constant alloca in a loop %s is measured, and has no bound", (what, prologue) => {
  const tick = `(func (export "tick") (local $frame i32) (local $turns i32) ${prologue}
    (loop (i32.store (local.tee $frame (i32.add (local.get $frame) (i32.const -96))) (i32.const 1))
      (br_if 0 (i32.lt_u (local.tee $turns (i32.add (local.get $turns) (i32.const 1))) (i32.const 20)))))`;
  const peak = 16 + 20 * 96 + (what === "below a frame" ? 48 : 0);
  expect(measure(pointer("$__stack_pointer") + tick)).toMatchObject({ peak, bound: null });
});

describe("the guard", () => {
  const faultOf = (body) => {
    const machine = machineOf(body + LEAF + TICK);
    const { cycles } = machine.runFrame();
    return { cycles, ...machine.fault };
  };
  const stated = (name) => (end) => `(global (export "${name}") i32 (i32.const ${end}))`;

  test.each([
    ["a segment", (end) => `(data (i32.const ${end - 1}) "a") (data (i32.const 95000) "above")`],
    ["__data_end", stated("__data_end")],
    ["__stack_low", stated("__stack_low")],
  ])("lets the stack reach the end of the data as %s gives it, and no further", (_, dataTo) => {
    const stack = pointer("$__stack_pointer");
    expect(faultOf(stack + dataTo(90000 - 1088))).toEqual({ cycles: faultOf(pointer("$other")).cycles });
    expect(faultOf(stack + dataTo(90000 - 1087))).toMatchObject({
      kind: "stack-overflow",
      function: "leaf",
      message: expect.stringContaining("needs 1,088 bytes, and has only 1,087"),
    });
  });

  test.each([80000, 88000, 100000])(
    "lets a coroutine run on a stack at %i, and does not count that",
    (address) => {
      const coroutine = TICK.replace('(export "tick")', "$coroutine");
      const tick = `(func (export "tick") (local $saved i32) (local.set $saved (global.get 0))
      (global.set 0 (i32.const ${address})) (call $coroutine) (global.set 0 (local.get $saved)) (call $leaf))`;
      const body = pointer("$__stack_pointer") + stated("__data_end")(88000) + LEAF + coroutine + tick;
      expect(measure(body)).toMatchObject({ peak: 12 + 12 + 64, bound: null });
      expect(explainStackBound(loadRom(romBytes(body)).module)).toMatch(/^tick .*switches stacks/);
    },
  );

  test("stops a call that is made when the stack is exactly full", () => {
    const fault = faultOf(pointer("$__stack_pointer") + stated("__data_end")(90000 - 1024));
    expect(fault).toMatchObject({ kind: "stack-overflow", function: "leaf" });
  });

  test("stops a frame whose size is worked out in an unusual way", () => {
    const size = "(i32.mul (i32.add (call $seed) (i32.const 100)) (i32.const -48))";
    const tick = `(func (export "tick") (global.set 0 (i32.and (i32.add ${size} (global.get 0)) (i32.const -16))))`;
    const machine = machineOf(pointer("$__stack_pointer") + stated("__data_end")(88000) + tick);
    machine.runFrame();
    expect(machine.fault.kind).toBe("stack-overflow");
  });

  test("keeps a stack in RAM out of the LCD, and leaves one that starts there alone", () => {
    expect(faultOf(pointer("$__stack_pointer", 73216 + 512))).toMatchObject({
      kind: "stack-overflow",
      function: "tick",
    });
    expect(faultOf(pointer("$__stack_pointer", 65536)).kind).toBeUndefined();
  });
});

test("measuring it changes no count of cycles", () => {
  const body = pointer("") + LEAF + TICK;
  expect(measure(body).cycles).toBe(machineOf(body).runFrame().cycles);
});

test.each([
  ["has another name", pointer("$heap") + LEAF + TICK],
  ["is not aligned", pointer("", 90001) + LEAF + TICK],
  ["only counts down", `${pointer("")} (func (local $frame i32) (global.set 0 ${lower(16)}))`],
  ["is also read as a number", `${pointer("") + LEAF + TICK} (func (result i32) (global.get 0))`],
  ["is never used", pointer("")],
])("a global that %s is no stack pointer", (_, body) => {
  expect(loadRom(romBytes(body)).module.memoryStack).toBeNull();
});

test.each([
  ['(data (i32.const 73215) "a")', ["data lies"]],
  [pointer("$__stack_pointer", 73216), ["stack lies"]],
  [`${pointer("$__stack_pointer", 77312)} (data (i32.const 73216) "a")`, []],
])("%s is warned of as %j", (body, parts) => {
  expect(layoutWarnings(loadRom(romBytes(body)))).toEqual(parts.map((part) => expect.stringContaining(part)));
});
