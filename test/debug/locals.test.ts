// The places where the ROM and its unoptimised copy part ways.
import { expect, it } from "vitest";
import { lineTrace } from "../../host/cli/trace/visits.js";
import { Tracer } from "../../host/debug/replay/tracer.js";
import { findRom } from "../../host/loader/find-rom.js";
import { project } from "../toolchain/project.js";
import { lineOf } from "../window/projects.js";

const SOURCE = `export let out = 3;
let skips = 0;
function gcd(a: i32, b: i32): i32 {
  while (b != 0) {
    const rest = a % b; // divide
    a = b;
    b = rest;
  }
  return a;
}
function digits(n: i32, base: i32): i32 {
  let count = 0;
  for (; n > 0; n /= base) {
    count++; // digit
  }
  return count;
}
function total(from: i32, count: i32, by: i32): i32 {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    sum += (from + i) * by; // long
  }
  return sum;
}
export function totals(count: i32): void {
  out = total(1, count, 3) + total(2, count, 3);
}
export function tick(): void {
  const small = out & 3, large = small + 5;
  const u = gcd(small, 9), v = gcd(large, 10);
  out += v * 3 - u;
  const p = digits(small, 10), q = digits(large * 11, 10);
  out += q * 3 - p;
  for (let i = 0; i < 2; i++) {
    let times = 1;
    do { if (skips) continue; times = 2; } while (0);
    out += i; // after
  }
  skips = out;
}
`;
const debug = (await findRom(project({ "main.ts": SOURCE }))).debug();

function visits(text, names, call = { name: "tick", args: [] }) {
  const { kind, watchOn } = lineTrace(debug, { file: "main.ts", line: lineOf(SOURCE, text) }, names, null);
  const [tracer, records] = [new Tracer(debug, {}, kind), []];
  const watch = watchOn(tracer, ({ values }) => records.push(JSON.stringify(Object.values(values))));
  tracer.call(call, watch);
  return records.join(" ");
}

it("gives each of two pure calls its own values, though the optimiser has swapped them", () => {
  expect(visits("// divide", ["a", "b"])).toBe("[8,10] [10,8] [8,2] [3,9] [9,3]");
});

it("shows only what such calls agree on, if the optimiser has also removed a parameter", () => {
  expect(visits("// digit", ["n", "base"])).toBe("[null,10] [8,10] [null,10]");
});

it("does so too when the calls have more visits than are gathered at once", () => {
  const shown = visits("// long", ["from"], { name: "totals", args: [51_000] });
  expect(new Set(shown.split(" "))).toEqual(new Set(["[null]"]));
});

it("hides a local whose assignment a jump may pass over, if that depends on a variable that is gone", () => {
  expect(visits("// after", ["i", "times"])).toBe("[0,null] [1,null]");
});
