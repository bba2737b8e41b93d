// `bench --report`: one HTML file that needs nothing else. The same runs give the same bytes.

import { counted } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { JUDGES } from "../bench/result.js";
import { runName } from "../bench/run.js";
import { overviewTable } from "../bench/tables/measurements.js";
import { sweepName, sweepTable } from "../bench/tables/sweep.js";
import type { JudgedRun, Verdict } from "../bench/verdict.js";
import { armComparison, baseline } from "./comparisons.js";
import { bundled, reportDocument } from "./document.js";
import { frameChart, screens } from "./frames.js";
import { type Content, html, jsonScript, type Markup } from "./markup.js";
import { profiles } from "./profile.js";
import { ramMap } from "./ram.js";
import { romSplit } from "./rom.js";
import { SourceFiles } from "./source-files.js";
import { sweepCharts } from "./sweep.js";
import { htmlTable } from "./table.js";
import { badge, findings, gauges } from "./verdict.js";

export function renderReport(verdict: Verdict): string {
  const { runs, gravest } = verdict;
  const roms = printable([...new Set(runs.map(({ result }) => result.rom))].join(" and "));
  const files = new SourceFiles();
  const parts = runs.map((run, i) => runPart(run, i, run === gravest, files));
  const body = html`<main><h1>Benchmark report</h1>
${verdict.warnings.map((text) => html`<p class="findings warn">${printable(text)}</p>`)}
${(runs.length > 1 || gravest.plan.isSweep === true) && overview(verdict)}
${parts}
<footer>Measured by handset-sim. Cycles come from a cost model: they repeat exactly, and are an estimate of an
ARM9's. Charts use uPlot (MIT licence), d3-flame-graph (Apache 2.0) and D3 (ISC).</footer></main>
<div id="sources" hidden>${jsonScript(files.list)}</div>
<script>${bundled("report.js")}</script>`;
  return reportDocument(`${roms}: benchmark report`, ["report.css"], body);
}

function overview({ runs, tone, headline }: Verdict): Markup {
  const lead = (run: JudgedRun, name: Content): Markup =>
    html`<a href="#run-${runs.indexOf(run) + 1}">${name}</a>`;
  const body = runs[0].plan.isSweep
    ? html`<section class="sweep"><h3>${printable(sweepName(runs[0]))}</h3>${sweepCharts(runs)}${htmlTable(sweepTable(runs), { lead })}</section>`
    : html`<section class="runs">${htmlTable(overviewTable(runs), { lead })}</section>`;
  return html`<nav class="overview"><h2 class="${tone}">${headline}</h2>${body}</nav>`;
}

function runPart(run: JudgedRun, index: number, shownFirst: boolean, files: SourceFiles): Markup {
  const { clock, seed, costModel } = run.machine.options;
  const { frames, judge, arm } = run.result;
  const facts = [
    counted(frames, "frame"),
    counted(run.judged.overruns, "overrun"),
    `${clock} MHz`,
    `cost model ${costModel}`,
    `seed ${seed}`,
    `judged by ${JUDGES[judge]}${judge === "arm" ? ` (${arm?.compiler})` : ""}`,
  ];
  return html`<article class="run${shownFirst && " first"}" id="run-${index + 1}">
<header><h2>${printable(runName(run))}</h2>${badge(run)}<p class="hint">${facts.join(" · ")}</p></header>
${[findings, gauges, baseline, frameChart, armComparison, screens, profiles, ramMap, romSplit].map((part) => part(run, files))}
</article>`;
}
