// The parts that the reports of `maze compare` and `puzzle compare` have in common.
import { printable } from "../../base/printable.js";
import { capitalised, layOut, type Table } from "../../bench/tables/table.js";
import type { Round, Route, Trial } from "../../games/contest.js";
import type { Machine } from "../../machine/machine.js";
import { reportDocument } from "../document.js";
import { seriesColour } from "../line-chart.js";
import { type Content, html, type Markup } from "../markup.js";
import { htmlTable } from "../table.js";
import { type Length, roundTable, summaryTable } from "./tables.js";

const MOST_PROBLEMS = 20;
const MOST_PICTURES = 12;

export function comparePage(title: string, facts: string[], { options }: Machine, parts: Content[]): string {
  const all = [...facts, `${options.clock} MHz`, `cost model ${options.costModel}`];
  const body = html`<main class="compare"><h1>${title}</h1><p class="facts">${all.join(" · ")}</p>
${parts}
<footer>Measured by handset-sim. Cycles are those of the search alone, without loading the input or reading out the
answer. They come from a cost model: they repeat exactly, and are an estimate of an ARM9's. RAM touched is the bytes
written since power-on, the input's included. Extra is how much longer an answer is than the shortest. A cross on a chart
is a wrong answer, or none. The cards count only right answers, and compare cycles by their geometric mean.</footer></main>`;
  return reportDocument(title, ["report.css", "compare.css"], body);
}

/** Gives an element, and all in it, the colour of the `nth` solver. */
export function inColour(nth: number): Markup {
  return html`style="--solver:${seriesColour(nth)}"`;
}

/** The summary table, as a card for each solver. */
export function scoreboard<R extends Round<Route>>(rounds: R[], lengths: Length<R>[]): Markup {
  const { columns, shown } = layOut(summaryTable(rounds, lengths));
  const cards = shown.map(({ cells: [name, right, ...figures] }, nth) => {
    const items = figures.map(
      ({ text }, i) =>
        html`<div><dt>${capitalised(columns[i + 2].heading)}</dt><dd>${text || "–"}</dd></div>`,
    );
    return html`<section ${inColour(nth)}><h3>${name.text}</h3>
<p class="badge ${right.tone}">${right.text} right</p><dl>${items}</dl></section>`;
  });
  return html`<div class="scores">${cards}</div>`;
}

export function problems(trials: Trial<unknown>[]): Content {
  const items = trials.flatMap(({ solver, input, mistake }) =>
    mistake
      ? html`<li><b>${printable(solver)}</b> on ${printable(input)}: ${printable(mistake.sentence)}</li>`
      : [],
  );
  const rest = items.length - MOST_PROBLEMS;
  return (
    items.length > 0 &&
    html`<section class="problems"><h3 class="bad">What went wrong</h3>
<ul>${items.slice(0, MOST_PROBLEMS)}${rest > 0 && html`<li>and ${rest} more, which --json lists</li>`}</ul></section>`
  );
}

/** Each round's table, under a picture of its answers. If there are many, those with a mistake have the pictures. */
export function roundSections<R extends Round<Route>>(
  rounds: R[],
  lengths: Length<R>[],
  picture: (round: R, index: number) => Markup,
): Markup[] {
  const isFlawed = ({ trials }: R) => Number(trials.some(({ mistake }) => mistake));
  const pictured = new Set(rounds.toSorted((a, b) => isFlawed(b) - isFlawed(a)).slice(0, MOST_PICTURES));
  return rounds.map(
    (round, index) => html`<section><h3>${printable(round.input)}</h3>
${pictured.has(round) && picture(round, index)}${trialTable(roundTable(round, lengths), (_, nth) => nth)}</section>`,
  );
}

/** A table whose rows begin with a swatch. `colourOf` gives the number of the row's solver. */
export function trialTable<Row>(
  table: Table<Row>,
  colourOf: (row: Row, index: number) => number | null,
): Content {
  return htmlTable(table, {
    lead(row, name) {
      const nth = colourOf(row, table.rows.indexOf(row));
      return html`<i class="dot" ${nth !== null && inColour(nth)}></i>${name}`;
    },
  });
}
