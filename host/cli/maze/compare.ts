import { InputError } from "../../base/errors.js";
import { displayName } from "../../files/read.js";
import { writeWhole } from "../../files/write.js";
import { type MazeRound, mazeRound } from "../../games/maze/compare.js";
import { LOADER, MazeFirmware, SEARCH_ENTRIES } from "../../games/maze/firmware.js";
import type { Maze } from "../../games/maze/maze.js";
import { findRom } from "../../loader/find-rom.js";
import { MAZE_LENGTHS } from "../../report/compare/tables.js";
import { bundledContestants, ownContestants, printUnits, RoundPrinter } from "../compare.js";
import { progress, warn } from "../output.js";
import { findSolvers } from "../solver-roms.js";
import type { MazeCompareFlags } from "./flags.js";
import { readAsFlagged, symbolsOf } from "./reading.js";

const DEFAULT_SIZES = [11, 31, 63];
/** Loops give a search the chance of a path that is not the shortest. */
const RECIPE = { generator: "wilson", braid: 10, seed: 9 } as const;

export async function compare(files: string[], flags: MazeCompareFlags): Promise<void> {
  const { moves = "8", report } = flags;
  const game = await findRom("maze");
  const reference = new MazeFirmware(game.rom);
  const inputs = readFiles(files, flags);
  for (const side of flags.sizes ?? (files.length > 0 ? [] : DEFAULT_SIZES)) {
    inputs.push([`${side}x${side}`, reference.generate({ ...RECIPE, width: side, height: side })]);
  }
  const bundled = bundledContestants(game, LOADER, SEARCH_ENTRIES, flags);
  const own = ownContestants(await findSolvers(flags, "maze", "solve a maze"), bundled, flags);

  printUnits(bundled, flags);
  const printer = new RoundPrinter<MazeRound>(
    inputs.length,
    MAZE_LENGTHS,
    flags,
    ({ work }, { shortest }) => ({
      distance: work?.distance ?? null,
      shortestDistance: shortest,
    }),
  );
  for (const [name, maze] of inputs) {
    progress(() => `solving ${name}`);
    printer.add(mazeRound(name, maze, moves, [...bundled, ...own], reference));
  }
  if (report === undefined) return;
  const { renderMazeReport } = await import("../../report/compare/maze.js");
  writeWhole(report, renderMazeReport(printer.rounds, moves, bundled[0].solver.machine));
}

function readFiles(files: string[], flags: MazeCompareFlags): [string, Maze][] {
  const [flag] = [...Object.keys(symbolsOf(flags)), ...(["from", "to"] as const).filter((end) => flags[end])];
  if (flag && files.length === 0) throw new InputError(`--${flag} is for a file, and no file was given`);
  return files.map((file) => {
    const { maze, warnings } = readAsFlagged(file, flags);
    for (const warning of warnings) warn(`${displayName(file)}: ${warning}`);
    return [displayName(file), maze];
  });
}
