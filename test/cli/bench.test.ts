import { execSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, it } from "vitest";
import { escapeHtml } from "../../host/base/html.js";
import { packagePath } from "../../host/files/package.js";
import { decodePng } from "../../host/files/png.js";
import { HANDSET, handset } from "../support/cli.js";
import { inShell } from "../support/shell.js";
import { tempDir } from "../support/temp.js";
import { romBytes } from "../support/wat.js";

/** A frame costs 3 cycles, and a key event 9 + 5 a turn + 1 more. A press of 5 lights the first pixel. */
const game = (turns) =>
  romBytes(`(data (i32.const 0x11e10) "ab")
    (func $work (local i32)
      (loop (br_if 0 (i32.ne (local.tee 0 (i32.add (local.get 0) (i32.const 1))) (i32.const ${turns})))))
    (func $key (export "key") (param i32 i32) (call $work) (i32.store16 (i32.const 0) (i32.const -1)))
    (func $boot (export "boot") (drop (call $seed)))
    (func $tick (export "tick") (i32.store (i32.const 0x11e20) (i32.load8_u (i32.const 0))))
    (func (export "add") (param i32 i64) (result i64) (i64.add (i64.extend_i32_s (local.get 0)) (local.get 1)))
    (func $crash (export "crash") (drop (i32.div_u (i32.const 1) (i32.const 0))))
    (func (export "count") (result i32) (drop (call $store_write (i32.const 0)
      (i32.add (call $store_read (i32.const 0) (i32.const 0)) (i32.const 1)))) (call $store_read (i32.const 0) (i32.const 0)))`);

const cwd = tempDir({ "my game.wasm": game(100), "slower.wasm": game(101) });
const bench = (...args) => handset(["bench", "my game.wasm", ...args], { cwd });
const KEYS = ["--keys", "wait:3 +5"];

describe("bench --json", () => {
  it("gives the counts that were worked out on paper", () => {
    const { status, json, stderr } = bench(...KEYS, "--frames", "10", "--json");
    expect([status, stderr]).toEqual([0, ""]);
    expect(json).toEqual([
      {
        format: 1,
        rom: "my game.wasm",
        scenario: null,
        inputs: { keys: "be3e02c0562561ec", card: null, store: null, seed: 0, clock: 104, call: null },
        costModel: "arm9-1",
        judge: "meter",
        frames: 10,
        overruns: 0,
        worstFrame: 3,
        verdict: "unchecked",
        findings: ["No budgets are set."],
        overBudget: [],
        cycles: { total: 550, boot: 10, frameBudget: 4_160_000, frameMean: 54, frameP99: 513, frameMax: 513 },
        memory: expect.objectContaining({
          ramSize: 57_856,
          ramReserved: null,
          ramTouched: 6,
          ramHighWater: 36,
          stackPeak: 28,
          romSize: game(100).length,
        }),
        cache: null,
        call: null,
        fault: null,
      },
    ]);
  });

  it("counts an overrun without failing, and runs the script's length plus 25", () => {
    const { status, json } = bench(...KEYS, "--clock", "0.01", "--json");
    expect([status, json[0].frames, json[0].overruns > 0, json[0].cycles.frameBudget]).toEqual([
      0,
      28,
      true,
      400,
    ]);
  });

  it("calls an export after no frames, and keeps every digit of an i64", () => {
    expect(bench("--call", "add", "--args", "-1,3", "--json").json[0]).toMatchObject({
      frames: 0,
      worstFrame: null,
      call: { result: 2, cycles: 4 },
    });
    const [wide] = bench("--call", "add", "--args", "1,9007199254740992", "--frames", "2", "--json").json;
    expect([wide.frames, wide.call.result]).toEqual([2, "9007199254740993"]);
  });

  it("is printed for a fault too, with status 3", () => {
    const { status, json, stderr } = bench("--call", "crash", "--json");
    expect([status, json[0].call]).toEqual([3, null]);
    expect(json[0].fault).toMatchObject({ kind: "divide-by-zero", frame: null, function: "crash" });
    expect(stderr).toMatch(/divide-by-zero fault in crash/);
  });

  it("carries the store from --save-store to --store", () => {
    bench("--call", "count", "--save-store", "a.store");
    expect(bench("--call", "count", "--store", "a.store", "--json").json[0].call.result).toBe(2);
    expect(bench("--call", "count", "--store", "a.store", "--json").json[0].call.result).toBe(2);
  });
});

describe("a budget", () => {
  it.each([
    ["--max-frame-cycles", "frameCycles", 513],
    ["--max-ram", "ram", 36],
    ["--max-stack", "stack", 28],
    ["--max-rom", "rom", game(100).length],
  ])("set by %s holds to the unit", (flag, budget, actual) => {
    expect(bench(...KEYS, flag, `${actual}`).status).toBe(0);
    const { status, json } = bench(...KEYS, flag, `${actual - 1}`, "--json");
    expect([status, json[0].overBudget]).toEqual([1, [{ budget, limit: actual - 1, actual }]]);
  });

  it("on RAM counts what the build reserved", () => {
    const input = romBytes("", { handset: '{"ramReserved":2000}' });
    const { json } = handset(["bench", "-", "--max-ram", "1K", "--json"], { input });
    expect(json[0].overBudget).toEqual([{ budget: "ram", limit: 1024, actual: 2000 }]);
  });

  it("that is broken comes with a command that takes a picture of the worst frame", () => {
    const { stdout } = bench("--keys", 'wait:3 // "a $comment"\n+5 *', "--max-frame-cycles", "500");
    expect(stdout).toContain("frameCycles is 1,023, which is 523 over the limit of 500");
    const command = /handset (shot .*)/.exec(stdout)[1];
    const firstPixel = (shot) => {
      execSync(`"${process.execPath}" "${HANDSET}" ${shot}`, { cwd, stdio: "ignore" });
      return decodePng(readFileSync(join(cwd, "frame-3.png"))).data[0];
    };
    expect([firstPixel(command), firstPixel(command.replace("--frames 4", "--frames 3"))]).toEqual([255, 0]);
  });

  it("of each bundled game holds in all its scenarios, and no frame overruns", () => {
    const { status, json } = handset(["bench", "--json"]);
    expect(new Set(json.map(({ rom }) => rom))).toEqual(new Set(["maze", "puzzle"]));
    expect(json.filter((run) => !run.scenario || run.overruns || run.overBudget.length || run.fault)).toEqual(
      [],
    );
    expect([status, ...new Set(json.map(({ verdict }) => verdict))]).toEqual([0, "passed"]);
  });
});

describe("a baseline", () => {
  const saved = bench(...KEYS, "--json").stdout;
  const against = (rom, text, ...args) => {
    writeFileSync(join(cwd, "base.json"), text);
    return handset(["bench", rom, ...KEYS, "--baseline", "base.json", ...args], { cwd });
  };

  it("passes the same run, however it was saved", () => {
    const pretty = JSON.stringify([JSON.parse(saved)], null, 2);
    for (const text of [saved, pretty, Buffer.from(`\ufeff${saved.trim()}\r\n`, "utf16le")]) {
      expect(against("my game.wasm", text)).toMatchObject({
        status: 0,
        stdout: expect.stringMatching(/The same as/),
      });
    }
  });

  it("fails on growth beyond the tolerance, and prints the differences", () => {
    const { status, stdout } = against("slower.wasm", saved);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/cycles.frameMax +513 +518 +\+5 +\+1.0%/)]);
    expect(against("slower.wasm", saved, "--tolerance", "0.5", "--json").json[0].overBudget).toContainEqual({
      budget: "baseline:cycles.frameMax",
      limit: 515,
      actual: 518,
    });
    expect(against("slower.wasm", saved, "--tolerance", "2%").status).toBe(0);
  });

  it("passes a run that has shrunk", () => {
    const slower = handset(["bench", "slower.wasm", ...KEYS, "--json"], { cwd }).stdout;
    const { status, json } = against("my game.wasm", slower, "--json");
    expect([status, json[0].verdict]).toEqual([0, "passed"]);
    expect(json[0].differences).toContainEqual({
      metric: "cycles.frameMax",
      before: 518,
      after: 513,
      limit: 518,
    });
  });

  it.each([
    ["", /empty/],
    ["{}", /not from handset bench --json/],
    [saved.replace('"format":1', '"format":2'), /newer handset-sim/],
    [saved.replace("arm9-1", "arm9-9"), /counted with "arm9-9"/],
    [saved.replace('"scenario":null', '"scenario":"other"'), /nothing was compared/],
  ])("that cannot be compared is refused: %#", (text, message) => {
    expect(against("my game.wasm", text)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

describe("the verdict", () => {
  const saved = bench(...KEYS, "--json").stdout;
  writeFileSync(join(cwd, "same.json"), saved);
  writeFileSync(join(cwd, "other.json"), saved.replace('"scenario":null', '"scenario":"other"'));
  writeFileSync(join(cwd, "cheaper.json"), saved.replace('"frameMax":513', '"frameMax":512'));

  it.each([
    ["--max-ram 1K", 0, "passed", "Passed"],
    ["--baseline same.json", 0, "passed", "Passed"],
    ["--seed 0", 0, "unchecked", "Nothing checked"],
    ["--max-ram 1", 1, "over-budget", "Over budget"],
    ["--baseline cheaper.json", 1, "worse-than-baseline", "Worse than baseline"],
    ["--baseline same.json --max-ram 1K --frames 2", 2, "not-compared", "Not compared"],
    ["--baseline same.json --cost-model arm9-2", 2, "not-compared", "Not compared"],
    ["--baseline other.json --max-ram 1K", 2, "not-compared", "Not compared"],
    ["--baseline same.json --max-ram 1K --watchdog 0.000001", 3, "faulted", "Faulted"],
  ])(
    "on %s is the same in the status, the JSON, the terminal and the report",
    (flags, status, verdict, badge) => {
      const report = join(tempDir(), "r.html");
      const text = bench(...KEYS, ...flags.split(" "), "--report", report);
      const data = bench(...KEYS, ...flags.split(" "), "--json");
      const [{ findings, ...result }] = data.json;
      expect([text.status, data.status, result.verdict]).toEqual([status, status, verdict]);
      const page = readFileSync(report, "utf8");
      expect(/class="badge \w+">(.*?)</.exec(page)[1]).toBe(badge);
      const items = /class="findings.*?<\/ul>/.exec(page)[0].matchAll(/<li.*?>(.*?)</g);
      expect([...items].map(([, item]) => item)).toEqual(findings.map(escapeHtml));
      expect(text.stdout.replace(/^ +/gm, "  ")).toContain(findings.map((line) => `  ${line}\n`).join(""));
      expect(/Within budget|Since the baseline/.test(text.stdout) && status > 1).toBe(false);
    },
  );

  /** A project of two short scenarios, with a budget that they keep. */
  const twoScenarios = () =>
    tempDir({
      "main.wasm": game(5000),
      "handset.json": JSON.stringify({
        ...{ format: 1, id: "two", title: "Two", entry: "main.wasm", budgets: { frameCycles: 100_000 } },
        scenarios: ["menus", "tour"].map((name) => ({ name, keys: "5" })),
      }),
    });

  it("warns of a scenario that the baseline lacks, and does not count it as passed", () => {
    const dir = twoScenarios();
    const first = handset(["bench", ".", "--scenario", "menus", "--json"], { cwd: dir });
    writeFileSync(join(dir, "one.json"), first.stdout);
    const { status, stdout, stderr } = handset(
      ["bench", ".", "--baseline", "one.json", "--report", "r.html"],
      { cwd: dir },
    );
    const headline = /\d+ of \d+ runs could not be compared with the baseline; 1 passed/;
    expect([status, stderr]).toEqual([
      0,
      expect.stringMatching(/warning: .*no run of .+ in the scenario "tour"/s),
    ]);
    expect(stdout).toMatch(headline);
    expect(readFileSync(join(dir, "r.html"), "utf8")).toMatch(headline);
  });

  it.skipIf(process.platform === "win32").each([
    ["--max-frame-cycles 1", 1],
    ["--watchdog 0.0001", 3],
  ])("on %s is the status, and has its report, when the reader of the output has gone", (args, status) => {
    const dir = twoScenarios();
    expect(inShell(`handset bench . ${args} --report r.html | true`, dir).status).toBe(status);
    expect(readFileSync(join(dir, "r.html"), "utf8")).toMatch(/All \d+ runs (went over budget|faulted)/);
  });
});

describe("a profile", () => {
  it("tells apart two functions of one name, and its report has no path of this computer", () => {
    const draw = (step) =>
      `export function draw(n: i32): void { for (let i = 0; i < n; i++) store<u16>(i * ${step}, <u16>(i / (9 - n))); if (n > 99) draw(n - 1); }`;
    const project = tempDir({
      "handset.json": '{ "format": 1, "id": "two", "title": "Two", "entry": "src/main.ts" }',
      "src/menu.ts": draw(2),
      "src/field.ts": draw(4),
      "src/main.ts": `import { draw as menu } from "./menu"; import { draw as field } from "./field";
        let n = 0; export function tick(): void { menu(n); field(n); menu(n + 1); field(++n); }`,
    });
    const args = ["bench", project, "--functions", "--report", "two.html", "--profile", "two.cpuprofile"];
    const { status, stdout } = handset(args, { cwd });
    const [page, profile] = ["two.html", "two.cpuprofile"].map((name) =>
      readFileSync(join(cwd, name), "utf8"),
    );
    for (const text of [stdout, page, profile]) expect(text).toMatch(/^(?=.*menu\/draw)(?=.*field\/draw)/s);
    expect([status, page.includes("(src/menu.ts:1)"), page.includes(basename(project))]).toEqual([
      3,
      true,
      false,
    ]);
  });

  it("of one frame adds up to that frame", () => {
    const noWaits = { waits: 0, spills: 0, instructionMisses: 0 };
    for (const frame of ["3", "worst"]) {
      expect(bench(...KEYS, "--frame", frame, "--json").json[0].functions).toEqual([
        { name: "work", calls: 1, self: 500, ...noWaits, total: 500, source: null },
        { name: "key", calls: 1, self: 10, ...noWaits, total: 510, source: null },
        { name: "tick", calls: 1, self: 3, ...noWaits, total: 3, source: null },
      ]);
    }
  });

  it("of a game changes no count, adds up to the total, and names source lines that exist", () => {
    const args = ["bench", "maze", "--keys", "select select 9 wait:20", "--json"];
    const { functions, ...profiled } = handset([...args, "--functions"], { cwd }).json[0];
    expect(profiled).toEqual(handset(args).json[0]);
    expect(functions.reduce((sum, { self }) => sum + self, 0)).toBe(profiled.cycles.total);
    const [, file, line] = /(.*):(\d+)$/.exec(functions.find(({ name }) => name === "fillRect").source);
    expect(
      readFileSync(packagePath(file.replace("handset-sim/", "")), "utf8").split("\n")[line - 1],
    ).toContain("function fillRect");
  });

  it("is written as a .cpuprofile in the handset's time", () => {
    const { total } = bench(...KEYS, "--clock", "2", "--profile", "p.cpuprofile", "--json").json[0].cycles;
    const { nodes, samples, timeDeltas, endTime } = JSON.parse(
      readFileSync(join(cwd, "p.cpuprofile"), "utf8"),
    );
    const named = (name) => nodes.find(({ callFrame }) => callFrame.functionName === name);
    expect(nodes.reduce((sum, { hitCount }) => sum + hitCount, 0)).toBe(total);
    const micros = samples.reduce((sum, id, nth) => sum + (id === named("work").id ? timeDeltas[nth] : 0), 0);
    expect([endTime, micros, named("key").children]).toEqual([
      total / 2,
      named("work").calls * 250,
      [named("work").id],
    ]);
  });
});

it.each([
  [["--args", "1"], /--args needs --call/],
  [["--call", "ad"], /did you mean "add"/],
  [["--call", "add", "--args", "1,x"], /"x" is not a whole number/],
  [["--tolerance", "1"], /--tolerance needs --baseline/],
  [["--frame", "25"], /past the end of the run/],
  [["--stack", "65K"], /stack must be/],
  [["--scenario", "x"], /no scenario "x"/],
  [["--open", "slower.wasm"], /only the maze, the puzzle and their solvers/],
  [["--store", "slower.wasm"], /slower.wasm: this is not a store file/],
  [["--script", "none.keys"], /cannot read none.keys: no such file/],
])("bench %j is refused, and writes nothing", (args, message) => {
  const { status, stdout, stderr } = bench(...args, "--report", "none.html");
  expect([status, stdout, existsSync(join(cwd, "none.html"))]).toEqual([2, "", false]);
  expect(stderr).toMatch(message);
});
