import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { readMaze } from "../../host/games/maze/read.js";
import { createProject } from "../../host/toolchain/project/new-project.js";
import { TEMPLATES } from "../../host/toolchain/project/templates.js";
import { blocksOf } from "../docs/markdown.js";
import { Terminal } from "../docs/terminal.js";
import { cannedMoves, cannedPath, cannedShuffle, NEVER_ENDS } from "../games/canned.js";
import { handset } from "../support/cli.js";
import { describeWithClang, shell } from "../support/compilers.js";
import { tempDir } from "../support/temp.js";

const cwd = tempDir({
  "misses.txt": "111111\n101011\n110101\n101101\n111111\n",
  "loses.txt": "111111\n101001\n110101\n111101\n111111\n",
  "room.map": "type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n",
  "room.scen": "version 1\n0\troom.map\t3\t2\t0\t1\t2\t1\t4\n",
  "boards.txt": "1 2 3/4 0 6/7 5 8\n2 1 3/4 5 6/7 8 0\n",
  "hangs.wasm": cannedPath("", NEVER_ENDS),
  "<i>.wasm": cannedPath("1:1 1:2"),
  "stuck.wasm": cannedMoves([5, 6]),
  "swaps.wasm": cannedShuffle([2, 1, 3, 4, 5, 6, 7, 8, 0]),
});
const run = (line) => handset(line.split(" "), { cwd });
const read = (name) => readFileSync(join(cwd, name));

const terminalIn = (folder) => Object.assign(new Terminal(), { cwd: join(cwd, folder) });

async function expectSoundProject(folder) {
  const printed = await terminalIn(folder).run("npm install\ntsc\ntsc -p test\nnpm test");
  expect(printed).toMatch(/1 passed.*Within budget/s);
}

describe("the maze's starter", () => {
  const terminal = terminalIn(".");
  const [start, ...rest] = blocksOf("docs/own-solver.md").filter(({ language }) => language === "sh");
  beforeAll(() => terminal.run(start.code));

  test("leads to the chart, if the guide is followed to the letter", async () => {
    for (const { code } of rest) {
      if (code.includes("# ends with status 1")) await expect(terminal.run(code)).rejects.toThrow("status 1");
      else await terminal.run(code);
    }
    const failures = read("my-solver/race.html")
      .toString()
      .match(/(?<=<b>my-solver<\/b> on )\w+/g);
    expect(failures).toEqual(["127x127", "255x255"]);
  });

  test("passes tsc and its own tests", () => expectSoundProject("my-solver"));

  test("takes the path of the bundled dfs, and is counted alike by solve, compare and bench", () => {
    const [own] = run("maze solve my-solver/maze.txt --rom my-solver --json").json;
    const [dfs] = run("maze solve my-solver/maze.txt --json").json;
    expect(own).toMatchObject({
      algorithm: "my-solver",
      path: dfs.path,
      correct: true,
      problem: null,
      visited: null,
    });
    expect(Object.keys(own)).toEqual(expect.arrayContaining(Object.keys(dfs)));

    const { status, json } = run(
      "maze compare my-solver/maze.txt --rom my-solver --json --cost-model arm920t-2",
    );
    expect([status, json.map(({ solver }) => solver)]).toEqual([0, ["dfs", "bfs", "astar", "my-solver"]]);
    const { cycles, ramTouched, stackPeak, steps } = own;
    expect(json[3]).toMatchObject({ cycles, ramTouched, stackPeak, steps, fewestSteps: json[1].steps });
    expect(run("bench my-solver --open my-solver/maze.txt --call solve --json").json[0].call).toEqual({
      result: 1,
      cycles,
    });
  });

  test("draws its path", () => {
    expect(run("maze solve loses.txt --rom my-solver --png path.png --gif path.gif").status).toBe(0);
    expect(readMaze(read("path.png")).maze.walls).toEqual(readMaze(read("loses.txt")).maze.walls);
    expect(read("path.gif").toString("latin1")).toMatch(/^GIF89a/);
  });

  test("solves scenarios, with their moves", () => {
    expect(run("maze solve --scenarios room.scen --rom my-solver")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^1 of 1 scenarios match \(my-solver, moves 8-strict\)/),
    });
  });

  test("gets a row when it does not fit, as does a ROM that never ends, and the others go on", () => {
    const { status, json } = run(
      "maze compare --rom hangs.wasm --rom my-solver --sizes 127,11 --watchdog 0.5 --json",
    );
    expect([status, json.filter(({ correct }) => correct).length]).toEqual([1, 7]);
    expect(json.filter(({ correct }) => !correct)).toMatchObject([
      { solver: "hangs.wasm", problem: expect.stringContaining("not finished after 0.5 s"), cycles: null },
      {
        solver: "my-solver",
        problem: expect.stringMatching(/src\/main.ts:\d+\): The maze has 16,129 cells/),
      },
      { solver: "hangs.wasm", input: "11x11" },
    ]);
  });

  test("is not overwritten by a report", () => {
    for (const [rom, file] of [
      ["my-solver", "my-solver/src/main.ts"],
      ["hangs.wasm", "hangs.wasm"],
    ]) {
      const { status, stderr } = run(`maze compare --rom ${rom} --report ${file}`);
      expect([status, stderr]).toEqual([2, expect.stringContaining("would overwrite")]);
    }
  });
});

test("both faults of the Java listing are caught and explained", () => {
  const listing = packagePath("test/games/firmware/java-listing");
  const { status, stdout } = handset(["maze", "compare", "misses.txt", "loses.txt", "--rom", listing], {
    cwd,
  });
  expect(status).toBe(1);
  expect(stdout).toContain(
    "listing on misses.txt: it says that there is no path, but there is one of 4 steps: 1:1 2:2 1:3 2:4 3:4",
  );
  expect(stdout).toContain("listing on loses.txt: the path begins at 1:3, not at the start, 1:1");
  expect(stdout).toMatch(/astar +2 of 2.*\n +listing +0 of 2/);
});

describeWithClang("a solver in C", () => {
  test("is checked and measured like any other", () => {
    const dir = tempDir();
    createProject(dir, TEMPLATES.c);
    copyFileSync(packagePath("test/games/c/flood.c"), join(dir, "main.c"));
    shell(dir, "make");
    const { status, json } = handset(["maze", "compare", "--moves", "4", "--rom", dir, "--json"]);
    const own = json.filter((_, nth) => nth % 4 === 3);
    expect([status, own.length]).toEqual([0, 3]);
    expect(own.map(({ steps }) => steps)).toEqual(own.map(({ fewestSteps }) => fewestSteps));
    const benched = handset(["bench", dir, "--open", join(cwd, "loses.txt"), "--call", "solve", "--lines"]);
    expect(benched.stdout).toMatch(/returned 0.*main\.c:\d+/s);
  });
});

test("a wrong path is status 1, and the report marks its step and keeps its name as text", () => {
  expect(run("maze solve --rom <i>.wasm")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("<i>.wasm is wrong: step 1 goes through the wall at 1:2"),
  });
  expect(run("maze compare misses.txt --rom <i>.wasm --report wrong.html").status).toBe(1);
  const page = read("wrong.html").toString();
  expect(page).toContain('<circle class="flaw" cx="2" cy="1"');
  expect(page).toContain("RAM, 57,856 bytes");
  expect(page).not.toMatch(/<i>\.wasm|NaN|undefined/);
});

test.each([
  ["maze", "loses.txt", "solveAstar", "maze solve loses.txt --algorithm astar"],
  ["puzzle", "board.txt", "solve", "puzzle solve board.txt"],
])("bench counts the %s's own search without its loading", (game, file, call, solve) => {
  const here = tempDir({ "loses.txt": read("loses.txt"), "board.txt": "8 6 7/2 5 4/3 0 1" });
  const first = (line) => handset(`${line} --json --cost-model arm9-2`.split(" "), { cwd: here }).json[0];
  const benched = first(`bench ${game} --open ${file} --call ${call}`).call;
  expect(benched.result).toBe(1);
  expect(Math.abs(benched.cycles / first(solve).cycles - 1)).toBeLessThan(0.001);
});

describe("the puzzle's starter", () => {
  // It has the game's id, and must still get a solver's card.
  beforeAll(() => createProject(join(cwd, "puzzle"), TEMPLATES["puzzle-solver"]));

  test("passes tsc and its own tests", () => expectSoundProject("puzzle"));

  test("finds a shortest solution, to any goal, and is not given a board that has none", () => {
    const { status, json } = run("puzzle solve --file boards.txt --goal spiral --rom ./puzzle --json");
    const bundled = run("puzzle solve --file boards.txt --goal spiral --json").json;
    expect([status, json[0]]).toEqual([1, bundled[0]]);
    expect(json[1]).toMatchObject({ length: bundled[1].length, optimal: true, correct: true, nodes: null });
  });

  test("shuffles as the bundled walk does", () => {
    const flags = "--size 4x3 --goal first --moves 30 --seed 5 --count 3";
    const { stdout } = run(`puzzle shuffle ${flags}`);
    expect(run(`puzzle shuffle ${flags} --rom ./puzzle`)).toMatchObject({ status: 0, stdout });
  });

  test("says that a board is needed, when it is asked to shuffle none", () => {
    const { status, stderr } = run("bench ./puzzle --call shuffle --args 10");
    expect([status, stderr]).toEqual([3, expect.stringContaining("no board: give one with --open FILE")]);
  });

  test("is compared beside ROMs that only solve or only shuffle", () => {
    const roms = "--rom ./puzzle --rom stuck.wasm --rom swaps.wasm";
    const { status, json, stderr } = run(
      `puzzle compare --file boards.txt ${roms} --json --report race.html`,
    );
    expect([status, stderr]).toEqual([1, expect.stringContaining("left out 2 1 3/4 5 6/7 8 0: Unsolvable")]);
    const verdicts = (rows) => Object.fromEntries(rows.map(({ solver, correct }) => [solver, correct]));
    const isShuffle = ({ input }) => input.startsWith("shuffling 3x3");
    expect(verdicts(json.filter((row) => !isShuffle(row)))).toEqual({
      bundled: true,
      quick: true,
      puzzle: true,
      "stuck.wasm": false,
    });
    expect(verdicts(json.filter(isShuffle))).toEqual({
      uniform: true,
      walk: true,
      puzzle: true,
      "swaps.wasm": false,
    });
    expect(read("race.html").toString()).toContain('<i class="flaw">6</i>');
    expect(read("race.html").toString()).not.toMatch(/NaN|undefined/);
  });
});

test.each([
  ["puzzle solve 123/406/758 --rom stuck.wasm", 1, /stuck.wasm is wrong: move 2 slides tile 6/],
  ["puzzle shuffle --size 3x3 --rom swaps.wasm", 1, /swaps.wasm is wrong: shuffle 1 .* cannot be solved/],
  ["puzzle shuffle --rom stuck.wasm", 2, /stuck.wasm: it cannot shuffle/],
  ["maze solve --rom hangs.wasm --watchdog 0.1", 3, /watchdog fault in solve/],
  ["maze solve --rom hangs.wasm --algorithm bfs", 2, /cannot be used with/],
])("%s is status %i", (line, status, message) => {
  expect(run(line)).toMatchObject({ status, stderr: expect.stringMatching(message) });
});
