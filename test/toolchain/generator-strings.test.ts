// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are programs
import { beforeAll, expect, test, vi } from "vitest";
import { ADVICE } from "../../host/toolchain/compiler/advice.js";
import { failure, machineFor, project, TICK } from "./project.js";

const flash = { TEXT: { generator: "make.ts" } };

const MANY = Array.from({ length: 101 }, (_, i) => (i * 37) % 101);

/** An expression of a generator's, and the text that it must give. */
const CASES = [
  ['"ab" + "cd" + n.toString() + n.toString(16)', "abcd422a"],
  ["`level ${n} of ${n + 1}: ${1.5} ${true}`", "level 42 of 43: 1.5 true"],
  [
    'String.UTF8.decode(Uint8Array.wrap(changetype<ArrayBuffer>(readFile("level" + (n - 41).toString() + ".txt"))).buffer).trim()',
    "voilà",
  ],
  ['"b,c,a".split(",").sort().join("-") + [3, 1].join() + [0.5].toString()', "a-b-c3,10.5"],
  [
    "[2000000000, -2000000000, 5].sort().join() + [0.5, -1.5].sort().join()",
    "-2000000000,5,2000000000-1.5,0.5",
  ],
  [`[${MANY}].sort((a, b) => (a % 3) - (b % 3)).join()`, MANY.toSorted((a, b) => (a % 3) - (b % 3)).join()],
  ['wordCounts("wall door wall").get("wa" + "ll").toString()', "2"],
  ['"x".repeat(3).padStart(5, ".").replaceAll("x", "é").slice(1) + "abc".charAt(1) + "abc"[2]', ".ééébc"],
  [
    '`${i32.parse(" 12x")} ${parseInt("0x1f")} ${parseInt("no")} ${parseFloat("2.5")} ${"a" < "b"}`',
    "12 31.0 NaN 2.5 true",
  ],
  // As in firmware, a string is bytes of UTF-8.
  [
    '`${"é€".length} ${"é".charCodeAt(0)} ${"a€".codePointAt(1)} ${String.UTF8.byteLength("é", true)}`',
    "5 195 8364 3",
  ],
  ['"größe é".toUpperCase() + "ÀБ".toLowerCase()', "GRÖSSE Éàб"],
  [
    "String.fromCharCode(65) + String.fromCharCodes([195, 169]) + String.fromCharCode(8364) + String.fromCodePoint(233)",
    "Aé€é",
  ],
  ['format("{} é {2}", n, 7) + "!" + TextBuffer.reserve(9).add("ü" + "b").addNumber(n).text', "42 é 07!üb42"],
  ['"" ? "true" : "false"', "false"],
  ["new Derived(5).describe()", "2 3 5 set 4"],
];

const GENERATOR = `import { format, log, readFile, TextBuffer } from "handset-sim/sdk";
  function wordCounts(text: string): Map<string, i32> {
    const counts = new Map<string, i32>();
    const words = text.split(" ");
    for (let i = 0; i < words.length; i++) counts.set(words[i], counts.has(words[i]) ? counts.get(words[i]) + 1 : 1);
    return counts;
  }
  const STEP = 1;
  class Base {
    size: i32 = 1;
    note: string = "";
    get mark(): i32 { return 0; }
    set mark(value: i32) { this.note = "set " + value.toString(); }
  }
  class Derived extends Base {
    size: i32 = 2;
    next: i32 = this.size + STEP;
    constructor(public given: i32, STEP: i32 = 50) { super(); this.mark = 3; }
    get mark(): i32 { return 1; }
    set mark(value: i32) { super.mark = value + 1; }
    describe(): string { return \`\${this.size} \${this.next} \${this.given} \${this.note}\`; }
  }
  export function generate(): StaticArray<u8> {
    let n = 42;
    log(\`level \${n} für dich\`);
    const lines: string[] = [${CASES.map(([expression]) => expression).join(",\n")}];
    const bytes = Uint8Array.wrap(String.UTF8.encode(lines.join("\\n")));
    const table = new StaticArray<u8>(bytes.length);
    for (let i = 0; i < bytes.length; i++) table[i] = bytes[i];
    return table;
  }`;

let lines = [];
let logged = [];

beforeAll(async () => {
  const main = `import { TEXT, TEXT_SIZE } from "handset-sim/flash"; import { flashRead8 } from "handset-sim/sdk";
    export function size(): i32 { return TEXT_SIZE; }
    export function at(i: i32): i32 { return flashRead8(TEXT + i); }\n${TICK}`;
  const printed = vi.spyOn(console, "error").mockImplementation(() => {});
  const files = { "main.ts": main, "make.ts": GENERATOR, "level1.txt": " voilà\r\n" };
  const machine = await machineFor(project(files, { flash }));
  logged = [...printed.mock.calls];
  printed.mockRestore();
  const bytes = Array.from({ length: machine.call("size").result }, (_, i) => machine.call("at", [i]).result);
  lines = Buffer.from(bytes).toString().split("\n");
});

test.each(CASES.map((row, i) => [...row, i]))("a generator works out %s", (_, expected, i) => {
  expect(lines[i]).toBe(expected);
});

test("a generator logs a string that it has built", () => {
  expect(logged).toEqual([["level 42 für dich"]]);
});

test.each([
  ['encodeURI("é");', `make.ts:3:1: error: ${ADVICE.utf16}`],
  ['console.log("hi");', `make.ts:3:1: error: ${ADVICE.deviceInGenerator}`],
  ["marks[4] = 1;", "make.ts:3: the generator failed: IntArray index is out of range: marks, index 4"],
  ['new Map<string, i32>().get("none");', "make.ts:3: the generator failed: Key does not exist"],
  ["marks[0] = 1 / marks[1];", "make.ts:3: the generator failed: divide by zero"],
  ['"level " + 1;', `make.ts:3:12: error: ${ADVICE.numberAsText}`],
])("a generator with %s is explained", async (line, message) => {
  const source = `import { IntArray } from "handset-sim/sdk"; const marks = IntArray.reserve<u8>(4);
    export function generate(): StaticArray<u8> {\n${line}\nreturn [0]; }`;
  expect(await failure(project({ "main.ts": TICK, "make.ts": source }, { flash }))).toContain(message);
});

test("a generator cannot return addresses", async () => {
  const source = 'export function generate(): StaticArray<string> { return ["a"]; }';
  expect(await failure(project({ "main.ts": TICK, "make.ts": source }, { flash }))).toContain(
    "make.ts:1:17: error",
  );
});
