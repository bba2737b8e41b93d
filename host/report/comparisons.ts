// A run beside its baseline, and beside the same run as ARM code.
import { armTables } from "../bench/tables/arm.js";
import { changeTables } from "../bench/tables/changes.js";
import type { JudgedRun } from "../bench/verdict.js";
import { type Content, html } from "./markup.js";
import { htmlTable } from "./table.js";

const ITEMS_SHOWN = 10;

export function baseline({ verdict: { comparison } }: JudgedRun): Content {
  if (comparison?.kind !== "compared") return null;
  return html`<section class="changes"><h3>Against the baseline</h3>
${comparison.changes.length === 0 && html`<p>No measurement has changed.</p>`}
${changeTables(comparison, ITEMS_SHOWN).map((table) => htmlTable(table))}</section>`;
}

export function armComparison(run: JudgedRun): Content {
  if (!run.arm) return null;
  return html`<section class="changes"><h3>As ARM code</h3>
${armTables(run, run.arm, ITEMS_SHOWN).map((table) => htmlTable(table))}
<p class="hint">Compiled by GCC and run on a simulated ARM920T. The speed of its memory is an assumption.</p></section>`;
}
