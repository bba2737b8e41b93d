// A benchmark run, for people to read.

import { counted, formatCount } from "../../base/numbers.js";
import { printable } from "../../base/printable.js";
import { mapOf } from "../../bench/map.js";
import { runName } from "../../bench/run.js";
import { armTables } from "../../bench/tables/arm.js";
import { changeTables } from "../../bench/tables/changes.js";
import { blockTable, sizeTable } from "../../bench/tables/map.js";
import { measurementTable } from "../../bench/tables/measurements.js";
import { functionTable, lineTable } from "../../bench/tables/profile.js";
import type { Finding, JudgedRun, Verdict } from "../../bench/verdict.js";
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
  const { result, machine, profile, verdict } = run;
  const name = printable(runName(result));
  const facts = `${counted(result.frames, "frame")} at ${machine.options.clock} MHz, cost model ${result.costModel}`;
  print(`${standardOutput.paint("bold", name)}  ${standardOutput.paint("dim", facts)}\n`);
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
  for (const finding of verdict.findings) print(`  ${paint(finding.tone, findingLine(finding))}`);
  for (const line of worstFrameHint(run, shot)) print(`  ${line}`);
  print();
}

/** The last word on all the runs. Beside JSON it goes to standard error, and only if something is amiss. */
export function printVerdict({ status, tone, headline, runs }: Verdict, besideJson: boolean): void {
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
export function worstFrameHint({ result, verdict }: JudgedRun, shot: ShotCommand): string[] {
  const { worstFrame, cycles } = result;
  if (verdict.overBudget.length === 0 || worstFrame === null) return [];
  return [
    `The worst frame is ${worstFrame}, at ${formatCount(cycles.frameMax)} cycles. To see it:`,
    `  ${shot(worstFrame)}`,
  ];
}

export function findingLine({ text, isDetail }: Finding): string {
  return (isDetail ? "  " : "") + printable(text);
}
