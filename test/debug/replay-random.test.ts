import { describe, expect, it } from "vitest";
import { DebugInfo } from "../../host/debug/debug-info.js";
import { lineStartsOf } from "../../host/debug/replay/line-starts.js";
import { BOOT, compareMoments, frameStart } from "../../host/debug/replay/moment.js";
import { finish, StopFinder, stepInto } from "../../host/debug/replay/stop-finder.js";
import { Tracer } from "../../host/debug/replay/tracer.js";
import { COST_MODELS } from "../../host/rom/cost/index.js";
import { loadRom } from "../../host/rom/rom.js";
import { FLASH, programText, randomProgram } from "../rom/random-program.js";
import { FUZZ_SCALE, FUZZ_SEED } from "../support/fuzz.js";
import { seeded } from "../support/random.js";
import { assemble, romBytes } from "../support/wat.js";
import { record } from "./history.js";

const PROGRAMS = 20 * FUZZ_SCALE;
const FRAMES = 5;
const same = (a, b) => Buffer.compare(a, b) === 0;

/** Each frame has an import write among the program's data, and then runs the program. */
function textOf(functions, codeOf = undefined) {
  const tick = `(func (export "tick")
    i32.const 72910 global.get $i32 i32.const 15 i32.and i32.const 40 call $flash_read
    global.get $i32 call $f0 drop)`;
  return programText(functions, codeOf).replace('(func (export "tick"))', () => tick);
}

/** Every instruction is a line of its own, which is the hardest case for the order of moments. */
function withEveryInstruction(rom) {
  const code = rom.module.functions.flatMap(({ code }) => code);
  const lines = code.map(({ start }) => ({ start, place: [0, start], inlinedCall: null }));
  return new DebugInfo(rom, { files: [{ name: "a.ts", isLibrary: false }], lines });
}

function* programs(costModel) {
  for (let nth = 0; nth < PROGRAMS; nth++) {
    const seed = FUZZ_SEED * 1_000_003 + nth;
    const functions = randomProgram(seed);
    const rom = loadRom(romBytes(textOf(functions), { flash: FLASH }));
    const options = { clock: 1, watchdog: 0.005, stack: 600, costModel };
    yield {
      seed,
      functions,
      rom,
      options,
      ...record(rom, { options, frames: FRAMES, spacing: 2, indexed: nth % 4 > 0 }),
    };
  }
}

/** The oracle: the program as it is, with a call to the host around each write. It shares no code with the probe. */
function writesOf(functions, frames, locations) {
  const hooked = (text) => {
    const [op, operand] = text.split(" ");
    if (op === "global.set") return `${text} i32.const ${Number(operand === "$i64")} call $set`;
    if (op === "memory.copy" || op === "memory.fill") return `call $bulk ${text} call $moved`;
    if (!op.includes(".store")) return text;
    const bits = op.split("store")[1] || op.slice(1, 3);
    return `call $${op.slice(0, 3)}.store ${text} i32.const ${operand.split("=")[1]} i32.const ${bits / 8} call $stored`;
  };
  const text = `(module
    (import "h" "seed" (func $seed (result i32)))
    (import "h" "read8" (func $flash_read8 (param i32) (result i32)))
    (import "h" "read" (func $flash_read (param i32 i32 i32)))
    (import "h" "keep" (func $i32.store (param i32 i32) (result i32 i32)))
    (import "h" "keep" (func $i64.store (param i32 i64) (result i32 i64)))
    (import "h" "keep" (func $bulk (param i32 i32 i32) (result i32 i32 i32)))
    (import "h" "stored" (func $stored (param i32 i32)))
    (import "h" "moved" (func $moved))
    (import "h" "set" (func $set (param i32)))
    (memory (export "memory") 2 2) ${textOf(functions, ({ code }) => code.map(hooked))})`;
  const writes = [];
  let [frame, operands] = [0, []];
  const read = ({ global, address, bytes }) =>
    String(
      global === undefined
        ? memory.subarray(address, address + bytes)
        : [exports.i32, exports.i64][global].value,
    );
  const wrote = (touches) => {
    const values = locations.map(read);
    if (locations.some(touches)) writes.push({ frame, values, changed: String(values) !== String(last) });
    last = values;
  };
  const wroteRange = (start, length) =>
    wrote(({ address, bytes }) => length > 0 && start < address + bytes && address < start + length);
  const h = {
    seed: () => 0,
    read8(address) {
      if (address >>> 0 >= FLASH.length) throw new WebAssembly.RuntimeError();
      return FLASH[address];
    },
    read(target, from, length) {
      memory.set(FLASH.subarray(from, from + length), target);
      wroteRange(target, length);
    },
    keep(...values) {
      operands = values;
      return values;
    },
    stored: (offset, length) => wroteRange(operands[0] + offset, length),
    moved: () => wroteRange(operands[0], operands[2]),
    set: (index) => wrote(({ global }) => global === index),
  };
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(assemble(text)), { h });
  const memory = new Uint8Array(exports.memory.buffer);
  let last = locations.map(read);
  try {
    for (; frame < frames; frame++) exports.tick();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
  }
  return writes;
}

function stopsOf(finder, history, direction, query, most, start = null) {
  const stops = [];
  let from = start ?? frameStart(direction === "forwards" ? BOOT : history.length);
  while (stops.length < most) {
    const stop = finish(finder.search(history, from, direction, query));
    if (!stop) break;
    stops.push(stop);
    from = stop.moment;
  }
  return stops;
}

describe.each(COST_MODELS.map(({ name }) => name))("debugging generated programs under %s", (costModel) => {
  it("changes no byte or count, and puts every line and write in a strict order", () => {
    let hits = 0;
    for (const { seed, rom, options, machine, history } of programs(costModel)) {
      const debug = withEveryInstruction(rom);
      const starts = lineStartsOf(debug);
      const tracer = new Tracer(debug, options, "lines");
      const everything = [{ address: 0, bytes: rom.memoryBytes }, { global: 0 }, { global: 1 }];
      let [previous, disorder] = [frameStart(BOOT), 0];
      const watch = {
        lines: [...starts.lines.keys()],
        locations: everything.map((location) => ({ location, onlyChanges: false })),
        onHit(_, moment) {
          hits++;
          if (compareMoments(previous, moment) >= 0) disorder++;
          previous = moment;
        },
      };
      tracer.boot(watch);
      for (let frame = 0; frame < history.length; frame++) tracer.runFrame([], watch);
      const state = (its) => ({ ...its.snapshot(), memory: null, probes: its.cache });
      expect(disorder, `seed ${seed}`).toBe(0);
      expect(state(tracer.machine), `seed ${seed}`).toEqual(state(machine));
      expect(same(tracer.machine.memory, machine.memory), `seed ${seed}`).toBe(true);
    }
    expect(hits).toBeGreaterThan(5000);
  });

  it("comes back by the same moments and memory after steps forwards", () => {
    for (const { seed, rom, options, history } of programs(costModel)) {
      const finder = new StopFinder(withEveryInstruction(rom), options);
      const query = { ...stepInto, writes: [{ locations: [{ address: 72_900, bytes: 1024 }] }] };
      // From just before the last frame, so that the steps cross a boundary and often a checkpoint.
      const start = stopsOf(finder, history, "backwards", query, 8, frameStart(history.length - 1)).at(-1);
      const there = stopsOf(finder, history, "forwards", query, 25, start?.moment);
      const back = stopsOf(
        finder,
        history,
        "backwards",
        query,
        there.length - 1,
        there.at(-1).moment,
      ).reverse();
      const brief = (stops) => stops.map((stop) => ({ ...stop, memory: null, scopes: null }));
      expect(brief(back), `seed ${seed}`).toEqual(brief(there.slice(0, -1)));
      expect(
        back.every(({ memory }, nth) => same(memory, there[nth].memory)),
        `seed ${seed}`,
      ).toBe(true);
    }
  });

  it("finds the writes and the changes that an oracle does, in both directions", () => {
    const most = 20;
    let compared = 0;
    for (const { seed, functions, rom, options, machine, history } of programs(costModel)) {
      // The oracle has no limits, and might never end.
      if (["watchdog", "stack-overflow"].includes(machine.fault?.kind)) continue;
      const below = seeded(seed);
      const locations = [
        { address: 72_900 + below(60), bytes: 1 + below(4) },
        { address: below(8), bytes: 1 + below(120) },
        { address: 130_000 + below(12), bytes: 1 },
        { global: below(2) },
      ];
      const writes = writesOf(functions, history.length, locations);
      const finder = new StopFinder(withEveryInstruction(rom), options);
      const seen = ({ moment, memory, globals }) => ({
        frame: moment.frame,
        values: locations.map(({ global, address, bytes }) =>
          String(global === undefined ? memory.subarray(address, address + bytes) : globals[global]),
        ),
      });
      for (const kind of ["writes", "changes"]) {
        const wanted = writes
          .filter(({ changed }) => changed || kind === "writes")
          .map(({ frame, values }) => ({ frame, values }));
        const found = (direction) =>
          stopsOf(finder, history, direction, { [kind]: [{ locations }] }, most).map(seen);
        expect(found("forwards"), `seed ${seed}`).toEqual(wanted.slice(0, most));
        expect(found("backwards"), `seed ${seed}`).toEqual(wanted.toReversed().slice(0, most));
        compared += wanted.length;
      }
    }
    expect(compared).toBeGreaterThan(200);
  });
});
