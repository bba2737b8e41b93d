import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { IMPORTS } from "../../host/devices/index.js";
import { KEYS } from "../../host/devices/keys.js";
import { packagePath } from "../../host/files/package.js";
import { Handset } from "../../host/index.js";
import { loadRom } from "../../host/rom/rom.js";
import { blocksOf } from "../docs/markdown.js";
import { handset } from "../support/cli.js";
import { describeWithClang, describeWithRust, shell } from "../support/compilers.js";
import { tempDir } from "../support/temp.js";

const HEADER = readFileSync(packagePath("include/handset.h"), "utf8");
const [, C, C_COMMANDS, RUST, RUST_COMMANDS, MANIFEST, BENCH] = blocksOf(
  "docs/reference/other-compilers.md",
).map(({ code }) => code);

async function expectSquareToMove(dir) {
  const game = await Handset.load(join(dir, "game.wasm"));
  game.press("right");
  expect([0, 83, 84].map((x) => game.pixel(x, x && 100))).toEqual([0x102042, 0x102042, 0xffff00]);
}

test("the C header declares every import, and no other, with its signature", () => {
  const declared = [...HEADER.matchAll(/^HANDSET_IMPORT\((\w+)\) (\w+) handset_\1\((.*?)\)/gm)].map(
    ([, name, result, params]) => [
      name,
      params === "void" ? 0 : params.split(",").length,
      Number(result !== "void"),
    ],
  );
  expect(declared).toEqual([...IMPORTS].map(([name, { params, results }]) => [name, params, results]));
});

test("the C header has the keys' codes, and is shipped", () => {
  const declared = [...HEADER.matchAll(/HANDSET_KEY_(\w+) = (-\d+)/g)].map(([, name, code]) => [
    name.toLowerCase(),
    Number(code),
  ]);
  expect(declared).toEqual(Object.entries(KEYS).filter(([, code]) => code < 0));
  expect(JSON.parse(readFileSync(packagePath("package.json"), "utf8")).files).toContain("include");
});

describeWithClang("with clang and lld", () => {
  const MEMORY = "--initial-memory=131072,--max-memory=131072";
  const DEEP = `#include "handset.h"
    #define NOINLINE __attribute__((noinline))
    static volatile int count = 8;
    NOINLINE static int leaf(void) { volatile char bytes[96]; bytes[count] = 1; return bytes[0]; }
    NOINLINE static int outer(void) { volatile char bytes[2000]; bytes[count] = leaf(); return bytes[0]; }
    NOINLINE static int sized(int n) { volatile char bytes[n]; bytes[count] = 1; return bytes[0]; }
    NOINLINE static int deep(int n) { volatile char bytes[2000]; bytes[count] = n; return n ? deep(n - 1) + bytes[0] : 0; }
    HANDSET_EXPORT(tick) void tick(void) { CALL; }`;

  /** Builds with the manual's commands, changed by `edit`, and runs `bench`. */
  function bench(call, edit = (commands) => commands, flags = []) {
    const dir = tempDir({ "handset.h": HEADER, "game.c": DEEP.replace("CALL", call) });
    shell(dir, edit(C_COMMANDS.replace(/^handset .*/m, "").replace("stack-size=4096", "stack-size=32768")));
    return handset(["bench", "game.wasm", "--frames", "1", ...flags], { cwd: dir });
  }

  test("the manual's commands and project work as written", async () => {
    const dir = tempDir({ "handset.h": HEADER, "game.c": C, "handset.json": MANIFEST });
    const printed = shell(dir, C_COMMANDS + BENCH);
    expect(printed).toMatch(/Hello from C.*square: slide.*Within budget/s);
    expect(printed).not.toContain("warning");
    await expectSquareToMove(dir);
  });

  test("every function of the header links to its import", () => {
    const uses = [...IMPORTS.keys()].map((name) => `(void *)handset_${name}`);
    const source = `#include "handset.h"\nvoid *volatile all[] = { ${uses} };\nHANDSET_EXPORT(tick) void tick(void) { all[0] = 0; }`;
    const dir = tempDir({ "handset.h": HEADER, "game.c": source });
    shell(dir, C_COMMANDS.replace("-c game.c", "-std=c99 -Wall -Werror -c game.c"));
    const { functions } = loadRom(readFileSync(join(dir, "game.wasm"))).module;
    expect(functions.filter(({ imported }) => imported)).toHaveLength(IMPORTS.size);
  });

  test("the linker's default places draw a warning that names the flags", () => {
    const linked = () => `clang --target=wasm32 -O2 -nostdlib -Wl,--no-entry,${MEMORY} game.c -o game.wasm`;
    expect(bench("outer()", linked).stderr).toMatch(
      /warning: .* lies? in the LCD.*--global-base=73216 -z stack-size/,
    );
  });

  test.each([
    ["optimised", (commands) => commands],
    ["not optimised", (commands) => commands.replace("-O2", "-O0")],
    ["stripped", (commands) => commands.replace("--no-entry", "--no-entry --strip-all")],
    [
      "neither optimised nor named",
      (commands) => commands.replace("-O2", "-O0").replace("--no-entry", "--no-entry -s"),
    ],
  ])("arrays count towards the stack and its bound in code that is %s", (_, edit) => {
    const { stackPeak, stackBound } = bench("outer()", edit, ["--json"]).json[0].memory;
    expect(stackPeak).toBeGreaterThan(2000 + 96);
    expect(stackPeak).toBeLessThan(2600);
    expect(stackBound).toBe(stackPeak);
    const sized = bench("sized(count * 500)", edit, ["--json"]).json[0].memory;
    expect(sized.stackPeak).toBeGreaterThan(4000);
    expect(sized.stackPeak).toBeLessThan(4400);
    expect(sized.stackBound).toBeNull();
  });

  test("deep calls with arrays break the stack's budget", () => {
    const { status, stdout } = bench("deep(count)", undefined, ["--max-stack", "1K"]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/Over budget: stack is 18,\d{3}.*over the handset's 8,192/s);
  });
});

describeWithRust("with rustc for wasm32", () => {
  test("the manual's commands work as written, and functions have their paths", async () => {
    const dir = tempDir({ "game.rs": RUST });
    const printed = shell(dir, RUST_COMMANDS);
    expect(printed).toContain("Hello from Rust");
    expect(printed).not.toContain("warning");
    await expectSquareToMove(dir);
    const { functions } = loadRom(readFileSync(join(dir, "game.wasm"))).module;
    expect(functions.map(({ name }) => name)).toContain("game::fill");
  });

  test("the manual's panic handler passes the message on, and what recurses is said once", () => {
    const crash = '#[unsafe(no_mangle)] pub extern "C" fn crash(at: usize) -> u8 { [1, 2, 3][at] }';
    const dir = tempDir({ "game.rs": `${RUST}${crash}` });
    shell(dir, RUST_COMMANDS.replace(/^handset .*/m, ""));
    const { stdout, stderr } = handset(["bench", "game.wasm", "--call", "crash", "--args", "7"], {
      cwd: dir,
    });
    expect(stderr).toMatch(
      /panic fault .*: index out of bounds: the len is 3 but the index is 7.*in crash \(game.rs:/s,
    );
    expect(stdout.match(/^.*recurse.*$/gm)).toEqual([expect.stringMatching(/^.{1,160}$/)]);
  });
});
