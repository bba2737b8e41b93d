// A benchmark run, for people to read.
import { counted, formatCount } from "../../base/numbers.js";
import { printable } from "../../base/printable.js";
import { mapOf } from "../../bench/map.js";
import { JUDGES } from "../../bench/result.js";
import { runName, shownProfile } from "../../bench/run.js";
import { armTables } from "../../bench/tables/arm.js";
import { changeTables } from "../../bench/tables/changes.js";
import { blockTable, sizeTable } from "../../bench/tables/map.js";
import { measurementTable } from "../../bench/tables/measurements.js";
import { functionTable, lineTable } from "../../bench/tables/profile.js";
import { sweepName, sweepTable } from "../../bench/tables/sweep.js";
import { type Finding, type JudgedRun, limitsCall, type Verdict } from "../../bench/verdict.js";
import { note, print, printError, standardOutput, warn } from "../output.js";
import { paint, printTable } from "../table.js";
import type { ShotCommand } from "./shot-command.js";

/** The lists that were asked for. */
export interface Lists {
  functions?: boolean;
  lines?: boolean;
  map?: boolean;
}

const HOTTEST_FUNCTIONS = 6;
const CHANGES_SHOWN = 5;

export function printRun(run: JudgedRun, shot: ShotCommand, lists: Lists): void {
  const { machine, verdict } = run;
  const profile = shownProfile(run);
  printHeading(runName(run), run);
  printTable(measurementTable(run));
  const hottest = lists.functions ? undefined : HOTTEST_FUNCTIONS;
  if (lists.functions || !(lists.lines || lists.map)) printTable(functionTable(run, profile, hottest));
  if (lists.lines) printTable(lineTable(run, profile));
  if (lists.map) {
    const { ram, flash, code } = mapOf(machine, run.plan.found.debug());
    [blockTable(ram), sizeTable("Flash, by asset", flash), sizeTable("Code, by function", code)].forEach(
      printTable,
    );
  }
  if (run.arm) armTables(run, run.arm, hottest).forEach(printTable);
  if (verdict.comparison?.kind === "compared") {
    const tables = changeTables(verdict.comparison, CHANGES_SHOWN);
    if (tables.length === 0) print("  The same as the baseline.\n");
    tables.forEach(printTable);
  }
  for (const finding of verdict.findings) printFinding(finding);
  for (const line of worstFrameHint(run, shot)) print(`  ${line}`);
  print();
}

/** The table of a sweep, and what was found in its runs. A finding is given once if all the runs that ended share it. */
export function printSweep(runs: JudgedRun[]): void {
  printHeading(sweepName(runs[0]), runs[0]);
  printTable(sweepTable(runs));
  const ended = runs.filter(({ result }) => !result.fault);
  const having = ({ text }: Finding, among: JudgedRun[]): number =>
    among.filter(({ verdict }) => verdict.findings.some((finding) => finding.text === text)).length;
  const shared = (ended[0]?.verdict.findings ?? []).filter(
    (finding) => having(finding, ended) === ended.length && having(finding, runs) > 1,
  );
  for (const finding of shared) printFinding(finding);
  for (const { plan, verdict } of runs) {
    for (const finding of verdict.findings) {
      if (finding.tone === "good" || shared.some(({ text }) => text === finding.text)) continue;
      printFinding(finding, finding.isDetail ? "" : `n = ${plan.call?.args[0]}: `);
    }
  }
  print();
}

function printFinding(finding: Finding, label = ""): void {
  print(`  ${paint(finding.tone, label + findingLine(finding))}`);
}

function printHeading(name: string, { result, machine }: JudgedRun): void {
  const { frames, costModel, judge } = result;
  const facts = `${counted(frames, "frame")} at ${machine.options.clock} MHz, cost model ${costModel}, judged by ${JUDGES[judge]}`;
  print(`${standardOutput.paint("bold", printable(name))}  ${standardOutput.paint("dim", facts)}\n`);
}

/** The last word on all the runs. Beside JSON it goes to standard error, and only if something is amiss. */
export function printVerdict({ status, tone, headline, runs, warnings }: Verdict, besideJson: boolean): void {
  for (const warning of warnings) warn(warning);
  if (runs.length > 1 && !besideJson) print(paint(tone, `${headline}.`));
  else if (runs.length > 1 && (tone === "bad" || tone === "warn")) note(`${headline}.`);
  const skipped = runs.flatMap(({ verdict: { comparison } }) =>
    comparison && comparison.kind !== "compared" ? [`\n  ${printable(comparison.reason)}`] : [],
  );
  if (skipped.length === 0) return;
  const extent = skipped.length === runs.length ? "nothing was compared" : "not every run was compared";
  const message = `${extent}:${[...new Set(skipped)].join("")}`;
  if (status !== "stale-baseline") warn(message);
  else
    printError(`${message}\nRepeat the run that the baseline was saved from, or save a new one with --json.`);
}

/** How to see the worst frame of a run that has broken a limit. */
export function worstFrameHint({ judged, verdict }: JudgedRun, shot: ShotCommand): string[] {
  const { worstFrame, frameMax } = judged;
  if (verdict.overBudget.every(limitsCall) || worstFrame === null) return [];
  return [
    `The worst frame is ${worstFrame}, at ${formatCount(frameMax)} cycles. To see it:`,
    `  ${shot(worstFrame)}`,
  ];
}

export function findingLine({ text, isDetail }: Finding): string {
  return (isDetail ? "  " : "") + printable(text);
}
