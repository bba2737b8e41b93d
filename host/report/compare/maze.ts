// `maze compare --report`.
import { counted, formatCount } from "../../base/numbers.js";
import { printable } from "../../base/printable.js";
import type { Trial } from "../../games/contest.js";
import type { MazeRound, Path } from "../../games/maze/compare.js";
import type { Cell, Maze, Moves } from "../../games/maze/maze.js";
import type { Machine } from "../../machine/machine.js";
import { html, type Markup } from "../markup.js";
import { growthCharts } from "./growth.js";
import { comparePage, inColour, problems, roundSections, scoreboard } from "./page.js";
import { MAZE_LENGTHS } from "./tables.js";

export function renderMazeReport(rounds: MazeRound[], moves: Moves, machine: Machine): string {
  const ticks = rounds
    .map(({ size, maze }) => ({ value: size, label: `${maze.width}×${maze.height}` }))
    .sort((a, b) => a.value - b.value);
  return comparePage("Maze solvers compared", [counted(rounds.length, "maze"), `moves ${moves}`], machine, [
    scoreboard(rounds, MAZE_LENGTHS),
    growthCharts(rounds, { label: "Size of the maze", logarithmic: true, ticks }, machine),
    problems(rounds.flatMap(({ trials }) => trials)),
    html`<h2>The paths</h2>`,
    roundSections(rounds, MAZE_LENGTHS, sideBySide),
  ]);
}

/** The walls are in the page once, and each solver's picture refers to them. */
function sideBySide({ maze, trials }: MazeRound, index: number): Markup {
  const { width, height } = maze;
  const id = `maze-${index}`;
  const figures = trials.map(
    (trial, nth) => html`<figure ${inColour(nth)}>
<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="The path of ${printable(trial.solver)}"
${!trial.work && html`class="unanswered"`}><use href="#${id}"/>${drawPath(trial, maze)}</svg>
<figcaption><b>${printable(trial.solver)}</b> ${caption(trial)}</figcaption></figure>`,
  );
  return html`<svg class="definitions"><defs><path id="${id}" d="${wallStrokes(maze)}"/></defs></svg>
<div class="paths">${figures}</div>`;
}

/** A stroke along each run of walls in a row. */
function wallStrokes({ width, height, walls }: Maze): string {
  let strokes = "";
  for (let row = 0; row < height; row++) {
    const cells = walls.subarray(row * width, (row + 1) * width).join("");
    strokes += `M0 ${row}.5`;
    for (const [run] of cells.matchAll(/0+|1+/g))
      strokes += run[0] === "1" ? `h${run.length}` : `m${run.length} 0`;
  }
  return strokes;
}

/** From the wrong step on, the path is red and dotted, and a ring marks that step. */
function drawPath({ work, mistake }: Trial<Path>, { width, height, start, exit }: Maze): Markup {
  const cells = work?.cells ?? [];
  const wrongStep = mistake?.step ?? cells.length;
  const side = Math.max(width, height);
  const thickness = Math.max(Math.min(0.36, side / 40), side / 110);
  const points = (part: Cell[]) => part.map(([row, column]) => `${column},${row}`).join(" ");
  const circle = ([row, column]: Cell, kind: string, radius: number) =>
    html`<circle class="${kind}" cx="${column}" cy="${row}" r="${radius.toFixed(2)}"/>`;
  const endRadius = Math.max(1.2 * thickness, side / 50);
  const flaw =
    wrongStep < cells.length &&
    html`<polyline class="astray" stroke-dasharray="0 ${(1.8 * thickness).toFixed(2)}"
points="${points(cells.slice(Math.max(0, wrongStep - 1)))}"/>${circle(cells[wrongStep], "flaw", 2.2 * endRadius)}`;
  return html`<g transform="translate(.5 .5)" stroke-width="${thickness.toFixed(2)}">
<polyline points="${points(cells.slice(0, wrongStep))}"/>${circle(start, "start", endRadius)}${circle(exit, "exit", endRadius)}${flaw}</g>`;
}

function caption(trial: Trial<Path>): Markup {
  const steps = trial.work?.steps ?? null;
  if (trial.mistake)
    return html`<span class="bad">${trial.work ? trial.mistake.sentence : "no answer"}</span>`;
  return html`<span>${steps === null ? "no path" : counted(steps, "step")}, ${formatCount(trial.cycles)} cycles</span>`;
}
