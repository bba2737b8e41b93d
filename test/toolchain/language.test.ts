// Each of these once built and gave another answer than TypeScript does, or did not build. They are compiled as one program.
import { describe, expect, test } from "vitest";
import { Machine } from "../../host/machine/machine.js";
import { machineFor, project, TICK } from "./project.js";

const PRELUDE = `
import { IntArray, Pool, Random, reserve, TextBuffer } from "handset-sim/sdk";
@unmanaged class Shot { x: i32; isLive: bool; }
@unmanaged class Rocket extends Shot { fuel: i32; }
@unmanaged class Clamped {
  stored: i32;
  @operator("[]") get(_: i32): i32 { calls++; return this.stored; }
  @operator("[]=") set(_: i32, value: i32): void { this.stored = min(value, 9); }
}
class Inline { @inline static mark(): bool { calls = 7; return true; } }
const counts = IntArray.reserve<i32>(6);
const shots = Pool.reserve<Shot>(4);
const shot = reserve<Shot>();
const dice = reserve<Random>();
const typed = TextBuffer.reserve(8);
const handlers: StaticArray<(n: i32) => i32> = [(n: i32): i32 => n, (n: i32): i32 => -n];
let calls = 0;

const SIZE = 1;
namespace Large { export const SIZE = 20; export const AREA = SIZE * SIZE; }
enum Own { SIZE = 5, NEXT = SIZE + 1 }
const enum Outcome { FAILED = -1, PENDING, DONE }
@inline const STEP = -2;
function stepped(from: i64, by: i64 = STEP): i64 { return from + by; }
function twice(n: i32): i32 { return n * 2; }
function sum(a: u8, b: u8): u8 { if (b > 0) return a + b; return 0; }
function appended<T>(bytes: T, byte: T): T { return (bytes << 8) | byte; }
function lengthOf(text: string | null): i32 { if (text === null) return -1; return text.length; }
export function narrowLoop(): i32 { let n = 0; for (let i: u8 = 0; i < 200; i++) n += <i32>i * n; return n; }
export function wideLoop(): i32 { let n = 0; for (let i: u32 = 0; i < 200; i++) n += <i32>i * n; return n; }
export function inPlace(i: i32): void { counts[i & 3] += 2; }
export function byHand(i: i32): void { const at = i & 3; counts[at] = counts[at] + 2; }
export function throwText(): void { throw "no way out"; }
export function withDefault(a: i32, b: i32 = 100): i32 { return a + b; }
`;

/** The body of a function, and what it must return. It has the parameters zero, one and big (0x80001234), which the optimiser cannot know. */
const CASES = {
  "the target of an update is evaluated once": [
    [
      `for (let i = 0; i < 600; i++) counts[dice.nextInt(6)]++;
       let total = 0; for (let i = 0; i < 6; i++) total += counts[i]; return total;`,
      600,
    ],
    ["shots.add().x += 5; return shots.length * 10 + shots[0].x;", 15],
    [
      "let i = zero; counts.fill(3); counts[i++] **= 2; (counts[i++]) <<= i; return counts[0] * 100 + counts[1];",
      912,
    ],
    ["let i = zero; counts.fill(3); unchecked(--counts[i++]); return counts[0] * 10 + i;", 21],
    ["calls = 0; const c = reserve<Clamped>(); return (c[0] = 50) + calls;", 50],
  ],
  "narrow integers wrap": [
    ["let n = 0; for (let i: u8 = 250; i != 4; i++) n += i; return n;", 1521],
    ["let b: u8 = 255; while (true) { if (one) { b++; break; } b = 1; } return b;", 0],
    ["let b = <u8>big + 250; return b < (b = 100) ? 1 : 0;", 1],
    ["let b: u8 = 0; for (let i = 0; i < 3; i++) { var step: u8 = 100; b += step; } return b;", 44],
    ["return sum(200, <u8>(99 + one));", 44],
    ["return <u8>(big >> 24);", 0x80],
    ["return <u8>(big << 24);", 0],
    ["return <u8>(big & -2);", 0x34],
    ["return <i8>(big & <i8>-one);", 0x34],
    ["return <u8>big >> <u8>(8 * one);", 0],
    ["let b = <u8>big; b <<= 8; return b;", 0],
    ["return <i32>appended<u8>(1, 2) + appended<u16>(1, 2);", 2 + 258],
    ["return <i32>rotl<i8>(<i8>(one << 7), 1) + rotr<i16>(<i16>(-2 * one), 1);", 1 + 32767],
    ["const wide: (a: u8, b: u8) => i32 = sum; return wide(255, <u8>one);", 0],
    ["let n = 0; for (let i: u8 = 250; i <= 255 && n < 9; i++) n += i < 250 ? 5 : 1; return n;", 11],
    ["let n = 0; for (let i: i8 = 120; i < 127 && n < 3; i += 5) n += i < 0 ? 5 : 1; return n;", 7],
    ["let n = 0; for (let i: u8 = 1; i >= 0 && n < 3; i--) n += i > 1 ? i : 1; return n;", 257],
  ],
  "a bool is true or false, and arithmetic is on numbers": [
    ["shot.isLive = <bool>(one << 8); return shot.isLive;", 1],
    ["shot.isLive = one && one << 8; return shot.isLive;", 1],
    ["return <bool>(<u8>one + 255);", 0],
    ["if (1 + 1 === 2) return 1; return 0;", 1],
    ["if ((one ? 1 : 0) + (big ? 1 : 0) === 2) return 1; return 0;", 1],
    ["if ((zero || big) < 0) return 1; return 0;", 1],
    ["return (zero > one) - (zero < one);", -1],
    ["const flag: bool = 1 - <bool>zero; return flag;", 1],
    ["return 3 ** -1;", 0],
    ["return <i32>1e6;", 1000000],
  ],
  "literals beside a narrow integer keep their value": [
    ["return <u8>zero === 16 * 16;", 0],
    ["return <u8>one | (1 << 8);", 257],
    ["if (<u32>big && 10 - 20 * one > 0) return 1; return 0;", 0],
    ["if (<u16>zero || (zero ? 1 : 0) - (one ? 1 : 0) < 2) return 1; return 0;", 1],
    ["if (<u8>one && 2 * <u16>one < <u16>big) return 1; return 0;", 1],
    ["const b: u8 = (200 + 100) / 2; return b;", 150],
    ["let b = <u8>big; b = b & ~4; let c = <i8>one; c = c | (1 << 7); return <i32>b + c;", 0x30 - 127],
  ],
  "control goes where it does in TypeScript": [
    ["for (let i = 0; ; i++) if (i > one) return i;", 2],
    ["for (;;) { if (one) break; return 1; } return 2;", 2],
    ["let n = 0; for (;;) { n++; break; } return n + 1;", 2],
    ["switch (zero) { case 0: if (one) break; return 1; default: return 2; } return 3;", 3],
    ["let n = 0; one ? n++ : n--, (n += 10); return n;", 11],
    ["calls = 0; if (Inline.mark() && one) return calls; return -1;", 7],
    ["let a = 1, b = 2\na = b\n++a\nconst c = twice(a)\n--b\n!zero && b--\nreturn c * 10 + b", 60],
    ["let n = 1; return ((n = 0) || one) + n;", 1],
    ["let i = zero; return handlers[i++](i);", 1],
    ["return inline.always(twice(shot.x + one)) - 2 * shot.x;", 2],
  ],
  "a name means its nearest declaration": [
    ["return Large.AREA;", 400],
    ["return Own.NEXT;", 6],
    ["let i = 0, turns = 0; do { const i = 9; turns += i; } while (++i < 3); return turns;", 27],
    ["if (one) { const SIZE = 4; const get = (): i32 => SIZE; return get(); } return 0;", 4],
    ["return Outcome.DONE;", 1],
    ["return <i32>(stepped(one) >> 32);", -1],
    ["const base: Shot = reserve<Rocket>(); return ++(<Rocket>base).fuel;", 1],
  ],
  "strings work with the standard library": [
    ['return i32.parse("42");', 42],
    ['return i32.parse(typed.clear().add("42").text);', 42],
    ['return i32.parse(" -17 apples");', -17],
    ['return i32.parse("0x1F") + I32.parseInt("101", 2) + u8.parse("ff\\n", 16);', 31 + 5 + 255],
    ['return i32.parse("") + i32.parse("  ") + i32.parse("é") + i32.parse("1", 37);', 0],
    ['return <i32>(i64.parse("9007199254740993") % 1000);', 993],
    ['return bool.parse(" true ") && !bool.parse("truer");', 1],
    ['return typed.clear().text ? 1 : (typed.text || "none").length;', 4],
    ['return lengthOf(one ? "abc" : null);', 3],
    ['return (one > 0).toString() === "true" && Own[5] === "SIZE" && typeof one === "number";', 1],
    ['switch (typed.clear().add("b").text) { case "a": return 1; case "b": return 2; } return 0;', 2],
  ],
};

const bodies = Object.values(CASES).flatMap((cases) => cases.map(([body]) => body));
const functions = bodies.map(
  (body, i) => `export function f${i}(zero: i32, one: i32, big: i32): i32 { ${body} }\n`,
);
const machine = await machineFor(project({ "main.ts": PRELUDE + TICK + functions.join("") }));

describe.each(Object.entries(CASES))("%s", (_, cases) => {
  test.each(cases)("%s", (body, expected) => {
    expect(machine.call(`f${bodies.indexOf(body)}`, [0, 1, 0x80001234])?.result).toBe(expected);
  });
});

test("an export with a default parameter gets the arguments that it is called with", () => {
  expect(machine.call("withDefault", [1, 2]).result).toBe(3);
});

test("a counter that cannot overflow is not wrapped, and an update costs no more than one written out", () => {
  const cycles = (name, ...args) => new Machine(machine.rom, {}).call(name, args).cycles;
  expect(cycles("narrowLoop")).toBe(cycles("wideLoop"));
  expect(cycles("inPlace", 1)).toBe(cycles("byHand", 1));
});

test("a thrown string is the panic's message", () => {
  const thrower = new Machine(machine.rom, {});
  thrower.call("throwText");
  expect(thrower.fault.message).toBe("no way out");
});
