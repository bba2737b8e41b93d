// The tables of `maze compare` and `puzzle compare`, for the terminal and the report alike.
import { formatCount, percent } from "../../base/numbers.js";
import type { Column, Table, Tone } from "../../bench/tables/table.js";
import type { Round, Route, Trial } from "../../games/contest.js";
import type { MazeRound } from "../../games/maze/compare.js";
import type { BoardRound, Shuffles, ShuffleTrial } from "../../games/puzzle/compare.js";

/** A way to tell how long an answer is, such as by its steps. */
export interface Length<R extends Round<Route>> {
  heading: string;
  of(trial: R["trials"][number]): number | null;
  best(round: R): number | null;
  format(length: number): string;
}

const STEPS: Length<Round<Route>> = {
  heading: "steps",
  of: ({ work }) => work?.steps ?? null,
  best: ({ fewest }) => fewest,
  format: formatCount,
};

const DISTANCE: Length<MazeRound> = {
  heading: "distance",
  of: ({ work }) => work?.distance ?? null,
  best: ({ shortest }) => shortest,
  format: (length) => length.toLocaleString("en-US", { minimumFractionDigits: 1, maximumFractionDigits: 1 }),
};

export const MAZE_LENGTHS: Length<MazeRound>[] = [STEPS, DISTANCE];
export const BOARD_LENGTHS: Length<BoardRound>[] = [{ ...STEPS, heading: "moves" }];

interface Entry<R extends Round<Route>> {
  round: R;
  trial: R["trials"][number];
}

export function verdictOf({ mistake, work }: Trial<unknown>): { text: string; tone: Tone } {
  if (!mistake) return { text: "right", tone: "good" };
  return { text: work ? "wrong" : "no answer", tone: "bad" };
}

const SOLVER: Column<Trial<unknown>> = { heading: "solver", kind: "text", cell: ({ solver }) => solver };
const VERDICT: Column<Trial<unknown>> = {
  heading: "verdict",
  kind: "text",
  cell: (trial) => verdictOf(trial).text,
  tone: (trial) => verdictOf(trial).tone,
};
const COSTS: Column<Trial<unknown>>[] = [
  { heading: "cycles", cell: ({ work, cycles }) => (work ? cycles : null) },
  { heading: "RAM touched", cell: ({ work, ramTouched }) => (work ? ramTouched : null) },
  { heading: "stack", cell: ({ work, stackPeak }) => (work ? stackPeak : null) },
];

export function roundTable<R extends Round<Route>>(
  round: R,
  lengths: Length<R>[],
): Table<R["trials"][number]> {
  const columns = lengths.flatMap((length): Column<R["trials"][number]>[] => [
    {
      heading: length.heading,
      cell(trial) {
        const own = length.of(trial);
        return own === null ? trial.work && "none" : length.format(own);
      },
    },
    { heading: "extra", cell: (trial) => excess([{ round, trial }], length) },
  ]);
  return { rows: round.trials, columns: [SOLVER, VERDICT, ...columns, ...COSTS] };
}

/** A row for each solver, which holds its trials in all rounds. The figures are those of its right answers. */
export function summaryTable<R extends Round<Route>>(rounds: R[], lengths: Length<R>[]): Table<Entry<R>[]> {
  const rows = rounds[0].trials.map((_, nth) => rounds.map((round) => ({ round, trial: round.trials[nth] })));
  const right = (entries: Entry<R>[]) => entries.filter(({ trial }) => !trial.mistake);
  const most = (field: "ramTouched" | "stackPeak") => (entries: Entry<R>[]) =>
    right(entries).reduce<number | null>((most, { trial }) => Math.max(most ?? 0, trial[field]), null);
  const columns: Column<Entry<R>[]>[] = [
    { heading: "solver", kind: "text", cell: ([{ trial }]) => trial.solver },
    {
      heading: "right",
      cell: (entries) => `${formatCount(right(entries).length)} of ${formatCount(entries.length)}`,
      tone: (entries) => (right(entries).length === entries.length ? "good" : "bad"),
    },
    ...lengths.map((length) => ({
      heading: `extra ${length.heading}`,
      cell: (all: Entry<R>[]) => excess(all, length),
    })),
    { heading: "cycles vs fastest", cell: (entries) => slowdown(right(entries)) },
    { heading: "most RAM", cell: most("ramTouched") },
    { heading: "most stack", cell: most("stackPeak") },
  ];
  return { rows, columns };
}

/**
 * By how much the right answers, taken together, are longer than the best ones. Where the best is not known, the
 * shortest right answer stands in for it, so the true figure can only be higher.
 */
function excess<R extends Round<Route>>(entries: Entry<R>[], length: Length<R>): string | null {
  const rightLength = (trial: R["trials"][number]) => (trial.mistake ? null : length.of(trial));
  const answered = entries.filter(({ trial }) => rightLength(trial) !== null);
  if (answered.length === 0) return null;
  let [own, best] = [0, 0];
  for (const { round, trial } of answered) {
    own += rightLength(trial) ?? 0;
    best += length.best(round) ?? Math.min(...round.trials.flatMap((other) => rightLength(other) ?? []));
  }
  const atLeast = answered.some(({ round }) => length.best(round) === null) ? "≥ " : "";
  if (own <= best) return `${atLeast}0%`;
  return `${atLeast}+${best > 0 ? percent(own - best, best) : formatCount(own)}`;
}

/** The geometric mean, over the rounds, of a solver's cycles divided by the fewest that gave a right answer. */
function slowdown(entries: Entry<Round<Route>>[]): string | null {
  if (entries.length === 0) return null;
  let logs = 0;
  for (const { round, trial } of entries) {
    const fastest = Math.min(...round.trials.flatMap(({ mistake, cycles }) => (mistake ? [] : [cycles])));
    logs += Math.log(trial.cycles / fastest);
  }
  const times = Math.exp(logs / entries.length);
  return `${times < 100 ? times.toFixed(1) : formatCount(times)}x`;
}

export function shuffleTable({ uniform, trials }: Shuffles): Table<ShuffleTrial> {
  const mixing = ({ mistake, work }: ShuffleTrial) => (mistake ? null : work);
  const whole = mixing(uniform)?.meanDistance;
  const columns: Column<ShuffleTrial>[] = [
    { ...SOLVER, heading: "shuffle" },
    { heading: "moves", cell: ({ moves }) => moves },
    {
      ...VERDICT,
      heading: "boards",
      cell: (trial) => (trial.mistake ? verdictOf(trial).text : "all solvable"),
    },
    { heading: "mean distance", cell: (trial) => mixing(trial)?.meanDistance.toFixed(1) ?? null },
    {
      heading: "of uniform's",
      cell(trial) {
        const part = mixing(trial)?.meanDistance;
        return part === undefined || whole === undefined ? null : { part, whole };
      },
    },
    { heading: "different boards", cell: (trial) => mixing(trial)?.differentBoards ?? null },
    { heading: "cells the blank ends in", cell: (trial) => mixing(trial)?.blankCells ?? null },
    COSTS[0],
  ];
  return { rows: [uniform, ...trials], columns };
}
