import { describe, expect, test } from "vitest";
import { layOut } from "../../host/bench/tables/table.js";
import { DebugInfo } from "../../host/debug/debug-info.js";
import { mazeRound } from "../../host/games/maze/compare.js";
import { boardRound, compareShuffles } from "../../host/games/puzzle/compare.js";
import { checkJob, checkSolver, SolverRom } from "../../host/games/solver.js";
import { findRom } from "../../host/loader/find-rom.js";
import { BOARD_LENGTHS, summaryTable } from "../../host/report/compare/tables.js";
import { loadRom } from "../../host/rom/rom.js";
import { firmware as mazeFirmware, mazeOf } from "../maze/mazes.js";
import { firmware as puzzleFirmware } from "../puzzle/oracle.js";
import { romBytes } from "../support/wat.js";
import { cannedMoves, cannedPath, cannedShuffle, NEVER_ENDS } from "./canned.js";

function contestant(bytes) {
  const rom = loadRom(bytes);
  const found = { rom, debug: () => new DebugInfo(rom) };
  return { name: "mine", found, solver: new SolverRom(rom, { watchdog: 0.05 }), entry: "solve" };
}

describe("a path", () => {
  const MAZE = mazeOf("S.#/..#/#.E");
  const trialOf = (bytes, moves = "8", maze = MAZE) =>
    mazeRound("maze", maze, moves, [contestant(bytes)], mazeFirmware).trials[0];

  test.each([
    ["0:0 1:1 2:2", "8"],
    ["2:2 1:1 0:0", "8"],
    ["0:0 1:1 2:1 2:2", "8-strict"],
    ["0:0 0:1 0:0 1:0 1:1 2:1 2:2", "4"],
  ])("%s is right with moves %s", (path, moves) => {
    const { mistake, work } = trialOf(cannedPath(path), moves);
    expect([mistake, work.cells[0], work.steps]).toEqual([null, [0, 0], path.split(" ").length - 1]);
  });

  test.each([
    ["0:0 0:1 1:2 2:2", "8", 2, "step 2 goes through the wall at 1:2"],
    ["0:0 2:1 2:2", "8", 1, "step 1 jumps from 0:0 to 2:1, leaving a gap"],
    ["0:0 1:1 1:1 2:2", "8", 2, "step 2 stays at 1:1"],
    ["0:0 1:1 2:1 3:1 2:2", "8", 3, "step 3 leaves the maze from 2:1"],
    ["0:0 1:1 2:2", "4", 1, "step 1 is a diagonal, from 0:0 to 1:1, which moves 4 forbid"],
    ["0:0 1:1 2:2", "8-strict", 2, "step 2 cuts the corner of the wall at 1:2, which moves 8-strict forbid"],
    ["1:1 2:2", "8", 0, "the path begins at 1:1, not at the start, 0:0"],
    ["2:2 1:1", "8", 0, "the path begins at 1:1, not at the start, 0:0"],
    ["0:0 1:1", "8", 1, "the path ends after 1 step at 1:1, not at the exit, 2:2"],
    ["", "8", null, "it says that there is a path, but gives no cells"],
  ])("%j is wrong with moves %s", (path, moves, step, sentence) => {
    expect(trialOf(cannedPath(path), moves).mistake).toEqual({ step, sentence });
  });

  test("is missed only where there is one", () => {
    const refuser = cannedPath("", "i32.const 0");
    expect(trialOf(refuser).mistake.sentence).toMatch(/no path, but there is one of 2 steps: 0:0 1:1 2:2$/);
    expect(trialOf(refuser, "4", mazeOf("S#/#E"))).toMatchObject({ mistake: null, work: { steps: null } });
  });

  test("that has no end is not read for ever", () => {
    const pacer =
      romBytes(`(global $cell (mut i32) (i32.const 1)) (func (export "solve") (result i32) i32.const 1)
      (func (export "nextCell") (result i32) (global.set $cell (i32.eqz (global.get $cell))) (global.get $cell))`);
    expect(trialOf(pacer).mistake.sentence).toBe("the path has not ended after 262,144 cells");
  });

  test.each([
    [NEVER_ENDS, /^it had not finished after 0.05 s on the handset, and was stopped in solve; --watchdog/],
    ["call $solve", /^it had a stack-overflow fault in solve: /],
    ["(i32.load (i32.const 200000))", /^it had a memory fault in solve: /],
    ["i32.const -1", /^it gave up, having run out of RAM$/],
  ])("is not given by %s", (solve, sentence) => {
    expect(trialOf(cannedPath("", solve))).toMatchObject({
      work: null,
      mistake: { sentence: expect.stringMatching(sentence) },
    });
  });

  test("costs the same however long it takes to read out", () => {
    const [short, long] = ["0:0 1:1 2:2", "0:0 0:1 1:1 2:1 2:2"].map(
      (path) => trialOf(cannedPath(path)).cycles,
    );
    expect(long).toBe(short);
  });
});

describe("a puzzle's", async () => {
  const square = (...tiles) => ({ width: 3, height: 3, tiles });
  const GOAL = square(1, 2, 3, 4, 5, 6, 7, 8, 0);
  const game = await findRom("puzzle");
  const bundled = { found: game, solver: new SolverRom(game.rom, {}, { loader: "boardFromCard" }) };

  test.each([
    [[5, 8], "i32.const 1", undefined],
    [[5, 5, 5, 8], "i32.const 1", undefined],
    [[5, 6], "i32.const 1", "move 2 slides tile 6, which is not next to the blank in 1 2 3/4 5 6/7 0 8"],
    [[6, 7], "i32.const 1", "move 2 slides tile 7, which is not next to the blank in 1 2 3/4 6 0/7 5 8"],
    [[0], "i32.const 1", "move 1 slides the blank (0), where it should name a tile"],
    [[5, 9], "i32.const 1", "move 2 slides tile 9, which the board does not have"],
    [[5], "i32.const 1", "after 1 move the board is 1 2 3/4 5 6/7 0 8, not the goal"],
    [[], "i32.const 0", "it says that there is no solution, but the board can be solved"],
  ])("solution %j, returned with %s, is checked", async (moves, solve, sentence) => {
    const board = square(1, 2, 3, 4, 0, 6, 7, 5, 8);
    const { fewest, trials } = await boardRound(
      board,
      GOAL,
      [contestant(cannedMoves(moves, solve))],
      puzzleFirmware,
    );
    expect([fewest, trials[0].mistake?.sentence]).toEqual([2, sentence]);
  });

  test("shuffles are checked, and their mixing is measured", () => {
    const boards = [
      [2, 1, 3, 4, 5, 6, 7, 8, 0],
      [1, 1, 3, 4, 5, 6, 7, 8, 0],
      [1, 2, 3, 4, 5, 6, 7, 0, 8],
    ];
    const others = boards.map((tiles) => contestant(cannedShuffle(tiles)));
    const { uniform, trials } = compareShuffles(bundled, others, GOAL, puzzleFirmware);
    const [walk, unsolvable, broken, lazy] = trials.filter(({ moves }) => moves === 1000);
    expect(unsolvable.mistake.sentence).toBe("shuffle 1 gives 2 1 3/4 5 6/7 8 0, which cannot be solved");
    expect(broken.mistake.sentence).toMatch(/which is no board: tile 1 is repeated, and tile 2 is missing$/);
    expect(lazy).toMatchObject({
      mistake: null,
      work: { meanDistance: 1, differentBoards: 1, blankCells: 1 },
    });
    // Over all 3x3 boards the mean is 14, and a walk of even length keeps the blank to the five cells of its colour.
    expect(Math.abs(uniform.work.meanDistance - 14)).toBeLessThan(0.5);
    expect([uniform.work.blankCells, walk.work.blankCells]).toEqual([9, 5]);
  });

  test("shuffle that goes wrong is measured by the boards before", () => {
    const secondIsWrong = cannedShuffle([1, 2, 3, 4, 5, 6, 7, 0, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0]);
    const { trials } = compareShuffles(bundled, [contestant(secondIsWrong)], GOAL, puzzleFirmware);
    expect(trials.at(-1)).toMatchObject({ mistake: { step: 2 }, work: { meanDistance: 1 } });
  });
});

test("an answer's extra length is a lower bound where the shortest is not known", () => {
  const round = (fewest, ...lengths) => ({
    fewest,
    trials: lengths.map((steps) => ({ mistake: null, work: { steps }, cycles: 1 })),
  });
  const extras = (...rounds) =>
    layOut(summaryTable(rounds, BOARD_LENGTHS)).shown.map(({ cells }) => cells[2].text);
  expect(extras(round(10, 10, 12))).toEqual(["0%", "+20.0%"]);
  expect(extras(round(10, 10, 12), round(null, 40, 188))).toEqual(["≥ 0%", "≥ +300.0%"]);
});

test.each([
  [
    "",
    /not a maze solver, since it exports no function "mazeSolverV1"; "handset new DIR --template maze-solver"/,
  ],
  ['(func (export "puzzleSolverV1"))', /this is a puzzle solver, not a maze solver/],
  ['(func (export "mazeSolverV2"))', /version 2 of the solver interface/],
  ['(func (export "mazeSolverV1")) (func (export "Solve"))', /exports no function "solve".*"Solve"/],
  [
    '(func (export "mazeSolverV1")) (func (export "solve"))',
    /"solve" has the signature \(\), and must have \(\): i32/,
  ],
])("a ROM with %j is refused", (body, message) => {
  const rom = loadRom(romBytes(body));
  expect(() => [checkSolver(rom, "maze"), checkJob(rom, "solve a maze")]).toThrow(message);
});
