// What runs have used, against their budgets.
import { formatCount, percent } from "../../base/numbers.js";
import { BUDGET_NAMES, BUDGETS, type BudgetName, type Gauge } from "../budgets.js";
import { type BenchRun, runName } from "../run.js";
import { explainStackBound } from "../stack.js";
import type { JudgedRun } from "../verdict.js";
import type { Column, Table } from "./table.js";

interface Figure extends Partial<Pick<Gauge, "amount" | "capacity" | "budget">> {
  label: string;
  remark?: string;
}

const COLUMNS: Column<Figure>[] = [
  { heading: "", kind: "text", cell: ({ label }) => label },
  { heading: "used", cell: ({ amount }) => amount ?? "none" },
  { heading: "handset", cell: ({ capacity }) => capacity ?? null },
  {
    heading: "of handset",
    cell: ({ amount = 0, capacity }) => (capacity ? percent(amount, capacity) : null),
  },
  { heading: "budget", cell: ({ budget }) => budget ?? null },
  { heading: "", kind: "remark", cell: ({ remark }) => remark ?? null },
];

/** All the figures of one run. */
export function measurementTable(run: BenchRun): Table<Figure> {
  const { memory, call, frames, judge } = run.result;
  const { frameBudget } = run.result.cycles;
  const cycles = run.judged;
  const title = judge === "arm" ? "ARM cycles" : "Cycles";
  const { options, rom } = run.machine;
  const time = (spent: number): string => `${(spent / options.clock / 1000).toFixed(2)} ms`;
  const frameRows: Figure[] = [
    { label: `${title}, worst frame`, ...gaugeOf(run, "frameCycles"), remark: `frame ${cycles.worstFrame}` },
    { label: "  99th percentile", amount: cycles.frameP99, capacity: frameBudget },
    { label: "  mean frame", amount: cycles.frameMean, capacity: frameBudget },
  ];
  const rows: (Figure | null)[] = [
    ...(frames > 0 ? frameRows : []),
    { label: frames > 0 ? "  boot" : `${title}, boot`, amount: cycles.boot, remark: time(cycles.boot) },
    call && {
      label: "  call",
      ...gaugeOf(run, "callCycles"),
      remark: `${time(cycles.call ?? 0)}, returned ${call.result ?? "nothing"}`,
    },
    { label: "  in all", amount: cycles.total, remark: time(cycles.total) },
    cycles.waits === undefined
      ? null
      : {
          label: "  waits for memory",
          amount: cycles.waits,
          remark: `${percent(cycles.waits, cycles.total)} of all`,
        },
    { label: "RAM, bytes", ...gaugeOf(run, "ram") },
    memory.ramReserved === null ? null : { label: "  reserved", amount: memory.ramReserved },
    { label: "  touched", amount: memory.ramTouched },
    { label: "  high water", amount: memory.ramHighWater },
    { label: "Stack, bytes", ...gaugeOf(run, "stack") },
    // The verdict says why there is no bound.
    {
      label: "  bound",
      amount: memory.stackBound ?? undefined,
      remark: memory.stackBound === null ? undefined : explainStackBound(rom.module),
    },
    { label: "ROM, bytes", ...gaugeOf(run, "rom") },
    { label: "  code", amount: memory.romCode },
    { label: "  data", amount: memory.romData },
    { label: "  flash", amount: memory.romFlash },
  ];
  return { columns: COLUMNS, rows: rows.filter((row) => row !== null) };
}

/** A row for each run, with a column for each budget. */
export function overviewTable(runs: JudgedRun[]): Table<JudgedRun> {
  const gauges = BUDGET_NAMES.filter((name) => runs.some((run) => gaugeOf(run, name))).map(
    (name): Column<JudgedRun> => ({
      heading: `${BUDGETS[name].title}, ${BUDGETS[name].unit}s`,
      cell: (run) => {
        const { amount, budget } = gaugeOf(run, name) ?? {};
        return [amount, budget]
          .flatMap((count) => (count === undefined ? [] : formatCount(count)))
          .join(" of ");
      },
      tone: ({ verdict }) => (verdict.overBudget.some(({ budget }) => budget === name) ? "bad" : "plain"),
    }),
  );
  return {
    rows: runs,
    columns: [
      { heading: "run", kind: "text", cell: runName },
      {
        heading: "verdict",
        kind: "text",
        cell: ({ verdict }) => verdict.title,
        tone: ({ verdict }) => verdict.tone,
      },
      { heading: "frames", isExtra: true, cell: ({ result }) => result.frames },
      { heading: "overruns", isExtra: true, cell: ({ judged }) => judged.overruns },
      ...gauges,
    ],
  };
}

function gaugeOf({ gauges }: BenchRun, name: BudgetName): Gauge | undefined {
  return gauges.find((gauge) => gauge.name === name);
}
