// The `--goal` flag: the name of a goal, or the solved board.
import { existsSync } from "node:fs";
import { Option } from "commander";
import { InputError, withErrorPrefix } from "../../base/errors.js";
import { quote } from "../../base/printable.js";
import { GOALS, type Goal, type Size, sizeName } from "../../games/puzzle/board.js";
import { parseBoard } from "../../games/puzzle/read.js";
import { readBoardInput } from "./input.js";

/** Flags as they are typed, before `readGoal`. */
export type WithGoalText<Flags> = Omit<Flags, "goal"> & { goal: string };

export function anyGoalOption(): Option {
  return new Option("--goal <goal>", `${GOALS.join(", ")}, or the solved board`).default("last");
}

/** Reads a goal that must fit `boards`. `size` is that of `--size`. */
export function readGoal(text: string, size: Size | undefined, boards: Size[] = []): Goal {
  const named = GOALS.find((name) => name === text);
  if (named) return named;
  if (!/\d/.test(text) && !existsSync(text)) {
    throw new InputError(
      `--goal is ${GOALS.join(", ")}, or a board such as "1 2 3/8 0 4/7 6 5", not ${quote(text)}`,
    );
  }
  const isPlainList = /^[\d_ ,]+$/.test(text);
  const flags = { size: size ?? (isPlainList ? boards[0] : undefined), goal: "last" } as const;
  const goal = withErrorPrefix("--goal", () => readBoardInput([text], flags, parseBoard));
  const misfit = boards.find((board) => sizeName(board) !== sizeName(goal));
  if (misfit) throw new InputError(`the goal is ${sizeName(goal)}, but a board is ${sizeName(misfit)}`);
  return goal;
}

/** The size of the boards to deal: that of a goal that is a board, or else that of `--size`. */
export function sizeFor(goal: Goal, size: Size = { width: 4, height: 4 }): Size {
  return typeof goal === "string" ? size : goal;
}
