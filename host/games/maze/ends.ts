// The ends are those asked for, else the marks, else gaps in an outer wall, else the first and last open cells.
import { InputError } from "../../base/errors.js";
import {
  type Cell,
  type Doubt,
  formatDoubt,
  isSameCell,
  type Maze,
  type MazeFile,
  type Reading,
} from "./maze.js";
import { cellAt } from "./symbol-grid.js";

type End = "start" | "exit";

export interface Ends {
  start: Cell;
  exit: Cell;
  /** Says how each was chosen. */
  note: string;
  doubts: Doubt[];
}

interface Choice {
  cell: Cell;
  how: string;
  doubt?: Doubt;
}

const FLAGS = { start: "--from", exit: "--to" };

/** The indices of the outermost cells, clockwise. */
export function borderOf({ width, height }: Pick<MazeFile, "width" | "height">): number[] {
  const side = (from: number, step: number, cells: number) =>
    Array.from({ length: cells - 1 }, (_, i) => from + i * step);
  const last = width * height - 1;
  return [
    side(0, 1, width),
    side(width - 1, width, height),
    side(last, -1, width),
    side(last - width + 1, -width, height),
  ].flat();
}

export function hasOuterWall(maze: MazeFile): boolean {
  const border = borderOf(maze);
  return (
    Math.min(maze.width, maze.height) > 2 && border.filter((i) => !maze.walls[i]).length * 4 <= border.length
  );
}

/** `from` and `to` are the ends that the user asked for. */
export function chooseEnds(maze: MazeFile, from?: Cell, to?: Cell): Ends {
  if (!maze.walls.includes(0)) throw new InputError("the maze has no open cell");
  const given = { start: from ?? maze.start, exit: to ?? maze.exit };
  const choose = (end: End, asked?: Cell, other?: Cell): Choice => {
    const cell = given[end];
    return cell
      ? { cell: checkEnd(maze, end, cell), how: asked ? FLAGS[end] : "its mark" }
      : findEnd(maze, end, other);
  };
  const [start, exit] = [choose("start", from, given.exit), choose("exit", to, given.start)];
  const doubts = [start.doubt ?? [], exit.doubt ?? []].flat();
  if (isSameCell(start.cell, exit.cell)) {
    doubts.push({
      problem: "the start and the exit are the same cell",
      remedy: "--from and --to choose others",
    });
  }
  const note = `from ${start.cell.join(":")} (${start.how}) to ${exit.cell.join(":")} (${exit.how})`;
  return { start: start.cell, exit: exit.cell, note, doubts };
}

export function withEnds(maze: MazeFile, from?: Cell, to?: Cell): Maze {
  const { start, exit } = chooseEnds(maze, from, to);
  return { ...maze, start, exit };
}

export function settleEnds(reading: Reading, from?: Cell, to?: Cell): Reading<Maze> {
  const { maze, notes, warnings, numbers = [] } = reading;
  const { start, exit, note, doubts } = chooseEnds(maze, from, to);
  const stated = from || to ? null : statedEnds(maze, numbers);
  if (stated) {
    const remedy =
      stated.length === 1 ? endFlags(stated[0]) : "--from ROW,COL and --to ROW,COL, counted from 0";
    throw new InputError(`${describeNumbers(numbers)}; say which cells they are, with ${remedy}`);
  }
  return {
    maze: { ...maze, start, exit },
    notes: [`${maze.width}x${maze.height} cells`, ...notes, note],
    warnings: [...warnings, ...doubts.map(formatDoubt)],
  };
}

/**
 * Many files give the start, or both ends, as numbers beside the grid. Rows or columns may come first, counted from
 * 0 or 1. Returns each way to read `numbers` that gives open cells and two different ends, or null if there is
 * nothing to ask: the ends are marked, the numbers are no cells, or they agree with the ends that we would choose.
 */
export function statedEnds(maze: MazeFile, numbers: number[]): Cell[][] | null {
  if ((maze.start && maze.exit) || ![2, 4].includes(numbers.length)) return null;
  const pairs = [numbers.slice(0, 2), numbers.slice(2)].filter((pair) => pair.length > 0);
  const all = [0, 1].flatMap((base) => [
    pairs.map(([row, column]): Cell => [row - base, column - base]),
    pairs.map(([column, row]): Cell => [row - base, column - base]),
  ]);
  const fits = (cells: Cell[]) => {
    if (!cells.every((cell) => isInside(maze, cell) && !maze.walls[cell[0] * maze.width + cell[1]]))
      return false;
    const { start, exit } = chooseEnds(maze, cells[0], cells[1]);
    return !isSameCell(start, exit);
  };
  const readings = [...new Map(all.filter(fits).map((cells) => [String(cells), cells])).values()];
  const { start, exit } = chooseEnds(maze);
  const agrees = (cells: Cell[]) => cells.every((cell, i) => isSameCell(cell, [start, exit][i]));
  return readings.some(agrees) ? null : readings;
}

export function describeNumbers(numbers: number[]): string {
  return `the numbers ${numbers.join(" ")} beside the grid may give its ends`;
}

export function endFlags(cells: Cell[]): string {
  return cells.map((cell, i) => `${i === 0 ? FLAGS.start : FLAGS.exit} ${cell.join(",")}`).join(" ");
}

/** Chooses an end that is neither asked for nor marked. `other` is the other end, if that one is. */
function findEnd(maze: MazeFile, end: End, other?: Cell): Choice {
  const { width, walls } = maze;
  const isStart = end === "start";
  const doubt = (problem: string): Doubt => ({
    problem: `no ${end} is marked, ${problem}`,
    remedy: `${FLAGS[end]} ROW,COL chooses another`,
  });
  const gaps = gapsOf(maze);
  const free = gaps.filter((gap) => !other || !gap.includes(other[0] * width + other[1]));
  if (hasOuterWall(maze) && (gaps.length === 2 || (other && free.length === 1 && leadsIn(maze, free[0])))) {
    const hasChoice = other !== undefined && free.length > 1;
    const doors =
      hasChoice && free.some((gap) => leadsIn(maze, gap)) ? free.filter((gap) => leadsIn(maze, gap)) : free;
    const cell = cellAt(isStart ? doors[0][0] : Math.max(...doors[doors.length - 1]), width);
    const choice = `and the outer wall has two gaps; the one at ${cell.join(":")} was chosen`;
    return { cell, how: "a gap in the outer wall", doubt: hasChoice ? doubt(choice) : undefined };
  }
  const index = isStart ? walls.indexOf(0) : walls.lastIndexOf(0);
  const how = `the ${isStart ? "first" : "last"} open cell`;
  // That cell is what people mean if it is a corner, or if the maze is closed and shows neither end.
  const isUsual =
    index === (isStart ? 0 : walls.length - 1) || (gaps.length === 0 && !maze.start && !maze.exit);
  return { cell: cellAt(index, width), how, doubt: isUsual ? undefined : doubt(`so ${how} was chosen`) };
}

/** The runs of open cells in the border: those at the top first, then at the left, the right and the bottom. */
function gapsOf(maze: MazeFile): number[][] {
  const { width, walls } = maze;
  const border = borderOf(maze);
  const firstWall = border.findIndex((i) => walls[i]);
  const runs: number[][] = [[]];
  for (const i of [...border.slice(firstWall), ...border.slice(0, firstWall)]) {
    if (walls[i]) runs.push([]);
    else runs[runs.length - 1].push(i);
  }
  const sideOf = (i: number) => (i < width ? 0 : i >= walls.length - width ? 3 : i % width === 0 ? 1 : 2);
  const gaps = runs.filter((run) => run.length > 0).map((run) => run.sort((a, b) => a - b));
  return gaps.sort(([a], [b]) => sideOf(a) - sideOf(b) || a - b);
}

/** Whether there is floor just behind a gap. If not, it is only a notch in the wall. */
function leadsIn({ width, height, walls }: MazeFile, gap: number[]): boolean {
  const inward = (place: number, size: number) => Math.min(Math.max(place, 1), size - 2);
  return gap.some((index) => {
    const [row, column] = cellAt(index, width);
    return !walls[inward(row, height) * width + inward(column, width)];
  });
}

function isInside({ width, height }: MazeFile, [row, column]: Cell): boolean {
  return row >= 0 && row < height && column >= 0 && column < width;
}

function checkEnd(maze: MazeFile, name: End, [row, column]: Cell): Cell {
  const end = `the ${name} (row ${row}, column ${column})`;
  if (!isInside(maze, [row, column])) {
    const extent = `rows 0 to ${maze.height - 1} and columns 0 to ${maze.width - 1}`;
    throw new InputError(`${end} is outside the maze, which has ${extent}`);
  }
  if (maze.walls[row * maze.width + column]) throw new InputError(`${end} is on a wall`);
  return [row, column];
}
