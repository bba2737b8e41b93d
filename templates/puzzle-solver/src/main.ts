// A ROM may have a solver, a shuffle, or both.
export { boardTile, nextMove, puzzleSolverV1, tick } from "handset-sim/sdk/puzzle-solver";
export { shuffle } from "./shuffle";
export { solve } from "./solve";
