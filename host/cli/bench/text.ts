// A benchmark run, for people to read.
import { counted, formatCount, percent } from "../../base/numbers.js";
import { printable } from "../../base/text.js";
import type { Difference } from "../../bench/baseline.js";
import { budgeted, type Excess } from "../../bench/budgets.js";
import { locatedCosts } from "../../bench/located.js";
import { totalCycles } from "../../bench/profile.js";
import { type BenchRun, runName } from "../../bench/run.js";
import { MAX_ROM_BYTES } from "../../rom/layout.js";
import { briefSource } from "../../toolchain/source-lines.js";
import { note, print, standardOutput } from "../output.js";
import { formatTable } from "../table.js";

const HOTTEST_FUNCTIONS = 6;

/** Gives the command that takes a picture of a frame. */
type Shot = (frame: number) => string;

export function printRun(run: BenchRun, shot: Shot, allFunctions: boolean): void {
  const { result, machine } = run;
  const name = printable(runName(result));
  const facts = `${counted(result.frames, "frame")} at ${machine.options.clock} MHz, cost model ${result.costModel}`;
  print(`${standardOutput.paint("bold", name)}  ${standardOutput.paint("dim", facts)}\n`);
  printTable(measurementRows(run), "lrrrrl");
  printTable(functionRows(run, allFunctions), "lrrrrl");
  if (run.differences?.length === 0) print("  The same as the baseline.\n");
  else if (run.differences) printTable(differenceRows(run.differences), "lrrrr");

  const lines = complaints(run, shot);
  for (const line of lines) print(`  ${line.startsWith("Over") ? standardOutput.paint("red", line) : line}`);
  if (result.overruns > 0)
    print(`  ${standardOutput.paint("yellow", `${counted(result.overruns, "frame")} overran.`)}`);
  if (result.fault) print(`  ${standardOutput.paint("red", "Stopped by a fault.")}`);
  else if (lines.length === 0) print(`  ${standardOutput.paint("green", verdict(run))}`);
  print();
}

/** Beside JSON, a failed gate still explains itself. */
export function printComplaints(run: BenchRun, shot: Shot): void {
  for (const line of complaints(run, shot)) note(line);
}

function printTable(rows: string[][], alignment: string): void {
  if (rows.length < 2) return;
  const [heading, ...lines] = formatTable(rows, alignment);
  print([standardOutput.paint("dim", heading), ...lines].map((line) => `  ${line}\n`).join(""));
}

function measurementRows({ result, plan, machine }: BenchRun): string[][] {
  const { cycles, memory, call, frames } = result;
  const { budgets } = plan;
  const row = (label: string, amount: number, capacity?: number, budget?: number, remark = ""): string[] => [
    label,
    formatCount(amount),
    capacity === undefined ? "" : formatCount(capacity),
    capacity === undefined ? "" : percent(amount, capacity),
    budget === undefined ? "" : formatCount(budget),
    remark,
  ];
  const remarked = (label: string, amount: number, remark: string): string[] =>
    row(label, amount, undefined, undefined, remark);
  const time = (spent: number): string => `${(spent / machine.options.clock / 1000).toFixed(2)} ms`;
  const frameRows = [
    row(
      "Cycles, worst frame",
      cycles.frameMax,
      cycles.frameBudget,
      budgets.frameCycles,
      `frame ${result.worstFrame}`,
    ),
    row("  99th percentile", cycles.frameP99, cycles.frameBudget),
    row("  mean frame", cycles.frameMean, cycles.frameBudget),
  ];
  return [
    ["", "used", "handset", "share", "budget", ""],
    ...(frames > 0 ? frameRows : []),
    remarked(frames > 0 ? "  boot" : "Cycles, boot", cycles.boot, time(cycles.boot)),
    ...(call
      ? [remarked("  call", call.cycles, `${time(call.cycles)}, returned ${call.result ?? "nothing"}`)]
      : []),
    remarked("  in all", cycles.total, time(cycles.total)),
    row("RAM, bytes", budgeted(result).ram, memory.ramSize, budgets.ram),
    ...(memory.ramReserved === null ? [] : [row("  reserved", memory.ramReserved)]),
    row("  touched", memory.ramTouched),
    row("  high water", memory.ramHighWater),
    row("Stack, bytes", memory.stackPeak, machine.options.stack, budgets.stack),
    row("ROM, bytes", memory.romSize, MAX_ROM_BYTES, budgets.rom),
    row("  code", memory.romCode),
    row("  data", memory.romData),
    row("  flash", memory.romFlash),
  ];
}

function functionRows({ profile, profiledFrame, plan }: BenchRun, all: boolean): string[][] {
  if (!profile) return [];
  const whole = totalCycles(profile);
  const costs = locatedCosts(profile, plan.found, all ? undefined : HOTTEST_FUNCTIONS);
  const title = `${all ? "Functions" : "Hottest functions"}${profiledFrame === null ? "" : `, frame ${profiledFrame}`}`;
  return [
    [title, "calls", "self", "share", "total", ""],
    ...costs.map(({ name, calls, self, total, source }) => [
      name,
      formatCount(calls),
      formatCount(self),
      percent(self, whole),
      formatCount(total),
      briefSource(source),
    ]),
  ];
}

function differenceRows(differences: Difference[]): string[][] {
  return [
    ["Since the baseline", "before", "now", "change", ""],
    ...differences.map(({ metric, before, after }) => {
      const [sign, change] = [after > before ? "+" : "-", Math.abs(after - before)];
      const share = before > 0 ? sign + percent(change, before) : "";
      return [metric, formatCount(before), formatCount(after), sign + formatCount(change), share];
    }),
  ];
}

function complaints({ result }: BenchRun, shot: Shot): string[] {
  const { overBudget, worstFrame, cycles } = result;
  const lines = overBudget.map(describeExcess);
  if (lines.length > 0 && worstFrame !== null) {
    lines.push(`The worst frame is ${worstFrame}, at ${formatCount(cycles.frameMax)} cycles. To see it:`);
    lines.push(`  ${shot(worstFrame)}`);
  }
  return lines;
}

function describeExcess({ budget, limit, actual }: Excess): string {
  const [amount, allowed, excess] = [actual, limit, actual - limit].map(formatCount);
  return `Over budget: ${budget} is ${amount}, which is ${excess} over the limit of ${allowed}.`;
}

function verdict({ plan, result, differences }: BenchRun): string {
  const gated = differences || Object.values(plan.budgets).some((limit) => limit !== undefined);
  const overruns = result.frames > 0 && result.overruns === 0 ? " No frame overran." : "";
  return (gated ? "Within budget." : "No budgets are set.") + overruns;
}
