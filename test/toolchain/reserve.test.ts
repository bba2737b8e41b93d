import { expect, test } from "vitest";
import { buildProject } from "../../host/toolchain/build.js";
import { ADVICE } from "../../host/toolchain/compiler/advice.js";
import { failure, machineFor, project, TICK } from "./project.js";

const program = (source) => project({ "main.ts": `${source}\n${TICK}` });

test("a call in the source is one block, however often it is compiled", async () => {
  const dir = program(`import { reserve, reserveBytes } from "handset-sim/sdk";
    @unmanaged class Counter { n: i32; next: Counter | null; }
    @unmanaged class Wide { n: i64; }
    class Ids { @inline static next(): i32 { const c = reserve<Counter>(); return ++c.n; } }
    function addressFor<T>(): usize { return changetype<usize>(reserve<T>()); }

    export function inlined(): i32 { Ids.next(); Ids.next(); return Ids.next(); }
    export function generic(): bool { return addressFor<Counter>() !== addressFor<Wide>(); }
    export function narrowLoop(): void {
      let sum: u8 = 0;
      for (let i = 0; i < 3; i++) { const buffer = reserveBytes(20000); sum += <u8>i; store<u8>(buffer, sum); }
    }
    export function nullableLoop(): void {
      let c: Counter | null = reserve<Counter>();
      while (c) { store<u8>(reserveBytes(30000), 1); c = c.next; }
    }`);
  const machine = await machineFor(dir);
  expect(machine.call("inlined").result).toBe(3);
  expect(machine.call("generic").result).toBe(1);
  expect(Math.floor(machine.rom.ramReserved / 1000)).toBe(50);
});

test("an @inline function that hands out its one block twice gets the usual warning", async () => {
  const { warnings } = await buildProject(
    program(`import { reserve } from "handset-sim/sdk";
    @unmanaged class Shot { x: i32; @inline static make(): Shot { return reserve<Shot>(); } }
    const first = Shot.make(), second = Shot.make();`),
  );
  expect(warnings).toEqual([expect.stringContaining(`main.ts:2:74: warning: ${ADVICE.reservedAgain}`)]);
});

test("sizes and zeros are known by their values, and functions by what they are", async () => {
  const dir =
    program(`import { IntArray, IntArray as Bytes, RecordArray, reserve as one } from "handset-sim/sdk";
    const SIZE = offsetof<Entry>();
    const NONE = 0;
    class Limits { static readonly CELLS: i32 = 7; }
    namespace Rows { const HALF = 2; export const COUNT = HALF * 2; }
    enum Kind { EMPTY }
    @unmanaged class Save { raw: IntArray<u8> = IntArray.reserve<u8>(SIZE); }
    @unmanaged class Log { raw: IntArray<u8> = IntArray.reserve<u8>(RecordArray.sizeFor<Line>(2)); }
    @unmanaged class Line { text: IntArray<u8> = IntArray.reserve<u8>(8); }
    @unmanaged class Entry { score: i32; name: IntArray<u8> = IntArray.reserve<u8>(16); }
    @unmanaged class Board {
      cells: IntArray<u8> = (Bytes.reserve<u8>(Limits.CELLS));
      rows: IntArray<u8> = Bytes.reserve<u8>(Rows.COUNT);
      best: Entry = one<Entry>();
      colour: i32 = 0x000000;
      owner: i64 = NONE;
      kind: Kind = Kind.EMPTY;
      growth: i32 = 1 - 1;
    }
    const save = one<Save>();
    const memory = one<Board>();
    function max(a: i32, b: i32): i32 { return select(a, b, memory.growth++ > 9); }

    export function laterClass(): i32 { return SIZE * 100 + save.raw.length; }
    export function laterRecords(): i32 { return one<Log>().raw.length; }
    export function constants(): i32 { return memory.cells.length * 10 + memory.rows.length; }
    export function aliased(): i32 { return changetype<usize>(memory.best) - changetype<usize>(memory); }
    export function ownNames(): i32 { memory.growth = 2; return max(9, 1) * 10 + memory.growth; }`);
  expect((await buildProject(dir)).warnings).toEqual([]);
  const machine = await machineFor(dir);
  const results = ["laterClass", "laterRecords", "constants", "aliased", "ownNames"].map(
    (name) => machine.call(name).result,
  );
  expect(results).toEqual([2424, 28, 74, 20, 13]);
});

test("a field cannot be as large as its own record", async () => {
  const dir = program(`import { IntArray, reserve } from "handset-sim/sdk";
    @unmanaged class Save { raw: IntArray<u8> = IntArray.reserve<u8>(offsetof<Save>()); }
    reserve<Save>();`);
  expect(await failure(dir)).toContain(`main.ts:2:49: error: ${ADVICE.embeddedInItself}`);
});
