// The maze game's generator after Wilson: loop-erased random walks.
import { beginMaze, Generator, runGenerator } from "../../../../assembly/maze/generate/generate";
import { Moves } from "../../../../assembly/maze/rules/grid";

export function run(): i32 {
  beginMaze(Generator.WILSON, 47, 47, Moves.EIGHT_STRICT, 0, 9);
  let slices = 0;
  while (!runGenerator(50)) slices++;
  return slices;
}
