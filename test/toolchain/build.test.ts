import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { Handset } from "../../host/index.js";
import { findRom } from "../../host/loader/find-rom.js";
import { DEFAULT_MANIFEST_COST_MODEL } from "../../host/rom/cost/index.js";
import { loadRom } from "../../host/rom/rom.js";
import { buildProject } from "../../host/toolchain/build.js";
import { handset } from "../support/cli.js";
import { tempDir } from "../support/temp.js";
import { failure, machineFor, project, TICK } from "./project.js";

const ANSWER = {
  "main.ts": `export { answer } from "./lib/answer";\n${TICK}`,
  "lib/answer.ts": "export function answer(): i32 { return 42; }",
};

describe("a build", () => {
  test("names the ROM, and records its cost model and RAM", async () => {
    const dir = project(ANSWER, { title: "Démo" });
    const { wasmPath } = await buildProject(dir);
    expect(wasmPath).toBe(join(dir, "demo.wasm"));
    const rom = loadRom(readFileSync(wasmPath));
    expect(rom).toMatchObject({
      id: "demo",
      title: "Démo",
      costModel: DEFAULT_MANIFEST_COST_MODEL,
      memoryBytes: 128 * 1024,
    });
    expect(rom.ramReserved).toBeLessThan(256);
    expect((await machineFor(project(ANSWER, { costModel: "arm9-1" }))).rom.costModel).toBe("arm9-1");
    expect(await failure(project(ANSWER, { costModel: "arm9_1" }))).toContain('did you mean "arm9-1"');
  });

  test("is done again only when an input or an output has changed", async () => {
    const dir = project(ANSWER);
    const rebuilt = async (options) => (await buildProject(dir, options)).rebuilt;
    const { inputs, wasmPath } = await buildProject(dir);
    const sdkFile = packagePath("assembly/sdk/fonts/small.font");
    expect(inputs).toEqual(
      expect.arrayContaining([join(dir, "handset.json"), join(dir, "lib/answer.ts"), sdkFile]),
    );
    expect(await buildProject(dir)).toMatchObject({ rebuilt: false, inputs });
    writeFileSync(join(dir, "lib/answer.ts"), ANSWER["lib/answer.ts"]);
    expect(await rebuilt()).toBe(false);
    writeFileSync(join(dir, "lib/answer.ts"), ANSWER["lib/answer.ts"].replace("42", "43"));
    expect((await machineFor(dir)).call("answer").result).toBe(43);
    writeFileSync(wasmPath, "half written");
    expect(await rebuilt()).toBe(true);
    writeFileSync(join(dir, ".handset/build.json"), "{ damaged");
    expect(await rebuilt()).toBe(true);
    expect([await rebuilt(), await rebuilt({ force: true })]).toEqual([false, true]);
  });

  test("that fails keeps the last good ROM, and says what to watch", async () => {
    const dir = project(ANSWER);
    const { wasmPath } = await buildProject(dir);
    const good = readFileSync(wasmPath);
    rmSync(join(dir, "lib/answer.ts"));
    const inputs = expect.arrayContaining([join(dir, "main.ts"), join(dir, "lib/answer.ts")]);
    await expect(buildProject(dir)).rejects.toMatchObject({ inputs });
    expect(readFileSync(wasmPath).equals(good)).toBe(true);
  });

  test("gives the same bytes in any folder, however the sources were saved", async () => {
    const source =
      'import { log } from "handset-sim/sdk";\nexport function tick(): void {\n  log(`a\nb`);\n  assert(false);\n}\n';
    const windows = Buffer.from(`\ufeff${source.replaceAll("\n", "\r\n")}`, "utf16le");
    const outputs = [];
    for (const text of [source, windows]) {
      const { wasmPath } = await buildProject(project({ "main.ts": text }));
      outputs.push(readFileSync(wasmPath, "latin1") + readFileSync(`${wasmPath}.map`, "latin1"));
    }
    expect(outputs[1] === outputs[0]).toBe(true);
    expect(outputs[0]).not.toContain(packagePath());
  });

  test("takes sources from outside the project's folder", async () => {
    const root = tempDir({
      "shared code/main.ts": ANSWER["main.ts"],
      "shared code/lib/answer.ts": ANSWER["lib/answer.ts"],
    });
    cpSync(project({}, { entry: "../../shared code/main.ts" }), join(root, "roms/demo"), { recursive: true });
    const machine = await machineFor(join(root, "roms/demo"));
    expect(machine.call("answer").result).toBe(42);
    expect(machine.rom.module.functions.map(({ name }) => name).sort()).toEqual(["answer", "tick"]);
  });

  test("ends, for tiny functions that recurse directly, mutually, by default argument or by reference", async () => {
    const source = `${TICK}
      function direct(n: i32): i32 { return n < 2 ? n : direct(n - 1) + direct(n - 2); }
      function ping(n: i32): i32 { return n < 2 ? n : pong(n - 1) + pong(n - 2); }
      function pong(n: i32): i32 { return n < 2 ? n : ping(n - 1) + ping(n - 2); }
      let depth = 0;
      function lazy(n: i32 = --depth): i32 { return n < 0 ? 1 : lazy() + lazy(); }
      function apply(f: (n: i32) => i32, n: i32): i32 { return f(n - 1) + f(n - 2); }
      function again(n: i32): i32 { return n < 2 ? n : apply(again, n); }
      export function run(n: i32): i32 { return direct(n) + ping(n) + again(n) + lazy(n); }`;
    expect((await machineFor(project({ "main.ts": source }))).call("run", [10]).result).toBe(3 * 55 + 2);
  });

  test("names a missing entry", async () => {
    expect(await failure(project({}))).toBe("main.ts: no such file, though the manifest names it");
  });
});

describe("source names and lines", () => {
  const loop = (name) => `${name}(n: i32): i32 { let sum = 0; for (let i = 0; i < n; i++) sum += i * sum + n`;
  const files = {
    "main.ts": `import { Heap, reserve, Stack } from "handset-sim/sdk";
      import { work as other } from "./parts/other";
      @unmanaged class Board {
        ${loop("isOpen")} + 1; return sum; }
      }
      function ${loop("work")} + 2; return sum; }
      const heap = Heap.reserve<u16>(9);
      const trail = Stack.reserve<u8>(1);
      let n = 3;
      export function tick(): void {
        n = reserve<Board>().isOpen(n) & work(n) & other(n) & 3;
        heap.push(<u16>n);
      }
      export function overflow(): void {
        trail.push(1);
      }
      export function divide(by: i32): i32 {
        assert(by >= 0);
        return n / by;
      }`,
    "parts/other.ts": `\n\nexport function ${loop("work")} + 3; return sum; }`,
  };
  const dir = project(files);

  test("survive the optimiser, for the profile", async () => {
    const profile = (await Handset.load(dir, { profile: true })).run(1).profile();
    const places = Object.fromEntries(
      profile.map(({ name, source }) => [name, source?.replace(/.*[\\/]/, "")]),
    );
    expect(places).toEqual({
      tick: "main.ts:10",
      "Board.isOpen": "main.ts:4",
      "main/work": "main.ts:6",
      "other/work": "other.ts:3",
      "Heap<u16>.push": expect.stringMatching(/^heap.ts:\d+$/),
    });
  });

  test("lead to files that exist, the SDK's too", async () => {
    const profile = (await Handset.load(dir, { profile: true })).run(1).profile();
    const debug = (await findRom(dir)).debug();
    const paths = profile.map(({ source }) => debug.fileOf({ file: source.replace(/:\d+$/, "") }).path);
    expect(paths.map(existsSync)).toEqual(Array(5).fill(true));
  });

  test("place a fault at the user's line, even inside inlined SDK code", async () => {
    const phone = await Handset.load(dir);
    phone.call("overflow");
    expect(() => phone.call("overflow")).toThrow(/Stack is full.*in overflow \(.*main.ts:15\)/s);
    expect(() => phone.reset().call("divide", -1)).toThrow(/assertion failed.*in divide \(.*main.ts:18\)/s);
    expect(() => phone.reset().call("divide", 0)).toThrow(/in divide \(.*main.ts:19\)/);
  });

  test("keep the user's line when the optimiser inlines the SDK, and give the SDK's own checks theirs", async () => {
    const source = `import { Grid, playMelody, Random, reserve } from "handset-sim/sdk";
      const grid = Grid.reserve(4, 4, 1);
      export function tune(which: i32): void {
        if (which === 1) playMelody("C", 100);
        if (which === 2) playMelody("C4", 100);
        if (which === 3) playMelody("H4", 100);
      }
      export function outside(): i32 {
        return grid.get(-1, 2);
      }
      export function roll(sides: i32): i32 {
        return reserve<Random>().nextInt(sides);
      }
      ${TICK}`;
    const phone = await Handset.load(project({ "main.ts": source }));
    expect(() => phone.call("tune", 1)).toThrow(/in readPitch \(.*notes.ts.*in tune \(.*main.ts:4\)/s);
    expect(() => phone.reset().call("tune", 3)).toThrow(/in tune \(.*main.ts:6\)/);
    expect(() => phone.reset().call("outside")).toThrow(/in outside \(.*main.ts:9\)/);
    expect(() => phone.reset().call("roll", 0)).toThrow(/in Random.nextInt \(.*random.ts.*main.ts:12\)/s);
  });

  test("name the SDK's files by the package in a report, which may be shared", () => {
    handset(["bench", ".", "--frames", "1", "--report", "report.html"], { cwd: dir });
    const report = readFileSync(join(dir, "report.html"), "utf8");
    expect(report).toContain(">main.ts:10<");
    expect(report).toContain(">handset-sim/assembly/sdk/containers/heap.ts:");
  });
});

describe("handset build", () => {
  test("builds the current folder, and then finds it up to date", () => {
    const cwd = project(ANSWER);
    expect(handset(["build"], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Built demo.wasm, .*RAM \d+ of 57,856/),
    });
    expect(handset(["build", "handset.json"], { cwd }).stdout).toMatch(/^Up to date/);
  });

  test("ends with status 2 and a place that an editor can open", () => {
    const cwd = project({ "main.ts": `${TICK}const half = 0.5;` });
    expect(handset(["build"], { cwd })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/^main.ts:2:14: error:/m),
    });
    expect(existsSync(join(cwd, "demo.wasm"))).toBe(false);
  });

  test("points to handset new where there is no project", () => {
    expect(handset(["build"], { cwd: tempDir() })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("handset new"),
    });
  });
});
