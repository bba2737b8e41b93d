import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { firmware } from "./firmware.js";

const start = await firmware("core");
const RUNS = { seed: 1, numRuns: 60 };
const item = fc.integer({ min: -32768, max: 32767 });

describe.each([
  { kind: "stack", name: "Stack", capacity: 5, next: (items) => items.length - 1 },
  { kind: "queue", name: "Queue", capacity: 5, next: () => 0 },
  { kind: "heap", name: "Heap", capacity: 40, next: (items) => items.indexOf(Math.min(...items)) },
])("$name", ({ kind, name, capacity, next }) => {
  test("agrees with a plain list over any pushes and takes", () => {
    const steps = fc.array(fc.option(item, { freq: 3 }), { minLength: 60, maxLength: 150 });
    const inOrder = (items) => (kind === "heap" ? items.toSorted() : items);
    const property = fc.property(steps, (steps) => {
      const { call } = start();
      const items = [];
      for (const value of [...steps, ...Array(capacity).fill(null)]) {
        if (value !== null && items.length < capacity) {
          call(`${kind}Push`, value);
          items.push(value);
        } else if (items.length > 0) {
          const [expected] = items.splice(next(items), 1);
          expect([call(`${kind}Peek`), call(`${kind}Take`)]).toEqual([expected, expected]);
        }
        const held = Array.from({ length: call(`${kind}Length`) }, (_, i) => call(`${kind}At`, i));
        expect(inOrder(held)).toEqual(inOrder(items));
      }
    });
    fc.assert(property, { ...RUNS, numRuns: 20 });
  });

  test("panics when full, empty or indexed past its length", () => {
    const { call } = start();
    for (let i = 0; i < capacity; i++) call(`${kind}Push`, i);
    expect(() => call(`${kind}Push`, 0)).toThrow(`panic: ${name} is full`);
    expect(() => start().call(`${kind}Take`)).toThrow(`panic: ${name} is empty`);
    expect(() => start().call(`${kind}Peek`)).toThrow(`panic: ${name} is empty`);
    for (const index of [0, -1]) expect(() => start().call(`${kind}At`, index)).toThrow("out of range");
  });
});

describe("IntArray", () => {
  test("starts as zeros, and sets, swaps and fills", () => {
    const { call } = start();
    const items = () => [0, 1, 2, 3, 4].map((i) => call("arrayAt", i));
    call("arraySet", 4, -7);
    call("arraySwap", 4, 1);
    expect(items()).toEqual([0, -7, 0, 0, 0]);
    for (const value of [256, -2, 0]) {
      call("arrayFill", value);
      expect(items()).toEqual(Array(5).fill(value));
    }
  });

  test.each([
    ["arrayAt", 5],
    ["arrayAt", -1],
    ["arraySet", 5, 0],
    ["arraySwap", 0, 5],
    ["arraySwap", 5, 0],
  ])("%s(%i) panics", (...args) =>
    expect(() => start().call(...args)).toThrow("panic: IntArray index is out of range"),
  );
});

describe("Grid", () => {
  test.each([1, 2, 4, 8])("keeps cells of %i bits apart", (bits) => {
    const writes = fc.array(fc.tuple(fc.nat(6), fc.nat(2), fc.integer()), { maxLength: 40 });
    const property = fc.property(fc.nat(255), writes, (background, writes) => {
      const { call } = start();
      const mask = 2 ** bits - 1;
      const cells = Array(21).fill(background & mask);
      call("layGrid", bits);
      call("gridFill", background);
      for (const [x, y, value] of writes) {
        call("gridSet", x, y, value);
        cells[y * 7 + x] = value & mask;
        expect(call("gridGet", x, y)).toBe(value & mask);
      }
      expect(cells.map((_, cell) => call("gridCell", cell))).toEqual(cells);
    });
    fc.assert(property, { ...RUNS, numRuns: 15 });
  });

  test("a reserved one is ready without being laid out", () => {
    const { call } = start();
    call("gridSet", 6, 2, 7);
    expect([call("gridCell", 19), call("gridCell", 20)]).toEqual([0, 3]);
  });

  test.each([
    ["gridGet", 7, 0],
    ["gridGet", -1, 1],
    ["gridSet", 0, 3, 1],
    ["gridCell", 21],
    ["layGrid", 3],
  ])("%s(%i, ...) panics", (...args) => expect(() => start().call(...args)).toThrow("panic: Grid"));
});

test("containers share a block, end to end, whatever was there before", () => {
  const { call } = start();
  call("layGrid", 8);
  call("gridFill", 255);
  expect(call("sumOfOverlaid")).toBe(2n * 2n ** 40n + 3n * 255n);
});
