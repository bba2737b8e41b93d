// The tables that `bench` prints.
import type { ArmRun } from "../../arm/run.js";
import { MAX_ROM_BYTES } from "../../base/layout.js";
import { formatCount, percent } from "../../base/numbers.js";
import { printable } from "../../base/printable.js";
import { type ArmRow, armFunctions, armTotals } from "../../bench/arm.js";
import { type Comparison, formatChange } from "../../bench/baseline.js";
import { budgeted } from "../../bench/budgets.js";
import { functionProfiles } from "../../bench/functions.js";
import { groupChanges } from "../../bench/item-changes.js";
import { lineCosts } from "../../bench/lines.js";
import { formatAddress, mapOf, withPaddingAsOne } from "../../bench/map.js";
import { totalCycles } from "../../bench/profile.js";
import type { BenchRun } from "../../bench/run.js";
import { explainStackBound } from "../../bench/stack.js";
import { formatPlace } from "../../debug/place.js";
import { type NamedBytes, PADDING } from "../../rom/symbols.js";

const HOTTEST_FUNCTIONS = 6;
const DEAREST_LINES = 20;
const CHANGES_SHOWN = 5;

/** The first row is the heading. `alignment` is as for `formatTable`. */
export interface Table {
  rows: string[][];
  alignment: string;
}

export function measurementTable({ result, plan, machine }: BenchRun): Table {
  const { cycles, cache, memory, call, frames } = result;
  const { budgets } = plan;
  const row = (label: string, amount: number, capacity?: number, budget?: number, remark = ""): string[] => [
    label,
    formatCount(amount),
    capacity === undefined ? "" : formatCount(capacity),
    capacity === undefined ? "" : percent(amount, capacity),
    budget === undefined ? "" : formatCount(budget),
    remark,
  ];
  const remarked = (label: string, amount: number | null, remark: string): string[] => [
    label,
    amount === null ? "none" : formatCount(amount),
    "",
    "",
    "",
    remark,
  ];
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
  const rows = [
    ["", "used", "handset", "of handset", "budget", ""],
    ...(frames > 0 ? frameRows : []),
    remarked(frames > 0 ? "  boot" : "Cycles, boot", cycles.boot, time(cycles.boot)),
    ...(call
      ? [remarked("  call", call.cycles, `${time(call.cycles)}, returned ${call.result ?? "nothing"}`)]
      : []),
    remarked("  in all", cycles.total, time(cycles.total)),
    ...(cache
      ? [
          remarked(
            "  waits for memory",
            cache.stallCycles,
            `${percent(cache.stallCycles, cycles.total)} of all`,
          ),
        ]
      : []),
    row("RAM, bytes", budgeted(result).ram, memory.ramSize, budgets.ram),
    ...(memory.ramReserved === null ? [] : [row("  reserved", memory.ramReserved)]),
    row("  touched", memory.ramTouched),
    row("  high water", memory.ramHighWater),
    row("Stack, bytes", memory.stackPeak, machine.options.stack, budgets.stack),
    remarked("  bound", memory.stackBound, printable(explainStackBound(machine.rom.module))),
    row("ROM, bytes", memory.romSize, MAX_ROM_BYTES, budgets.rom),
    row("  code", memory.romCode),
    row("  data", memory.romData),
    row("  flash", memory.romFlash),
  ];
  return { rows, alignment: "lrrrrl" };
}

export function functionTable(run: BenchRun, all: boolean): Table {
  const { calls: tree } = run.profile;
  const { ofFrame, share, waitColumn } = columnsOf(run);
  const whole = tree ? totalCycles(tree) : 0;
  const costs = tree ? functionProfiles(tree, run.plan.found.debug()) : [];
  const rows = [
    [
      `${all ? "Functions" : "Hottest functions"}${ofFrame}`,
      "calls",
      "self",
      share,
      ...waitColumn("waiting"),
      "total",
      "",
    ],
    ...costs
      .slice(0, all ? undefined : HOTTEST_FUNCTIONS)
      .map(({ name, calls, self, waits, total, source }) => [
        printable(name),
        formatCount(calls),
        formatCount(self),
        percent(self, whole),
        ...waitColumn(percent(waits, self)),
        formatCount(total),
        source ?? "",
      ]),
  ];
  return { rows, alignment: `lrrr${waitColumn("r")}rl` };
}

/** The lines that are not shown share the last row, so the column adds up to the cycles profiled. */
export function lineTable(run: BenchRun): Table {
  const { instructions } = run.profile;
  const { ofFrame, share, waitColumn } = columnsOf(run);
  const costs = instructions ? lineCosts(instructions, run.plan.found.debug()) : [];
  const sum = (lines: typeof costs, field: "cycles" | "waits"): number =>
    lines.reduce((total, line) => total + line[field], 0);
  const row = (label: string, lines: typeof costs, name: string): string[] => [
    label,
    formatCount(sum(lines, "cycles")),
    percent(sum(lines, "cycles"), sum(costs, "cycles")),
    ...waitColumn(percent(sum(lines, "waits"), sum(lines, "cycles"))),
    printable(name),
  ];
  const rest = costs.slice(DEAREST_LINES);
  const rows = [
    [`Dearest lines${ofFrame}`, "cycles", share, ...waitColumn("waiting"), ""],
    ...costs
      .slice(0, DEAREST_LINES)
      .map((line) =>
        row(
          formatPlace(line.place) ?? "(no line)",
          [line],
          line.inlined ? `${line.inlined}, in ${line.function}` : line.function,
        ),
      ),
    ...(rest.length > 0 ? [row(`${formatCount(rest.length)} more, which --json lists`, rest, "")] : []),
  ];
  return { rows, alignment: `lrr${waitColumn("r")}l` };
}

export function mapTables({ machine, plan }: BenchRun): Table[] {
  const { ram, flash, code } = mapOf(machine, plan.found.debug());
  const blocks = withPaddingAsOne(ram).map(({ name, bytes, touched, address, place }) => [
    printable(name),
    formatCount(bytes),
    formatCount(touched),
    name === PADDING ? "" : formatAddress(address),
    formatPlace(place) ?? "",
  ]);
  const sizes = (title: string, items: NamedBytes[]): Table => ({
    rows: [[title, "bytes"], ...items.map(({ name, bytes }) => [printable(name), formatCount(bytes)])],
    alignment: "lr",
  });
  return [
    { rows: [["RAM, by block", "bytes", "touched", "address", ""], ...blocks], alignment: "lrrrl" },
    sizes("Flash, by asset", flash),
    sizes("Code, by function", code),
  ];
}

export function armTables(run: BenchRun, arm: ArmRun, all: boolean): Table[] {
  const table = (title: string, rows: ArmRow[]): Table => ({
    rows: [
      [title, "meter", "ARM", "meter's error"],
      ...rows.map(({ name, meter, arm, error }) => [
        printable(name),
        meter === null ? "" : formatCount(meter),
        formatCount(arm),
        error,
      ]),
    ],
    alignment: "lrrr",
  });
  return [
    table("As ARM code", armTotals(run, arm)),
    table(
      "Self cycles as ARM code",
      armFunctions(run, arm, all ? Number.POSITIVE_INFINITY : HOTTEST_FUNCTIONS),
    ),
  ];
}

export function changeTables({ changes, items }: Comparison & { kind: "compared" }): Table[] {
  const metrics = changes.map(({ metric, ...change }) => ({ name: metric, ...change }));
  const groups = [
    { title: "Since the baseline", shown: metrics, hidden: 0 },
    ...groupChanges(items, CHANGES_SHOWN),
  ];
  return groups.map(({ title, shown, hidden }) => ({
    rows: [
      [title, "before", "now", "change", "of before"],
      ...shown.map((change) => [
        printable(change.name),
        ...[change.before, change.after].map(formatCount),
        ...formatChange(change),
      ]),
      ...(hidden > 0 ? [[`and ${formatCount(hidden)} more`]] : []),
    ],
    alignment: "lrrrr",
  }));
}

/** What the tables of a profile have in common. Only a cost model with a cache has a column of waits. */
function columnsOf({ profile: { frame }, result }: BenchRun) {
  return {
    ofFrame: frame === null ? "" : `, frame ${frame}`,
    share: frame === null ? "of run" : "of frame",
    waitColumn: (cell: string): string[] => (result.cache ? [cell] : []),
  };
}
