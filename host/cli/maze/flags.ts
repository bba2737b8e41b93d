import type { Cell, Generator, LegendFlags, Moves, SearchAlgorithm } from "../../games/maze/maze.js";
import type { MachineFlags } from "../options.js";
import type { CompareFlags } from "../solver-roms.js";

export interface RouteFlags extends LegendFlags {
  moves?: Moves;
  from?: Cell;
  to?: Cell;
}

export interface SolveFlags extends RouteFlags, MachineFlags {
  rom?: string;
  algorithm?: SearchAlgorithm | "all";
  trace?: boolean;
  gif?: string;
  scenarios?: string;
  png?: string;
  json?: boolean;
}

export interface MazeCompareFlags extends RouteFlags, CompareFlags {
  sizes?: number[];
}

export interface GenerateFlags {
  size?: [width: number, height: number];
  algorithm: Generator;
  braid: number;
  seed?: number;
}
