// The maze game's generator after Prim, with braiding.
import { beginMaze, Generator, runGenerator } from "../../../../assembly/maze/generate/generate";
import { Moves } from "../../../../assembly/maze/rules/grid";

export function run(): i32 {
  beginMaze(Generator.PRIM, 63, 63, Moves.EIGHT_STRICT, 20, 5);
  let slices = 0;
  while (!runGenerator(50)) slices++;
  return slices;
}
