// Unit tests build this file in place of main.ts, so what it exports stays out of the shipped ROM.
import { reserve } from "handset-sim/sdk";
import { Game, Outcome } from "./game";

const game = reserve<Game>();

export function step(direction: i32): Outcome {
  return game.step(direction);
}
