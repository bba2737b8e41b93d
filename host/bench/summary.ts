// `bench --summary`: the verdict and what changed, as Markdown for a pull request or a CI job's page.
import { describeJudge } from "./result.js";
import { runName } from "./run.js";
import { changeTables } from "./tables/changes.js";
import { markdownTable, markdownText } from "./tables/markdown.js";
import { overviewTable } from "./tables/measurements.js";
import { sweepTable } from "./tables/sweep.js";
import type { JudgedRun, Verdict } from "./verdict.js";

const CHANGES_SHOWN = 10;

export function formatSummary({ headline, runs, warnings }: Verdict): string {
  const table = markdownTable(runs[0].plan.isSweep ? sweepTable(runs) : overviewTable(runs));
  const judges = [...new Set(runs.map(({ result }) => describeJudge(result)))].join(" and by ");
  const remarks = [`Cycles were judged by ${judges}.`, ...warnings].map(markdownText);
  return `${[`## ${headline}`, table, ...remarks, ...runs.flatMap(details)].join("\n\n")}\n`;
}

/** A run that passed and did not change needs no more than its row. */
function details(run: JudgedRun): string[] {
  const { result } = run;
  const { findings, comparison } = run.verdict;
  const tables = comparison?.kind === "compared" ? changeTables(comparison, CHANGES_SHOWN) : [];
  if (findings.every(({ tone }) => tone === "good") && tables.length === 0) return [];
  const list = findings.map(({ text, isDetail }) => `${isDetail ? "  " : ""}- ${markdownText(text)}`);
  if (result.fault) list.splice(1, 0, `  - ${markdownText(`${result.fault.kind}: ${result.fault.message}`)}`);
  return [`### ${markdownText(runName(run))}`, list.join("\n"), ...tables.map(markdownTable)];
}
