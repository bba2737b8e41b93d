import { deepStrictEqual } from "node:assert";
import { describe, expect, it } from "vitest";
import { functionCosts, totalCycles } from "../../host/bench/profile.js";
import { Machine } from "../../host/machine/machine.js";
import { callsProbe } from "../../host/machine/probes/calls.js";
import { usageProbe } from "../../host/machine/probes/usage.js";
import { parseScript, playScript } from "../../host/machine/script.js";
import { costModelNamed } from "../../host/rom/cost/index.js";
import { machineOf } from "../support/wat.js";

const RAM = 0x11e00;
const MEASURED = { probes: [usageProbe] };
const PROFILED = { probes: [callsProbe] };

/** Mixes all that it can see into a global that it does not export, and spreads that over the memory. */
const MIXER = `(global $state (mut i64) (i64.const 1))
  (func $mix (param i32)
    (global.set $state (i64.add (i64.mul (global.get $state) (i64.const 31)) (i64.extend_i32_u (local.get 0)))))
  (func (export "key") (param i32 i32) (call $mix (local.get 0)) (call $mix (local.get 1)))
  (func (export "tick")
    (call $mix (call $millis)) (call $mix (call $key_states)) (call $mix (call $seed)) (call $mix (call $card_size))
    (call $mix (call $store_read (i32.const 0) (i32.const 8)))
    (i64.store (i32.rem_u (i32.wrap_i64 (global.get $state)) (i32.const 131000)) (global.get $state))
    (drop (call $store_write (i32.const 0) (i32.and (i32.wrap_i64 (global.get $state)) (i32.const 15)))))`;

describe("a snapshot", () => {
  it("restored into a new machine goes on identically", () => {
    const first = machineOf(MIXER, { seed: 9, card: Uint8Array.of(1, 2) }, MEASURED);
    playScript(first, parseScript("5 +up wait:7 +left"), 9);
    const snapshot = structuredClone(first.snapshot());
    const second = new Machine(first.rom, {}, MEASURED);
    for (let twice = 0; twice < 2; twice++) {
      second.restore(snapshot);
      playScript(second, parseScript("wait:20 -up 7"), 40);
    }
    playScript(first, parseScript("wait:20 -up 7"), 40);
    deepStrictEqual(second.snapshot(), first.snapshot());
    expect(second.snapshot().globals).not.toEqual(snapshot.globals);
  });

  it("carries the state of a cost model that has some", () => {
    // Each store costs a cycle more than the one before.
    const probe = {
      name: "wear",
      install({ reserve }) {
        const wear = reserve(8);
        return {
          store({ out, meter }) {
            out.code`i32.const 0 i32.const 0 i64.load ${wear} i64.const 1 i64.add i64.store ${wear}`;
            meter.chargeComputed(() => out.code`i32.const 0 i32.load ${wear}`);
          },
          attach: ({ view }) => ({
            reset: () => view.setInt32(wear, 0, true),
            snapshot: () => view.getInt32(wear, true),
            restore: (stores) => view.setInt32(wear, stores, true),
          }),
        };
      },
    };
    const model = { ...costModelNamed("arm9-1"), name: "wearing", dataCache: probe };
    const machine = machineOf(
      '(func (export "tick") (i32.store (i32.const 0) (i32.const 0)))',
      {},
      { model },
    );
    const frames = (count) => Array.from({ length: count }, () => machine.runFrame().cycles);
    expect(frames(2)).toEqual([2, 3]);
    const snapshot = machine.snapshot();
    expect(frames(2)).toEqual([4, 5]);
    machine.restore(snapshot);
    expect(frames(1)).toEqual([4]);
    machine.reset();
    expect(frames(1)).toEqual([2]);
  });

  it("is refused by a machine with another ROM", () => {
    expect(() => machineOf("").restore(machineOf(MIXER).snapshot())).toThrow(/another ROM/);
  });
});

it("reset gives the state of power-on, and runs the start function before boot", () => {
  const body = `(global $g (mut i32) (i32.const 1)) (data (i32.const ${RAM}) "a")
    (func $start (global.set $g (i32.add (global.get $g) (i32.const 2)))) (start $start)
    (func (export "boot") (i32.store8 (i32.const 0) (global.get $g)))
    (func (export "tick") (global.set $g (i32.const 50)) (memory.fill (i32.const 0) (i32.const 9) (i32.const 90000)))`;
  const machine = machineOf(body, {}, MEASURED);
  const fresh = machine.snapshot();
  machine.keyDown(53);
  machine.runFrame();
  machine.reset();
  deepStrictEqual(machine.snapshot(), fresh);
  expect([machine.lcd[0], machine.ram[0]]).toEqual([3, 97]);
});

it("counts data segments, zeroes and straddling writes as touched, and not the LCD", () => {
  const machine = machineOf(
    `(data (i32.const ${RAM + 100}) "\\00\\00\\00")
     (func (export "tick") (i64.store (i32.const ${RAM - 5}) (i64.const 0))
       (i32.store16 offset=101 (i32.const ${RAM + 1}) (i32.const 0))
       (memory.copy (i32.const ${RAM + 200}) (i32.const ${RAM + 900}) (i32.const 7))
       (memory.fill (i32.const ${RAM + 5000}) (i32.const 0) (i32.const 0)))`,
    {},
    MEASURED,
  );
  machine.runFrame();
  expect(machine.probe(usageProbe).usage()).toEqual({
    ramTouched: 3 + 3 + 1 + 7,
    ramHighWater: 207,
    stackPeak: 8,
  });
});

describe("a call", () => {
  const machine = machineOf(
    '(func (export "echo") (param i32 i64) (result i32 i64) (local.get 0) (local.get 1))',
  );

  it("takes arguments signed or unsigned", () => {
    expect(machine.call("echo", [0xffffffff, 2n ** 64n - 2n]).results).toEqual([-1, -2n]);
  });

  it.each([
    ["eco", [], /no function "eco"; did you mean "echo"/],
    ["echo", [1], /\(i32, i64\): i32, i64, but was given 1 argument/],
    ["echo", [2 ** 32, 0], /argument 1 of "echo" is an i32/],
    ["echo", [0, 0.5], /argument 2 of "echo" is an i64/],
  ])("of %s with %j is refused", (name, args, message) => {
    expect(() => machine.call(name, args)).toThrow(message);
  });
});

describe("the profile", () => {
  it("gives calls, self and total cycles as worked out on paper", () => {
    const machine = machineOf(
      `(func $leaf (drop (call $millis)) (drop (i32.add (i32.const 1) (i32.const 1))))
       (func $middle (call $leaf) (call $leaf))
       (func $tick (export "tick") (call $middle) (call $leaf))`,
      {},
      PROFILED,
    );
    machine.runFrame();
    expect(functionCosts(machine.probe(callsProbe).take())).toMatchObject([
      { name: "handset.millis", calls: 3, self: 30, total: 30 },
      { name: "tick", calls: 1, self: 18, total: 69 },
      { name: "middle", calls: 1, self: 18, total: 40 },
      { name: "leaf", calls: 3, self: 3, total: 33 },
    ]);
    expect(machine.probe(callsProbe).take().children).toEqual([]);
  });

  it("loses no cycle when there are more paths of calls than it has nodes", () => {
    const branch = (name) => `(func $${name} (export "${name}") (param i32) (if (local.get 0) (then
      (call $a (i32.sub (local.get 0) (i32.const 1))) (call $b (i32.sub (local.get 0) (i32.const 1)))
      (call $c (i32.sub (local.get 0) (i32.const 1))))))`;
    const machine = machineOf(["a", "b", "c"].map(branch).join(""), {}, PROFILED);
    const { cycles } = machine.call("a", [14]);
    const profile = machine.probe(callsProbe).take();
    expect(totalCycles(profile)).toBe(cycles);
    expect(functionCosts(profile).reduce((sum, { calls }) => sum + calls, 0)).toBe((3 ** 15 - 1) / 2);
  });

  it("stays shallow under deep mutual recursion", () => {
    const body = '(func $a (export "tick") (call $b)) (func $b (call $a))';
    const machine = machineOf(body, { stack: 65_536 }, PROFILED);
    machine.runFrame();
    const profile = machine.probe(callsProbe).take();
    const depth = (node) => 1 + Math.max(0, ...node.children.map(depth));
    expect([totalCycles(profile), depth(profile)]).toEqual([8192 * 9, 65]);
  });
});

it.each([
  [{ clock: 0 }, /clock must be from 0.001 to 2,000 MHz/],
  [{ stack: 65_537 }, /stack must be a whole number from 8 to 65,536/],
  [{ seed: 2 ** 31 }, /seed must be/],
  [{ watchdog: Number.NaN }, /watchdog must be/],
  [{ card: new Uint8Array(2 ** 20 + 1) }, /card holds at most 1 MiB/],
])("options out of range are refused: %#", (options, message) => {
  expect(() => machineOf("", options)).toThrow(message);
});

it("counts exactly with the fastest clock and the longest watchdog", () => {
  const machine = machineOf('(func (export "tick") (drop (call $seed)))', { clock: 2000, watchdog: 3600 });
  expect(machine.runFrame().cycles).toBe(10);
});
