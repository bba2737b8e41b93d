import { describe, expect, test } from "vitest";
import { buildProject } from "../../host/toolchain/build.js";
import { ADVICE } from "../../host/toolchain/compiler/advice.js";
import { failure, machineFor, project, TICK } from "./project.js";

const PRELUDE =
  'import { Grid, IntArray, log, reserve, reserveBytes } from "handset-sim/sdk"; let n = 1; const list = [1, 2]; ' +
  "class Managed { x: i32; } @unmanaged class Plain { x: i32; } @unmanaged class Primed { x: usize = 4; } " +
  "@unmanaged class Built { x: i32; constructor() { this.x = n; } }\n";

/** `code` is line 3 of a program. The build must give one error, with `advice`, at the `^` in `code`. */
async function expectRefusal(code, advice, inFunction = true) {
  const line = code.replace("^", "");
  const source = inFunction ? `export function tick(): void {\n${line}\n}` : `${TICK}${line}`;
  const message = await failure(project({ "main.ts": PRELUDE + source }));
  const errors = message.split("\n").filter((text) => !text.startsWith(" "));
  expect(errors).toEqual([`main.ts:3:${code.indexOf("^") + 1}: error: ${ADVICE[advice]}`]);
}

describe("firmware is refused, with the place and what to do instead, for", () => {
  test.each([
    ["const speed = ^1.5;", "float"],
    ["n = <i32>(<f32>^n / 2);", "float"],
    ["let x: ^f64;", "float"],
    ["let x: ^number = 0;", "number"],
    ["n = <i32>^Math.floor(n / 2);", "math"],
    ["n = <i32>(^Math.random() * 6);", "math"],
    ["n = <i32>^Math.PI;", "math"],
    ["const a = ^new Managed();", "new"],
    ["const a = ^new Plain();", "new"],
    ["const a = ^new StaticArray<i32>(4);", "new"],
    ["const a = ^new Uint8Array(4);", "new"],
    ["const a = ^new Map<i32, i32>();", "new"],
    ["const a = ^new Array<i32>();", "growingArray"],
    ["^list.push(n);", "growingArray"],
    ["^list[n] = 3;", "growingArray"],
    ["^list[n]++;", "growingArray"],
    ["^list.length = 5;", "growingArray"],
    ["const a = ^[1, 2, 3];", "arrayLiteral"],
    ["const a: StaticArray<i32> = ^[n, 2];", "arrayLiteral"],
    ["const a: Managed = ^{ x: 1 };", "object"],
    ["^list.slice(1);", "allocation"],
    ["^heap.alloc(8);", "allocation"],
    ['log(^"a" + "b");', "string"],
    ['log(^"Score " + n);', "string"],
    ['let s = "a"; ^s += "b";', "string"],
    ["log(^n.toString());", "string"],
    ['log("Score " + ^n.toString());', "string"],
    // biome-ignore-start lint/suspicious/noTemplateCurlyInString: these are programs
    ["log(^`${n}`);", "string"],
    ["log(^`Score ${n} of ${n}!`);", "string"],
    ['const s = "a"; log(^`${s}${s}`);', "string"],
    // biome-ignore-end lint/suspicious/noTemplateCurlyInString: these are programs
    ['log(^list.join(","));', "stringMethod"],
    ['log("abc".^substring(1));', "stringMethod"],
    ["log(String.^fromCharCode(n));", "stringMethod"],
    ["let local = n; const get = (): i32 => ^local; n = get();", "closure"],
    ["^memory.grow(1);", "memoryGrow"],
    ["IntArray.reserve<i32>(^n);", "notConstant"],
    ["^IntArray.reserve<i32>(-1);", "badSize"],
    ["^IntArray.reserve<i64>(0x20000001);", "badSize"],
    ["^Grid.reserve(8, 8, 3);", "badSize"],
    ["^IntArray.reserve<Plain>(4);", "items"],
    ["^IntArray.over<string>(0, 4);", "items"],
    ["^for (const item of list) n += item;", "forOf"],
    ["log(^n);", "notText"],
    ['n = <i32>^parseInt("1");', "parseInt"],
    ['n = <i32>^f64.parse("1");', "float"],
    ['if (^"a" < "b") n++;', "stringMethod"],
    ["if (^<u8>n < 16 * 16) n++;", "mixedSigns"],
    ["^list.sort();", "sort"],
    ["^n = 2; var n = 3;", "declaredElsewhere"],
    ["n ||^= 2;", "syntax"],
    ["n = ^<i32>n++;", "stepOfCast"],
    ["const low = (): i32 => n; const wide: () => i64 = ^low;", "resultType"],
    ["n = ^<u8>n << 8 | 1;", "shiftedOut"],
    ["let a = 1, b = 2; ^[a, b] = [b, a];", "destructuring"],
    ["^const [a, b] = list;", "name"],
    ["const size = ^{ width: 2 };", "untypedObject"],
    ["switch (n) { case 0: let list = 1; case 1: n = ^list; }", "declaredElsewhere"],
    ["^tick(); function tick(): void {}", "declaredElsewhere"],
    ["if (n) { let list = n; const get = (): i32 => ^list; n = get(); }", "closure"],
    ["^reserve<Managed>();", "managed"],
    ["^reserve<Primed>();", "initialiser"],
    ["^reserve<Built>();", "initialiser"],
  ])("%s", (code, advice) => expectRefusal(code, advice));

  test.each([
    ["const GRAVITY = ^9.8;", "float"],
    ["export function half(^x: f32): void {}", "float"],
    ["@unmanaged class P { x: ^f32; } reserve<P>();", "float"],
    ["const game = ^new Managed();", "new"],
    ['import { clip } from ^"handset-sim/sdk/graphics/clip";', "module"],
    [
      "@unmanaged class A { ^f(): void {} } @unmanaged class B extends A { f(): void {} } (<A>reserve<B>()).f();",
      "override",
    ],
    ['import { x } from ^"./main.js";', "extension"],
    ["export function boot()^ {}", "type"],
    ["export function twice(x^): i32 { return 2 * x; }", "type"],
    ["const pair = ^[n, n];", "arrayLiteral"],
    ["function sum(...all: i32[]): void {} sum(^n, 2);", "restArguments"],
  ])("%s at the top of a file", (code, advice) => expectRefusal(code, advice, false));
});

test("an error shows its source line, in whichever file, and every use is reported", async () => {
  const files = {
    "main.ts": 'import { show } from "./ui/hud";\nexport function tick(): void { show(1); }',
    "ui/hud.ts": "export function show(n: i32): void {\n\tn.toString();\n  n.toString();\n}",
  };
  const report = (line, column) =>
    `hud.ts:${line}:${column}: error: ${ADVICE.string}\n    n.toString();\n    ^^^^^^^^^^^^`;
  const message = await failure(project(files));
  expect(message).toContain(report(2, 2));
  expect(message).toContain(report(3, 3));
});

test("constant tables, function references and string comparison are allowed", async () => {
  const source = `${TICK}
    const SQUARES: StaticArray<u8> = [0, 1, 4];
    const PRIMES = [2, 3, 5];
    const twice = (x: i32): i32 => 2 * x;
    export function sum(i: i32): i32 {
      SQUARES[0] = 7;
      return SQUARES[0] + SQUARES[i] + PRIMES[i] + twice(i) + (\`a\` == "a" ? 100 : 0) + "xyz".charCodeAt(i);
    }`;
  expect((await machineFor(project({ "main.ts": source }))).call("sum", [2]).result).toBe(
    7 + 4 + 5 + 4 + 100 + 122,
  );
});

describe("RAM", () => {
  const reserving = (...sizes) =>
    `import { reserveBytes } from "handset-sim/sdk";\n${sizes.map((size) => `reserveBytes(${size});\n`).join("")}${TICK}`;

  test("can be reserved to the last byte, and not one more", async () => {
    const free = 57_856 - (await machineFor(project({ "main.ts": reserving() }))).rom.ramReserved;
    expect((await machineFor(project({ "main.ts": reserving(free) }))).rom.ramReserved).toBe(57_856);
    expect(await failure(project({ "main.ts": reserving(100, free - 99) }))).toMatch(
      /^main.ts:3:1: error: the ROM reserves 57,860 bytes of RAM, but there are 57,856; this is the largest block.*flash\n/,
    );
  });

  test("counts memory.data too", async () => {
    expect(await failure(project({ "main.ts": `${TICK}const a = memory.data(5000000);` }))).toMatch(
      /^main.ts:2:11: .*5,000,000 bytes/,
    );
  });

  test("is larger if the manifest says so", async () => {
    const dir = project({ "main.ts": reserving(150_000) }, { memory: "256K" });
    expect((await machineFor(dir, { memory: 256 * 1024 })).memory).toHaveLength(256 * 1024);
  });
});

test.each([
  ["export function tick(): void { oops(); }", /^main.ts:1:32: error: Cannot find name 'oops'/],
  ["export function tick(): void {", /^main.ts:1:30: error: Unexpected end/],
  [`import { x } from "./gone";\n${TICK}`, /^main.ts:1:19: error: File 'gone.ts' not found/],
  [`import { fillRekt } from "handset-sim/sdk";\n${TICK}`, /^main.ts:1:10: .*"fillRect"/],
  [`import { HERO } from "handset-sim/flash";\n${TICK}`, /^main.ts:1:10: .*HERO.*handset.json/],
  [`import { fillRect } from "handset-sim";\n${TICK}`, /^main.ts:1:26: .*"handset-sim\/sdk"/],
  [
    'import { log } from "handset-sim/sdk";\nexport function tick(): void { log(true); }',
    /^main.ts:2:36: .*'bool'.*'String'/,
  ],
  [`${TICK}export function low(n: i32): u8 { return n; }`, /^main.ts:2:42: .*cast it, as in <u8>/],
  ['export function tick(): void { console.log("hi"); }', /^main.ts:1:32: .*log/],
  ["export function tick(): void { Date.now(); }", /^main.ts:1:32: .*millis/],
  [
    "declare function beep(): void;\nexport function tick(): void { beep(); }",
    /^main.ts:2:32: .*no such device/,
  ],
  ["function tick(): void {}", /^main.ts:1:1: error: this file needs "export function tick\(\): void"/],
  ["", /^main.ts:1:1: error: this file needs "export function tick/],
  [
    `${TICK}export function key(code: i32): void {}`,
    /^main.ts:2:17: error: this file needs "export function key\(code: i32, event: i32\)/,
  ],
  [`${TICK}const s = "${"x".repeat(70_000)}";`, /^main.ts:2:11: error: a text is at most 65,535 bytes/],
])("mistake %# is explained", async (source, expected) => {
  const message = await failure(project({ "main.ts": source }));
  expect(message).toMatch(expected);
  expect(message.length).toBeLessThan(600);
});

test("source text cannot reach the terminal as escapes", async () => {
  expect(await failure(project({ "main.ts": `${TICK}oops("\x1b[2J");` }))).toContain('oops("\\x1b[2J")');
});

test("a warning does not fail the build", async () => {
  const { warnings } = await buildProject(project({ "main.ts": `${TICK}export class Shape {}` }));
  expect(warnings).toEqual([expect.stringContaining("main.ts:2:14: warning:")]);
});

test.each([
  "@unmanaged class Scores extends Saved { ^best: IntArray<i32>; }",
  "@unmanaged class Scores extends Saved { ^best: string; }",
  "@unmanaged class Base extends Saved { ^best: Plain; } @unmanaged class Scores extends Base { games: i32; }",
])("a reference in a saved record is refused: %s", async (record) => {
  const use = 'import { Saved, writeSaved } from "handset-sim/sdk"; writeSaved(reserve<Scores>(), 1);';
  await expectRefusal(`${record} ${use}`, "savedReference", false);
});
