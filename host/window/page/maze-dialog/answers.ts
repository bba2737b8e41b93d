import { attempt } from "../../../base/errors.js";
import type { MazeDraft } from "../../../games/maze/draft.js";
import { chooseEnds, type Ends } from "../../../games/maze/ends.js";
import { type Cell, isSameCell, type MazeFile, type Meaning } from "../../../games/maze/maze.js";
import { applyLegend, type Legend } from "../../../games/maze/symbol-grid.js";

export type End = "start" | "exit";

/** An end that is given here overrules its mark. */
interface Answers extends Partial<Record<End, Cell>> {
  legend: Legend;
}

interface Outcome {
  maze: MazeFile;
  /** Null if `refusal` says why there are none. */
  ends: Ends | null;
  /** Why this maze cannot be played. */
  refusal: string | null;
}

export function firstAnswers({ legend, ends: [start, exit] }: MazeDraft): Answers {
  return { legend: new Map(legend), start, exit };
}

/** Only one symbol marks each end, so the one that did becomes floor. */
export function withMeaning(answers: Answers, symbol: string, meaning: Meaning): Answers {
  const legend = new Map(answers.legend);
  if (meaning === "wall" || meaning === "floor") return { ...answers, legend: legend.set(symbol, meaning) };
  for (const [other, old] of legend) if (old === meaning) legend.set(other, "floor");
  return { ...answers, legend: legend.set(symbol, meaning), [meaning]: undefined };
}

export function outcomeOf(draft: MazeDraft, { legend, start, exit }: Answers): Outcome {
  const maze = applyLegend(draft, legend);
  const chosen = attempt(() => chooseEnds(maze, start, exit));
  if ("problem" in chosen) return { maze, ends: null, refusal: chosen.problem };
  const ends = chosen.value;
  const refusal = isSameCell(ends.start, ends.exit) ? "the start and the exit are the same cell" : null;
  return { maze, ends, refusal };
}
