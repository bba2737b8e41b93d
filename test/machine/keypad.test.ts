import { describe, expect, it } from "vitest";
import { keypad, setKey, takeKeyEvents } from "../../host/devices/keypad.js";
import { KEYS } from "../../host/devices/keys.js";
import { parseScript, playScript } from "../../host/machine/script.js";
import { machineOf } from "../support/wat.js";

const KINDS = ["", "press", "repeat", "release"];

/** What the ROM sees, as `frame:code:kind`. */
function eventsOf(keys, frames, tick = "", options = {}) {
  const events = [];
  const onEvent = ({ text }, frame) =>
    events.push(`${frame}:${text.charCodeAt(0) - 20}:${KINDS[text.charCodeAt(1)]}`);
  const body = `(func (export "tick") ${tick}) (func (export "key") (param i32 i32)
    (i32.store8 (i32.const 0) (i32.add (local.get 0) (i32.const 20))) (i32.store8 (i32.const 1) (local.get 1))
    (call $log (i32.const 0) (i32.const 2)))`;
  playScript(machineOf(body, options, { onEvent }), parseScript(keys), frames);
  return events;
}

describe("the keypad", () => {
  it("gives one press, then one release, for a tap between two frames", () => {
    expect(eventsOf("+5 -5", 30)).toEqual(["0:53:press", "0:53:release"]);
  });

  it("passes on every key", () => {
    const codes = eventsOf("0 9 * # up down left right select soft1 soft2 clear send end", 30)
      .filter((event) => event.endsWith("press"))
      .map((event) => Number(event.split(":")[1]));
    expect(codes).toEqual([48, 57, 42, 35, -1, -2, -3, -4, -5, -6, -7, -8, -10, -11]);
  });

  it("repeats after 400 ms and then every 80, and takes no notice of further presses", () => {
    expect(eventsOf("+up wait:5 +up wait:11 -up -up", 30)).toEqual([
      "0:-1:press",
      "10:-1:repeat",
      "12:-1:repeat",
      "14:-1:repeat",
      "16:-1:release",
    ]);
  });

  it("repeats by slots when frames overrun", () => {
    // About 6.2 slots a frame at this clock, so seven.
    const slow = "(memory.fill (i32.const 0) (i32.const 0) (i32.const 131072))";
    const cycles = machineOf(`(func (export "tick") ${slow})`).runFrame().cycles;
    expect(eventsOf("+up wait:3 -up", 4, slow, { clock: cycles / 6.2 / 40_000 })).toEqual([
      "0:-1:press",
      ...Array(3).fill("2:-1:repeat"),
      ...Array(3).fill("3:-1:repeat"),
      "3:-1:release",
    ]);
  });

  it("bounds the repeats of one frame", () => {
    const state = keypad.powerOn();
    setKey(state, KEYS.up, true);
    takeKeyEvents(state, 0);
    expect(takeKeyEvents(state, 1_000_001)).toHaveLength(64);
    expect(takeKeyEvents(state, 1_000_002)).toHaveLength(1);
  });

  it("releases all that is down, seen by the ROM or not", () => {
    const machine = machineOf("");
    machine.keyDown(KEYS.up);
    machine.runFrame();
    machine.keyDown(KEYS.left);
    expect(machine.keysDown).toEqual([KEYS.up, KEYS.left]);
    for (const code of machine.keysDown) machine.keyUp(code);
    expect(machine.keysDown).toEqual([]);
  });
});

describe("key_states", () => {
  const STATES = '(func (export "states") (result i32) (call $key_states))';

  it.each([
    ["up 2", 0x2],
    ["left 4", 0x4],
    ["right 6", 0x20],
    ["down 8", 0x40],
    ["select 5 send", 0x100],
    ["7", 0x200],
    ["9", 0x400],
    ["*", 0x800],
    ["#", 0x1000],
    ["0 1 3 soft1 soft2 clear end", 0],
  ])("shows a tap of %s once", (keys, bit) => {
    for (const key of keys.split(" ")) {
      const machine = machineOf(STATES);
      playScript(machine, parseScript(key), 5);
      expect([machine.call("states").result, machine.call("states").result]).toEqual([bit, 0]);
    }
  });

  it("stays set while either key of an action is down", () => {
    const machine = machineOf(STATES);
    playScript(machine, parseScript("+up +2 wait:1 -up"), 2);
    expect([machine.call("states").result, machine.call("states").result]).toEqual([2, 2]);
  });
});
