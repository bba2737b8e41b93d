// A scenario file together with its maps, and the check of a search's lengths against it.
import { dirname, join, win32 } from "node:path";
import { decodeText } from "../../base/decode-text.js";
import { attempt, InputError, withErrorPrefix } from "../../base/errors.js";
import { getOrAdd } from "../../base/maps.js";
import { displayName, parseFile, readBytes } from "../../files/read.js";
import { withEnds } from "./ends.js";
import { MAX_MAZE_FILE_BYTES } from "./formats/text.js";
import type { LegendFlags, Maze, MazeFile } from "./maze.js";
import { readMaze } from "./read.js";
import { checkMapSize, MAX_SCENARIO_FILE_BYTES, readScenarios } from "./scenarios.js";
import type { Solution } from "./solution.js";

/** The files round their lengths to as few as six digits. */
const TOLERANCE = 0.001;

export interface Problem {
  line: number;
  maze: Maze;
  expected: number;
}

export interface ScenarioFile {
  problems: Problem[];
  /** Why each of the other scenarios cannot be run. */
  refusals: string[];
}

/** Without `mapPath`, each scenario's map is looked for beside the file. All are checked before any is solved. */
export function readScenarioFile(path: string, mapPath?: string, symbols: LegendFlags = {}): ScenarioFile {
  if (path === "-" && mapPath === "-") throw new InputError("only one file can come from standard input");
  const maps = new Map<string, Terrain>();
  const mapAt = (file: string): Terrain => getOrAdd(maps, file, () => readTerrain(file, symbols));
  if (mapPath !== undefined) mapAt(mapPath);
  const file: ScenarioFile = { problems: [], refusals: [] };
  for (const scenario of parseFile(path, MAX_SCENARIO_FILE_BYTES, "a scenario file", readScenarios)) {
    const { line, start, exit, distance: expected } = scenario;
    const place = `${displayName(path)}: line ${line}`;
    const { land, water } = withErrorPrefix(place, () => {
      // Windows' rules know both kinds of slash.
      const map = mapAt(mapPath ?? join(dirname(path), win32.basename(scenario.map)));
      checkMapSize(map.land, scenario);
      return map;
    });
    const isAfloat = [start, exit].every(([row, column]) => water?.walls[row * water.width + column] === 0);
    const maze = attempt(() => withEnds(water && isAfloat ? water : land, start, exit));
    if ("problem" in maze) file.refusals.push(`${place}: ${maze.problem}`);
    else file.problems.push({ line, expected, maze: maze.value });
  }
  return file;
}

/** Water can be crossed but not entered from land, so a map's water is a maze of its own. */
interface Terrain {
  land: MazeFile;
  water?: MazeFile;
}

function readTerrain(path: string, symbols: LegendFlags): Terrain {
  const bytes = readBytes(path, MAX_MAZE_FILE_BYTES, "a maze");
  const land = withErrorPrefix(displayName(path), () => readMaze(bytes, symbols).maze);
  const text = decodeText(bytes);
  const hasWater = /^map\s*$/im.test(text) && text.includes("W") && !symbols.wall && !symbols.floor;
  return { land, water: hasWater ? readMaze(bytes, { floor: "W" }).maze : undefined };
}

/** Whether a solution has a scenario's length. A problem with no path has length 0, here and in the files. */
export function hasLength({ outOfMemory, distance }: Solution, expected: number): boolean {
  return !outOfMemory && Math.abs(distance - expected) <= toleranceFor(expected);
}

/** From 1,000 on, six digits leave only two decimals. */
function toleranceFor(length: number): number {
  const isRounded = Number(length.toPrecision(6)) === length && length >= 1000;
  return isRounded ? 10 ** (Math.floor(Math.log10(length)) - 5) / 2 : TOLERANCE;
}
