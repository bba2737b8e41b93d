// A sweep's cycles, RAM and stack against the value, each with a line at its limit.
import { SLOT_MS } from "../base/layout.js";
import { counted, formatCount } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import type { BenchRun } from "../bench/run.js";
import { sweptValue } from "../bench/tables/sweep.js";
import { ramNeeded } from "../machine/probes/usage.js";
import { type Limit, lineChart, type Point } from "./line-chart.js";
import type { Markup } from "./markup.js";

/** Values that span this ratio are drawn on logarithmic axes, where a power of n is a straight line. */
const LOGARITHMIC_SPAN = 20;
/** On a linear axis, a limit that is more than this many times the highest point would flatten the line. */
const FARTHEST_LIMIT = 4;

interface Measure {
  label: string;
  unit: string;
  /** What each line shows, by its name. */
  series: Record<string, (run: BenchRun) => number>;
  limit: Limit;
}

export function sweepCharts(all: BenchRun[]): Markup[] {
  const runs = all.toSorted((a, b) => sweptValue(a) - sweptValue(b));
  const { plan, result, machine } = runs[0];
  const { budgets } = plan;
  const measures: Measure[] = [
    {
      label: result.judge === "arm" ? "ARM cycles in the call" : "Cycles in the call",
      unit: "cycle",
      series: { call: callCycles },
      limit: limitOf(budgets.callCycles, `One ${SLOT_MS} ms slot`, result.cycles.frameBudget),
    },
    {
      label: "RAM, bytes",
      unit: "byte",
      series: {
        needed: ({ result: { memory } }) => ramNeeded(memory.ramReserved, memory.ramHighWater),
        touched: ({ result }) => result.memory.ramTouched,
      },
      limit: limitOf(budgets.ram, "The handset", result.memory.ramSize),
    },
    {
      label: "Stack, bytes",
      unit: "byte",
      series: { peak: ({ result }) => result.memory.stackPeak },
      limit: limitOf(budgets.stack, "The handset", machine.options.stack),
    },
  ];
  return measures.map((measure) => chart(runs, measure));
}

function chart(runs: BenchRun[], { label, unit, series: amounts, limit }: Measure): Markup {
  const series = Object.entries(amounts).map(([name, amountOf]) => {
    const points: Point[] = [];
    for (const run of runs) points.push(pointOf(run, amountOf(run), unit, points.at(-1)?.y));
    return { name, points };
  });
  const [least, greatest] = [runs[0], runs[runs.length - 1]].map(sweptValue);
  const logarithmic = least >= 1 && greatest >= LOGARITHMIC_SPAN * least;
  const isNear = series.some(({ points }) => points.some(({ y }) => FARTHEST_LIMIT * y >= limit.value));
  const limits = logarithmic || isNear ? [limit] : [];
  return lineChart({ x: { label: "n", logarithmic }, y: { label, logarithmic }, series, limits });
}

/** A run that faulted early has used little, so its cross is drawn no lower than the point `before`. */
function pointOf(run: BenchRun, amount: number, unit: string, before = 0): Point {
  const { inputs, fault } = run.result;
  const title = `${inputs.call}: ${counted(amount, unit)}${fault ? `, up to a ${fault.kind} fault` : ""}`;
  const y = fault ? Math.max(before, amount) : amount;
  return { x: sweptValue(run), y, title: printable(title), failed: fault !== null };
}

/** The budget, or without one what the handset has. */
function limitOf(budget: number | undefined, name: string, capacity: number): Limit {
  const value = budget ?? capacity;
  return { value, label: `${budget === undefined ? name : "Budget"}: ${formatCount(value)}` };
}

/** For a call that faulted, these are the meter's cycles up to the fault. */
function callCycles({ judged, result: { cycles }, frameCycles }: BenchRun): number {
  return judged.call ?? frameCycles.reduce((left, spent) => left - spent, cycles.total - cycles.boot);
}
