import { InputError } from "../../base/errors.js";
import { encodePng } from "../../files/png.js";
import { writeWhole } from "../../files/write.js";
import { settleEnds } from "../../games/maze/ends.js";
import { MazeFirmware } from "../../games/maze/firmware.js";
import { type Maze, type Reading, SEARCHES } from "../../games/maze/maze.js";
import { readScenarioFile } from "../../games/maze/scenario-file.js";
import { cellName } from "../../games/maze/solution.js";
import { findRom } from "../../loader/find-rom.js";
import { note, print, printError, printJson, raiseStatus, STATUS, standardOutput } from "../output.js";
import { findSolver, machineOptions, startSolver } from "../solver-roms.js";
import { reportingFaults } from "../with-game.js";
import type { SolveFlags } from "./flags.js";
import { printComparison, printDrawing, printTrace, summaryOf } from "./printing.js";
import { describeReading, readAsFlagged, symbolsOf } from "./reading.js";
import { solveScenarios } from "./scenarios.js";
import { bundledSearch, complaintAbout, ownSearch, type Search, type SearchResult } from "./searches.js";

export async function solve(file: string | undefined, flags: SolveFlags): Promise<void> {
  const { scenarios, algorithm = scenarios === undefined ? "dfs" : "astar" } = flags;
  if (algorithm === "all" && (flags.png ?? flags.gif) !== undefined) {
    throw new InputError("a picture shows one search; give --algorithm dfs, bfs or astar");
  }
  const game = await findRom("maze");
  const own = flags.rom === undefined ? null : await findSolver(flags.rom, "maze", "solve a maze");
  return reportingFaults(own ?? game, () => {
    const firmware = new MazeFirmware(game.rom, own ? {} : machineOptions(flags));
    const searches = own
      ? [ownSearch(own.name, startSolver(own, flags), firmware)]
      : (algorithm === "all" ? SEARCHES : [algorithm]).map((name) => bundledSearch(firmware, name));
    if (scenarios === undefined) {
      const reading = file === undefined ? textbook(firmware, flags) : readAsFlagged(file, flags);
      return solveMaze(reading, searches, flags);
    }
    const problems = readScenarioFile(scenarios, file, symbolsOf(flags));
    for (const search of searches) solveScenarios(search, problems, flags);
  });
}

function textbook(firmware: MazeFirmware, flags: SolveFlags): Reading<Maze> {
  const [flag] = Object.keys(symbolsOf(flags));
  if (flag) throw new InputError(`--${flag} names a symbol in a file, and no file was given`);
  const { width, height, walls } = firmware.textbook();
  const reading = { maze: { width, height, walls }, notes: ["the textbook maze"], warnings: [] };
  return settleEnds(reading, flags.from, flags.to);
}

async function solveMaze(reading: Reading<Maze>, searches: Search[], flags: SolveFlags): Promise<void> {
  const { moves = "8", png, gif, json } = flags;
  const { maze, notes, warnings } = reading;
  const results: SearchResult[] = [];
  for (const search of searches) {
    const result = search.solve(maze, moves);
    const isDrawn = png !== undefined || gif !== undefined;
    const trace = flags.trace || isDrawn ? search.trace(maze, moves) : [];
    if (isDrawn) {
      const { searchGif, searchPicture } = await import("../../games/maze/search-picture.js");
      if (png !== undefined) writeWhole(png, encodePng(await searchPicture(search.features(maze), trace)));
      if (gif !== undefined) writeWhole(gif, await searchGif(maze, search.features(maze), trace));
    }

    results.push(result);
    const whole = { ...result, from: maze.start, to: maze.exit, reading: notes, warnings };
    if (json) printJson(flags.trace ? { ...whole, trace } : whole);
    else if (flags.trace) printTrace(trace, search.name);
    if (!json && searches.length === 1 && !result.outOfMemory) {
      print(result.found ? result.path.map(cellName).join("\n") : "no path");
      if (standardOutput.isTerminal) printDrawing(search.features(maze));
      note(summaryOf(result));
    }
    const complaint = complaintAbout(result);
    if (complaint) printError(searches.length > 1 ? `${search.name}: ${complaint}` : complaint);
    raiseStatus(result.outOfMemory ? STATUS.fault : result.found && !complaint ? STATUS.done : STATUS.no);
  }
  if (!json && searches.length > 1) printComparison(results);
  // Last, so that a long path does not scroll a warning out of sight.
  describeReading(reading);
}
