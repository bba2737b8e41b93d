import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Handset } from "../../host/index.js";
import { MAIN, project } from "../bench/project.js";
import { handset } from "../support/cli.js";
import { tempDir } from "../support/temp.js";
import { romBytes } from "../support/wat.js";

const cwd = project();
const benchIn = (dir, args) => handset(["bench", ...args.split(" ")], { cwd: dir });
const bench = (flags, dir = cwd) => benchIn(dir, `. --frames 6 ${flags}`);
const result = (flags, dir = cwd) => bench(`${flags} --json`, dir).json[0];
const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);
const read = (name, dir = cwd) => readFileSync(join(dir, name), "utf8");
const count = (text) => Number(text.replaceAll(",", ""));
const saved = result("--functions --map --lines");

describe("--lines", () => {
  it("adds up to the run and its waits, hottest first, and changes no count", () => {
    const { lines, functions, map, ...measured } = saved;
    expect(measured).toEqual(result("--seed 0"));
    expect([sum(lines, "cycles"), sum(lines, "waits")]).toEqual([
      saved.cycles.total,
      saved.cache.stallCycles,
    ]);
    expect(lines).toEqual(lines.toSorted((a, b) => b.cycles - a.cycles));
    expect(lines.find(({ function: name }) => name === "churn").source).toBe("src/main.ts:9");
  });

  it.each(["0", "3", "worst"])("of frame %s adds up to that frame", async (frame) => {
    const phone = await Handset.load(join(cwd, "demo.wasm"));
    const totalAfter = (frames) => phone.run(frames).measurements().cycles.total;
    const before = totalAfter(frame === "0" ? 0 : 3);
    const { lines, functions } = result(`--lines --frame ${frame}`);
    const cycles = totalAfter(1) - before;
    expect([sum(lines, "cycles"), sum(functions, "self")]).toEqual([cycles, cycles]);
  });

  it("adds up when the run faults, and has nothing of a frame that never ran", () => {
    const { lines, cycles, fault } = result("--lines --watchdog 0.001");
    expect([fault.frame, sum(lines, "cycles")]).toEqual([3, cycles.total]);
    expect(result("--lines --watchdog 0.001 --frame 5").lines).toBeUndefined();
  });

  it("is a table that adds up, with waits only under a model that has a cache", () => {
    const { stdout } = bench("--lines");
    const rows = /Hottest lines +cycles +of run +waiting\n(.*?)\n\n/s.exec(stdout)[1].split("\n");
    expect(rows.reduce((total, row) => total + count(row.split(/ {2,}/)[2]), 0)).toBe(saved.cycles.total);
    expect(count(/waits for memory +([\d,]+)/.exec(stdout)[1])).toBe(saved.cache.stallCycles);
    expect(bench("--lines --functions --cost-model arm9-2").stdout).not.toContain("wait");
  });

  it("are in the .cpuprofile, each under its own file", () => {
    bench("--profile p.cpuprofile");
    const ticks = JSON.parse(read("p.cpuprofile")).nodes.flatMap(({ callFrame, positionTicks = [] }) =>
      positionTicks.map(({ line, ticks }) => `${callFrame.url.split("/").at(-1)}:${line} ${ticks}`),
    );
    const lines = saved.lines.flatMap(({ source, cycles }) =>
      source ? `${source.split(/[\\/]/).at(-1)} ${cycles}` : [],
    );
    expect(ticks.sort()).toEqual(lines.sort());
    expect(ticks.join()).toContain("mix.ts:2 ");
  });
});

describe("--map", () => {
  it("adds up, and says how much of each block was touched", () => {
    const { map, memory } = saved;
    expect([map.ram, map.flash, map.code].map((rows) => sum(rows, "bytes"))).toEqual([
      memory.ramReserved,
      memory.romFlash,
      memory.romCode,
    ]);
    expect(sum(map.ram, "touched")).toBe(memory.ramTouched);
    const [trail] = map.ram;
    expect(trail).toMatchObject({ name: "trail", source: "src/main.ts:3" });
    expect(result("--map --frames 16").map.ram[0].touched - trail.touched).toBe(10);
    expect(bench("--map").stdout).toMatch(/RAM, by block.*\n +trail +5,0\d\d .*TABLE +9,000.*churn/s);
  });

  it("of a bare ROM has its functions' sizes, beside its lines and its bound", () => {
    const dir = tempDir();
    copyFileSync(join(cwd, "demo.wasm"), join(dir, "demo.wasm"));
    const [{ map, memory, lines }] = benchIn(dir, "demo.wasm --frames 6 --map --lines --json").json;
    expect([map.code, memory]).toEqual([saved.map.code, saved.memory]);
    expect([sum(lines, "cycles"), lines.some(({ source }) => source)]).toEqual([saved.cycles.total, false]);
  });
});

describe("a broken budget", () => {
  it("names three causes, alike in the terminal, the JSON, the report and the summary", () => {
    const flags = "--max-frame-cycles 1000 --max-ram 1K --max-rom 1K";
    const { findings } = result(flags);
    expect(findings).toHaveLength(12);
    expect([1, 5, 6, 9].map((nth) => findings[nth])).toEqual([
      expect.stringMatching(/^src\/main.ts:9 in churn takes [\d,]+ cycles, [\d.]+% of the frame/),
      expect.stringMatching(/^trail \(src\/main.ts:3\) takes 5,0\d\d bytes/),
      expect.stringMatching(/^shots \(src\/main.ts:4\) takes 1,2\d\d bytes/),
      "In flash, TABLE takes 9,000 bytes.",
    ]);
    expect(count(/takes ([\d,]+)/.exec(findings[1])[1])).toBe(result("--lines --frame 3").lines[0].cycles);
    const { stdout, status } = bench(`${flags} --report r.html --summary step_summary_1`);
    for (const shown of [stdout, read("r.html"), read("step_summary_1").replaceAll("\\", "")])
      for (const finding of findings) expect(shown).toContain(finding);
    expect(status).toBe(1);
  });

  it("names the program's own line above a line of the SDK", () => {
    const { findings } = result("--frames 2 --max-frame-cycles 1");
    expect(findings.join("\n")).toMatch(
      /^handset-sim\/assembly\/sdk\/.* in fillRect, under src\/main.ts:17 in tick, takes/m,
    );
  });

  it("on RAM blames a write past what was reserved", () => {
    const input = romBytes('(func (export "tick") (i32.store8 (i32.const 0x12e00) (i32.const 1)))');
    const [{ findings }] = handset(["bench", "-", "--max-ram", "1K", "--json"], { input }).json;
    expect(findings[1]).toBe("Unreserved RAM, written as far as 0x12E00, takes 4,097 bytes.");
  });
});

describe("a baseline", () => {
  const grown = project({ main: MAIN.replace("4000", "5000").replace("(300)", "(200)"), table: 9400 });
  const against = (baseline, flags = "") => {
    writeFileSync(join(grown, "b.json"), JSON.stringify(baseline));
    return result(`--baseline b.json${flags}`, grown);
  };

  it("says which functions, blocks and assets changed, though only one frame is shown", () => {
    const { itemDifferences } = against(saved, " --frame 1");
    const first = (kind) => itemDifferences.find((item) => item.kind === kind);
    const change = ({ name, before, after }) => [name, after - before];
    expect([change(first("ram")), change(first("flash"))]).toEqual([
      ["shots", -400],
      ["TABLE", 400],
    ]);
    expect(first("cycles")).toMatchObject({
      name: "churn",
      before: saved.functions.find(({ name }) => name === "churn").self,
    });
    const { stdout } = bench("--baseline b.json --summary s.md --report r.html", grown);
    expect(stdout).toMatch(/Flash bytes, by asset.*\n +TABLE +9,000 +9,400 +\+400/);
    expect(read("s.md", grown)).toContain("| TABLE | 9,000 | 9,400 | +400 | +4.4% |");
  });

  it("that lacks the names says which flags record them", () => {
    expect(against({ ...saved, functions: undefined, map: undefined })).toMatchObject({
      verdict: "worse-than-baseline",
      itemDifferences: [],
      findings: expect.arrayContaining([expect.stringMatching(/save the baseline with --functions --map\./)]),
    });
  });

  it("does not set one frame's functions against a whole run's", () => {
    const { itemDifferences, findings } = against(result("--frame 1 --map"));
    expect(itemDifferences.filter(({ kind }) => kind === "cycles")).toEqual([]);
    expect(findings.at(-1)).toMatch(/with --functions\.$/);
  });

  it("chooses the cost model, and says so, unless --cost-model is given", () => {
    writeFileSync(join(cwd, "old.json"), JSON.stringify(result("--cost-model arm9-2")));
    const { costModel, differences, findings } = result("--baseline old.json");
    expect([costModel, differences]).toEqual(["arm9-2", []]);
    expect(findings[0]).toMatch(/baseline's cost model, arm9-2, in place of arm920t-1/);
    expect(bench("--baseline old.json --max-ram 1").stdout).toMatch(/handset shot .* --cost-model arm9-2 /);
    expect(result("--baseline old.json --cost-model arm920t-1").verdict).toBe("not-compared");
  });
});

describe("the stack's bound", () => {
  const rom = (call) =>
    romBytes(`(func $leaf (local i32 i32) ${call}) (func $key (export "key") (param i32 i32) (call $leaf))
      (func $tick (export "tick"))`);
  const dir = tempDir({ "deep.wasm": rom(""), "loop.wasm": rom("(call $leaf)") });

  it("is what the deepest run needs, and is a warning when over the budget", () => {
    const [{ stackPeak }] = benchIn(dir, "deep.wasm --keys 5 --json").json.map(({ memory }) => memory);
    const { status, json } = benchIn(dir, `deep.wasm --max-stack ${stackPeak - 1} --json`);
    expect([status, json[0].verdict, json[0].memory]).toMatchObject([
      0,
      "passed",
      { stackBound: stackPeak, recursive: [] },
    ]);
    expect(json[0].findings[0]).toBe(
      `The stack could reach ${stackPeak} bytes, over its budget of ${stackPeak - 1}: key > leaf.`,
    );
    const { stdout } = benchIn(dir, `deep.wasm --max-stack ${stackPeak}`);
    expect(stdout).toMatch(/Stack, bytes.*\n +bound +\d+ +key > leaf\n/);
    expect(stdout).not.toContain("could reach");
  });

  it("is null where a function recurses, in the library too", async () => {
    const { status, json } = benchIn(dir, "loop.wasm --max-stack 1K --json");
    expect([status, json[0].findings]).toEqual([
      0,
      ["The stack has no bound, because leaf recurses.", "Within budget."],
    ]);
    const { memory } = (await Handset.load(join(dir, "loop.wasm"))).measurements();
    for (const each of [memory, json[0].memory])
      expect(each).toMatchObject({ stackBound: null, recursive: ["leaf"] });
  });
});

it("a summary keeps a ROM's names as text, and overwrites no input", () => {
  const id = "<b>|*x* `y` [a](https://b) @c\n# d";
  const dir = tempDir({ "a.wasm": romBytes('(func (export "tick"))', { handset: JSON.stringify({ id }) }) });
  benchIn(dir, "a.wasm --summary s.md");
  expect(read("s.md", dir)).toContain(
    "| \\<b\\>\\|\\*x\\* \\`y\\` \\[a\\](https:&#8288;//b) @&#8288;c\\\\x0a\\#&#8288; d | Nothing checked |",
  );
  expect(benchIn(dir, "a.wasm --summary a.wasm").status).toBe(2);
});
