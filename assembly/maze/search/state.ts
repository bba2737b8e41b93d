import { reserve } from "handset-sim/sdk";

export const enum Algorithm {
  DFS,
  BFS,
  ASTAR,
}

export const enum Status {
  RUNNING,
  FOUND,
  NO_PATH,
  /** The frontier outgrew its RAM, so nothing is known about a path. */
  OUT_OF_MEMORY,
}

/** All that a search keeps between slices, beside the grid's marks and the workspace. */
@unmanaged
class Search {
  algorithm: Algorithm;
  status: Status;
  origin: i32;
  goal: i32;
  /** The cell that the search stands on. */
  cell: i32;
  /** How many cells it has stood on. */
  visited: i32;
}

export const search = reserve<Search>();
