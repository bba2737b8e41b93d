import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeFault, faultCalls } from "../../host/debug/fault-trace.js";
import { formatPlace } from "../../host/debug/place.js";
import { findRom } from "../../host/loader/find-rom.js";
import { Machine } from "../../host/machine/machine.js";
import { linesProbe } from "../../host/machine/probes/lines.js";
import { project, TICK } from "../toolchain/project.js";
import { chains, programOf } from "./programs.js";

const callsOf = (fault, debug) =>
  faultCalls(fault, debug).map((call) => ({ function: call.function, source: formatPlace(call.place) }));

async function build(source) {
  const debug = (await findRom(project({ "main.ts": source }))).debug();
  const { rom } = debug;
  const call = (name, ...args) => {
    const machine = new Machine(rom, { watchdog: 0.01 }, { probes: [linesProbe] });
    machine.probe(linesProbe).take();
    machine.call(name, args);
    const cycles = new Map();
    for (const [offset, { cycles: spent }] of machine.probe(linesProbe).take()) {
      const source = formatPlace(debug.placeAt(offset));
      if (spent !== 0) cycles.set(source, (cycles.get(source) ?? 0) + spent);
    }
    return { fault: machine.fault, cycles };
  };
  return { rom, debug, call };
}

test.each([1, 2])(
  "a planted fault or hot loop is found at its line, with every caller (seed %i)",
  async (seed) => {
    const { source, never, runs } = programOf(fc.sample(chains, { seed, numRuns: 60 }));
    const { rom, debug, call } = await build(source);
    for (const { name, plant, calls, entry } of runs) {
      const { fault, cycles } = call(name);
      if (plant === "hot") expect([...cycles].sort((a, b) => b[1] - a[1])[0][0], name).toBe(calls[0].source);
      else
        expect(
          callsOf(fault, debug).filter(({ source }) => source?.startsWith("main.ts")),
          name,
        ).toEqual(calls);
      const charged = [...cycles.keys()];
      expect(
        charged.filter((source) => never.has(Number(source?.split("main.ts:")[1]))),
        name,
      ).toEqual([]);
      expect(charged).not.toContain(null);
      const { code } = rom.module.functions.find((fn) => fn.name === name);
      expect(formatPlace(debug.placeAt(code[0].start))).toBe(`main.ts:${entry}`);
    }
  },
);

describe("a fault", async () => {
  const { rom, debug, call } =
    await build(`import { Grid, Heap, IntArray, Queue, Stack, reserveBytes } from "handset-sim/sdk";
    const shots = IntArray.reserve<u8>(4), trail = Stack.reserve<u8>(2), turns = Queue.reserve<u8>(2);
    const open = Heap.reserve<u16>(0), walls = Grid.reserve(7, 3, 1), SHARED = reserveBytes(64);
    const SPEEDS: StaticArray<i16> = [1, 2, 3], NAMES = ["a", "b"];
    let n = 0;
    function share(by: i32): i32 { return 100 / by; }
    function spin(): void { while (n >= 0) n &= 1; }
    function last(items: IntArray<u8>): i32 { let i = 0; while (items[i] === 0) i++; return i; }
    export function fail(which: i32, i: i32): i32 {
      if (which === 0) return last(shots);
      if (which === 1) return trail[i];
      if (which === 2) return turns.shift();
      if (which === 3) open.push(1);
      if (which === 4) return walls.get(i, 2);
      if (which === 5) return walls.getCell(i);
      if (which === 6) return SPEEDS[i];
      if (which === 7) return NAMES[i].length;
      if (which === 8) { const frontier = Queue.over<u8>(SHARED + 4, 8); return frontier[i]; }
      if (which === 9) return IntArray.over<u8>(SHARED + i, 2)[i];
      if (which === 10) spin();
      return share(i);
    }
    ${TICK}`);

  test.each([
    [0, 0, "IntArray index is out of range: shots, index 4, length 4"],
    [1, -1, "Stack index is out of range: trail, index -1, length 0"],
    [2, 0, "Queue is empty: turns, capacity 2"],
    [3, 0, "Heap is full: open, capacity 0"],
    [4, 7, "Grid position is out of range: walls, x 7, y 2, width 7, height 3"],
    [5, 21, "Grid cell is out of range: walls, index 21, length 21"],
    [6, 3, "Index out of range: SPEEDS, index 3, length 3"],
    [7, 2, "Index out of range: NAMES, index 2, length 2"],
    [8, 1, "Queue index is out of range: frontier, index 1, length 0"],
    [9, 8, "IntArray index is out of range: index 8, length 2"],
  ])("in a container names it, and the user's line (%i)", (which, index, message) => {
    const { fault } = call("fail", which, index);
    expect(fault.message).toBe(message);
    expect(callsOf(fault, debug).at(-1)).toEqual({ function: "fail", source: `main.ts:${10 + which}` });
  });

  test("in a function that was inlined names that function", () => {
    expect(rom.module.functions.map(({ name }) => name)).not.toContain("share");
    expect(describeFault(call("fail", 11, 0).fault, debug)).toBe(
      "divide-by-zero fault in share: i32.div_s divided by zero\n  in share (main.ts:6)\n  in fail (main.ts:21)",
    );
  });

  test("in a tiny function with a loop is in that function, which is never inlined", () => {
    expect(call("fail", 10, 0).fault).toMatchObject({ kind: "watchdog", function: "spin" });
  });
});

test.each(["maze", "puzzle"])(
  "the %s has a line for every instruction, in a source that any tool can show",
  async (game) => {
    const { rom, path, debug } = await findRom(game);
    const code = rom.module.functions
      .filter((_, index) => index !== rom.module.start)
      .flatMap(({ code }) => code);
    expect(code.filter(({ start }) => !debug().placeAt(start))).toEqual([]);
    const { sources, sourcesContent } = JSON.parse(readFileSync(`${path}.map`, "utf8"));
    expect(
      sources.filter((source, i) => !sourcesContent[i] && !existsSync(resolve(dirname(path), source))),
    ).toEqual([]);
  },
);
