// A picture of a maze: dark walls and light floor, with perhaps a green start and a red exit.
import { InputError } from "../../../base/errors.js";
import type { Picture } from "../../../base/picture.js";
import { COLOURS } from "../draw.js";
import { hasOuterWall } from "../ends.js";
import { interpret } from "../interpret.js";
import { type Doubt, MAX_SIDE, type Reading } from "../maze.js";
import { cellAt, type Legend, type SymbolGrid } from "../symbol-grid.js";
import { commonestRuns, FLOOR, type Grid, sample, WALL } from "./picture-edges.js";
import { gridOf, labelledGrid } from "./picture-grid.js";

// A pixel's tone is its brightness from 0 to 253, or one of the two marks.
const WHITE = 253;
const GREEN = 254;
const RED = 255;
/** Tones closer than this are one colour with noise. */
const LEAST_CONTRAST = 48;
/** How `--png` colours the floor. In a maze with no walls, the darkest of these would pass for wall. */
const OUR_FLOORS = [COLOURS.explored, COLOURS.frontier, COLOURS.path];
/** A picture with more tones than this was smoothed, or saved as a JPEG. */
const MOST_FLAT_TONES = 8;
/** If walls and passages are mostly this many cells wide, the true cells may not have been found. */
const DOUBTFUL_WIDTH = 4;
/** A second ink with no more than this share of the dark pixels is noise, or a small mark. */
const STRAY_INK_SHARE = 0.03;
/** The walls of a maze take up less of it than this. A picture that is lighter is an open field. */
const MOST_WALL_SHARE = 0.62;
const WHAT_IS_NEEDED = "a picture of a maze has dark walls that lie on an even grid";

const SYMBOLS: Record<number, string> = { [WALL]: "dark", [FLOOR]: "light", [GREEN]: "green", [RED]: "red" };
export const PICTURE_LEGEND: Legend = new Map([
  ["dark", "wall"],
  ["light", "floor"],
  ["green", "start"],
  ["red", "exit"],
]);

export function readPicture(picture: Picture): Reading {
  return interpret(pictureGrid(picture), PICTURE_LEGEND);
}

export function pictureGrid(picture: Picture): SymbolGrid {
  const labelled = labelledGrid(picture);
  const { grid, cells, doubts } = labelled ? labelledCells(picture, labelled) : drawnCells(picture);
  const [width, height] = [grid.xs.length, grid.ys.length];
  // Many cells of one strong colour, and nothing darker: the walls are drawn in it.
  const ink = cells.includes(WALL) ? WALL : repeatedMark(cells);
  const symbols = Array.from(cells, (cell) => SYMBOLS[cell === ink ? WALL : cell]);
  return {
    kind: "picture",
    width,
    height,
    symbols,
    notes: [grid.note, "dark is wall"],
    doubts,
    numbers: [],
    errorAt(index, problem) {
      const [row, column] = cellAt(index, width);
      return new InputError(`the ${symbols[index]} cell at row ${row}, column ${column} is ${problem}`);
    },
  };
}

interface Cells {
  grid: Grid;
  /** Row by row: WALL, FLOOR or a mark. */
  cells: Uint8Array;
  doubts: Doubt[];
}

/** The labels have tones of their own, so only the cells' tones are compared. */
function labelledCells(picture: Picture, grid: Grid): Cells {
  checkSize(grid);
  const tones = sample(grid, tonesOf(picture), picture.width);
  return { grid, cells: separateWalls(tones, greysOf(tones)), doubts: [] };
}

function drawnCells(picture: Picture): Cells {
  const tones = tonesOf(picture);
  const greys = greysOf(tones);
  const pixels = separateWalls(tones, greys);
  const grid = gridOf(pixels, picture, greys.toneCount > MOST_FLAT_TONES);
  // Smoothing may turn a thin wall grey throughout, but not the middle of a block.
  for (const y of grid.isThin ? [] : grid.ys) {
    const x = grid.xs.find(
      (x) => tones[y * picture.width + x] > greys.from && tones[y * picture.width + x] < greys.to,
    );
    if (x === undefined) continue;
    throw new InputError(
      `the pixel at x ${x}, y ${y} is neither dark (wall) nor light (floor); ${WHAT_IS_NEEDED}`,
    );
  }
  checkSize(grid);
  const cells = sample(grid, pixels, picture.width);
  const doubts = [doubtInks(picture, pixels), doubtOuterWall(cells, grid), doubtCells(cells, grid.xs.length)];
  return { grid, cells, doubts: doubts.flat() };
}

function repeatedMark(cells: Uint8Array): number | undefined {
  return [GREEN, RED].find((mark) => cells.indexOf(mark) < cells.lastIndexOf(mark));
}

function checkSize({ xs, ys, note }: Grid): void {
  if (xs.length <= MAX_SIDE && ys.length <= MAX_SIDE) return;
  const limit = `a maze is at most ${MAX_SIDE}x${MAX_SIDE}, and its walls lie on an even grid`;
  throw new InputError(`the picture has ${xs.length}x${ys.length} cells (${note}); ${limit}`);
}

/** A maze is often published with its solution drawn in, in a strong colour that is dark enough to pass for wall. */
function doubtInks({ data }: Picture, pixels: Uint8Array): Doubt[] {
  let [black, coloured] = [0, 0];
  for (let i = pixels.indexOf(WALL); i >= 0; i = pixels.indexOf(WALL, i + 1)) {
    const [red, green, blue] = [data[i * 4], data[i * 4 + 1], data[i * 4 + 2]];
    const strength = Math.max(red, green, blue) - Math.min(red, green, blue);
    if (strength < LEAST_CONTRAST) black++;
    else if (strength > WHITE / 2) coloured++;
  }
  if (Math.min(black, coloured) <= (black + coloured) * STRAY_INK_SHARE) return [];
  return [{ problem: "both black and a colour were read as wall; if the colour is a path, paint it out" }];
}

function doubtOuterWall(cells: Uint8Array, { xs, ys, isThin }: Grid): Doubt[] {
  const isRingedBy = (kind: number) =>
    hasOuterWall({ width: xs.length, height: ys.length, walls: cells.map((cell) => Number(cell === kind)) });
  if (isThin && !isRingedBy(WALL))
    return [
      { problem: "the picture has no outer wall, so the cells along its sides may have been left out" },
    ];
  const light = cells.filter((cell) => cell === FLOOR).length;
  if (!isRingedBy(FLOOR) || light > cells.length * MOST_WALL_SHARE) return [];
  const problem = "dark was read as wall, but the edges suggest that it is floor";
  return [{ problem, remedy: "if so, invert the picture's colours" }];
}

function doubtCells(cells: Uint8Array, width: number): Doubt[] {
  const { passage } = commonestRuns(cells, width);
  if (passage < DOUBTFUL_WIDTH || cells.length < (8 * passage) ** 2) return [];
  return [{ problem: `most passages are ${passage} cells wide, so the picture's true cells may be larger` }];
}

function tonesOf({ width, height, data }: Picture): Uint8Array {
  const tones = new Uint8Array(width * height);
  for (let i = 0; i < tones.length; i++) {
    // What is transparent shows white paper.
    const opacity = data[i * 4 + 3] / 255;
    const red = 255 - (255 - data[i * 4]) * opacity;
    const green = 255 - (255 - data[i * 4 + 1]) * opacity;
    const blue = 255 - (255 - data[i * 4 + 2]) * opacity;
    if (OUR_FLOORS.includes((red << 16) | (green << 8) | blue)) tones[i] = WHITE;
    else if (red > 120 && red > 2 * Math.max(green, blue)) tones[i] = RED;
    else if (green > 120 && green > 2 * Math.max(red, blue)) tones[i] = GREEN;
    else tones[i] = Math.min(WHITE, 0.299 * red + 0.587 * green + 0.114 * blue);
  }
  return tones;
}

/** The tones between `from` and `to` are too near the middle to be clearly wall or floor. */
interface Greys {
  from: number;
  to: number;
  /** How many tones the whole picture has. */
  toneCount: number;
}

function greysOf(tones: Uint8Array): Greys {
  const isUsed = new Uint8Array(256);
  for (let i = 0; i < tones.length; i++) isUsed[tones[i]] = 1;
  const used = [...isUsed.keys()].filter((tone) => isUsed[tone] && tone <= WHITE);
  const [darkest = WHITE, lightest = 0] = [used[0], used.at(-1)];
  const contrast = lightest - darkest;
  const toneCount = used.length;
  if (contrast >= LEAST_CONTRAST)
    return { from: darkest + contrast * 0.4, to: darkest + contrast * 0.6, toneCount };
  const limit = lightest > WHITE / 2 ? 0 : WHITE;
  return { from: limit, to: limit, toneCount };
}

/** Turns each brightness into WALL or FLOOR. Grey is wall, since smoothing makes a thin line paler. */
function separateWalls(tones: Uint8Array, greys: Greys): Uint8Array {
  return tones.map((tone) => (tone > WHITE ? tone : tone < greys.to ? WALL : FLOOR));
}
