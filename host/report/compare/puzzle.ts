// `puzzle compare --report`.
import { counted, formatCount } from "../../base/numbers.js";
import { printable } from "../../base/printable.js";
import type { Trial } from "../../games/contest.js";
import {
  type BoardRound,
  SHUFFLE_LENGTHS,
  SHUFFLED_BOARDS,
  type Shuffles,
  type ShuffleTrial,
  type Slides,
} from "../../games/puzzle/compare.js";
import type { Machine } from "../../machine/machine.js";
import type { Axis } from "../chart-scale.js";
import { lineChart, type Point } from "../line-chart.js";
import { type Content, html, type Markup } from "../markup.js";
import { growthCharts } from "./growth.js";
import { comparePage, inColour, problems, roundSections, scoreboard, trialTable } from "./page.js";
import { BOARD_LENGTHS, shuffleTable, verdictOf } from "./tables.js";

const MOVES_SHOWN = 80;

export function renderPuzzleReport(
  rounds: BoardRound[],
  shuffles: Shuffles | null,
  machine: Machine,
): string {
  return comparePage("Puzzle solvers compared", [counted(rounds.length, "board")], machine, [
    scoreboard(rounds, BOARD_LENGTHS),
    growthCharts(rounds, { label: "Moves in the shortest solution known" }, machine),
    problems([...rounds.flatMap(({ trials }) => trials), ...(shuffles?.trials ?? [])]),
    shuffles && shuffleSection(shuffles, rounds[0].trials),
    html`<h2>The solutions</h2>`,
    roundSections(rounds, BOARD_LENGTHS, solutions),
  ]);
}

/** A ROM that is among the `solvers` too keeps its colour. */
function shuffleSection(shuffles: Shuffles, solvers: Trial<unknown>[]): Markup {
  const names = [...new Set([...solvers, ...shuffles.trials].map(({ solver }) => solver))];
  const distance = { label: "Mean Manhattan distance from the goal" };
  const cycles = { label: "Cycles for a board", logarithmic: true };
  const colourOf = (trial: ShuffleTrial) => (trial === shuffles.uniform ? null : names.indexOf(trial.solver));
  return html`<h2>The shuffles</h2><div class="charts">
<section><h3>Mixing</h3>${shuffleChart(shuffles, names, distance, ({ work }) => work?.meanDistance ?? 0)}</section>
<section><h3>Time</h3>${shuffleChart(shuffles, names, cycles, (trial) => trial.cycles)}</section></div>
<section><h3>${SHUFFLED_BOARDS} boards from each</h3>${trialTable(shuffleTable(shuffles), colourOf)}</section>`;
}

function shuffleChart(
  { uniform, trials }: Shuffles,
  names: string[],
  y: Axis,
  heightOf: (trial: ShuffleTrial) => number,
): Markup {
  const pointOf = (trial: ShuffleTrial): Point => {
    const { solver, moves, input, mistake } = trial;
    const title = printable(`${solver}, ${input}: ${mistake?.sentence ?? formatCount(heightOf(trial))}`);
    return { x: moves ?? 0, y: heightOf(trial), failed: Boolean(mistake), title };
  };
  const series = names.map((name) => ({
    name: printable(name),
    points: trials.filter(({ solver }) => solver === name).map(pointOf),
  }));
  const ticks = SHUFFLE_LENGTHS.map((value) => ({ value, label: formatCount(value) }));
  const x = { label: "Moves asked for", logarithmic: true, ticks };
  return lineChart({ x, y, series, limits: [{ value: heightOf(uniform), label: "the uniform shuffle" }] });
}

function solutions({ board, goal, trials }: BoardRound): Markup {
  const tiles = board.tiles.map((tile, cell) =>
    tile === 0 ? html`<i></i>` : html`<b${tile === goal.tiles[cell] && html` class="home"`}>${tile}</b>`,
  );
  const lists = trials.map(
    (trial, nth) =>
      html`<dt ${inColour(nth)}>${printable(trial.solver)}</dt><dd ${inColour(nth)}>${slides(trial)}</dd>`,
  );
  return html`<div class="solutions"><div class="board" style="--columns:${board.width}">${tiles}</div><dl>${lists}</dl></div>`;
}

/** The tiles that slide, up to the first wrong move. */
function slides(trial: Trial<Slides>): Content {
  const { text, tone } = verdictOf(trial);
  const moves = trial.work?.moves ?? [];
  const wrongStep = trial.mistake?.step ?? null;
  const shown = moves.slice(0, Math.min(MOVES_SHOWN, wrongStep ?? moves.length));
  return [
    shown.map((tile, made) => html`<i${made + 1 === wrongStep && html` class="flaw"`}>${tile}</i>`),
    moves.length > shown.length && html`<span>and ${formatCount(moves.length - shown.length)} more</span>`,
    trial.mistake && html`<span class="${tone}">${text}</span>`,
  ];
}
