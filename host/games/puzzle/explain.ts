import { counted } from "../../base/numbers.js";
import { boardName, type Goal, type NamedGoal, type Size } from "./board.js";
import type { Inversion, PuzzleSolution, Solvability } from "./firmware.js";

const GOAL_NAMES: Record<NamedGoal, string> = {
  last: "the blank-last goal",
  first: "the blank-first goal",
  spiral: "the spiral goal",
};

/** The parity argument and what follows from it, in a line. */
export function explainVerdict(verdict: Solvability, { width }: Size, goal: Goal): string {
  const { solvable, inversions, blankRows, otherGoals } = verdict;
  const parity = solvable ? "even" : "odd";
  const reason =
    width % 2 === 1
      ? `${counted(inversions, "inversion")}, which is ${parity}; on a board of odd width no move changes that`
      : `${counted(inversions, "inversion")} + ${counted(blankRows, "row")} between the blank and its goal = ` +
        `${inversions + blankRows}, which is ${parity}; no move changes that`;
  const answer = solvable
    ? `Solvable: ${reason}. It can reach ${describeGoal(goal)}.`
    : `Unsolvable: ${reason}. It cannot reach ${describeGoal(goal)}.`;
  if (otherGoals.length === 0) return answer;
  const others = otherGoals.map((other) => `${GOAL_NAMES[other]} (--goal ${other})`).join(" and ");
  return `${answer} It can ${solvable ? "also " : ""}reach ${others}.`;
}

function describeGoal(goal: Goal): string {
  return typeof goal === "string" ? GOAL_NAMES[goal] : `the goal ${boardName(goal)}`;
}

/** A line for each tile that stands before tiles that it should follow. */
export function explainInversions(inversions: Inversion[]): string[] {
  if (inversions.length === 0) return ["Read row by row, the tiles are in the same order as in the goal."];
  const followers = new Map<number, number[]>();
  for (const [earlier, later] of inversions)
    followers.set(earlier, [...(followers.get(earlier) ?? []), later]);
  const digits = String(Math.max(...followers.keys())).length;
  return [
    "Read row by row, these tiles stand before tiles that come earlier in the goal:",
    ...[...followers].map(
      ([tile, later]) =>
        `  ${String(tile).padStart(digits)} before ${later.join(" ")} (${counted(later.length, "inversion")})`,
    ),
  ];
}

export function describeSolution({ moves, optimal, bound }: Omit<PuzzleSolution, "nodes">): string {
  if (moves.length === 0) return "0 moves: already solved";
  const quality = optimal
    ? "optimal"
    : bound > 0
      ? `not optimal; at least ${bound} are needed`
      : "not optimal";
  return `${counted(moves.length, "move")} (${quality}): ${moves.join(" ")}`;
}
