export const MAX_SIDE = 256;
/** Readers stop collecting rows and cells here: it is enough to tell that a maze is too large. */
export const TOO_MANY = MAX_SIDE + 1;

// The firmware numbers its choices in these orders.
export const SEARCHES = ["dfs", "bfs", "astar"] as const;
export const MOVES = ["8", "4", "8-strict"] as const;
export const GENERATORS = ["backtracker", "prim", "wilson"] as const;
/** What the firmware's grid holds for a cell. */
export const MARKS = { wall: 0, open: 1, done: 2, active: 3 } as const;

export type SearchAlgorithm = (typeof SEARCHES)[number];
export type Moves = (typeof MOVES)[number];
export type Generator = (typeof GENERATORS)[number];

export type Cell = [row: number, column: number];

export function isSameCell(a: Cell, b: Cell): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

/** A maze as a file gives it: the start and the exit are there only if it marks them. */
export interface MazeFile {
  width: number;
  height: number;
  /** Row by row: 1 for a wall, 0 for floor. */
  walls: Uint8Array;
  start?: Cell;
  exit?: Cell;
}

export type Maze = Required<MazeFile>;

/** A maze, with what the reader understood of its file and what it doubts. */
export interface Reading<T extends MazeFile = MazeFile> {
  maze: T;
  notes: string[];
  warnings: string[];
  /** Numbers that the file has beside the grid and its size. They often give the ends. */
  numbers?: number[];
}

/** Something that may have been read wrongly. */
export interface Doubt {
  problem: string;
  /** How to settle it on the command line. The window has controls instead. */
  remedy?: string;
}

export function formatDoubt({ problem, remedy }: Doubt): string {
  return remedy ? `${problem}; ${remedy}` : problem;
}

export const MEANINGS = ["wall", "floor", "start", "exit"] as const;
export type Meaning = (typeof MEANINGS)[number];

/** The characters that the user gave for each meaning, with --wall and its like. */
export type LegendFlags = Partial<Record<Meaning, string>>;

/** How `--png` draws, so that the reader knows its pictures again. Sizes are in pixels. */
export const PICTURE = {
  wall: 0x1c2438,
  /** A labelled picture has this colour behind the coordinates, above and to the left of its cells. */
  gutterColour: 0xf3f1ea,
  gutter: 28,
  labelledCell: 48,
};
