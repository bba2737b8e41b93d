// A sweep's cycles, RAM and stack against the value, with the budgets and the handset's limits as lines.
import { SLOT_MS } from "../base/layout.js";
import { counted, formatCount } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import type { BenchRun } from "../bench/run.js";
import { sweptValue } from "../bench/tables/sweep.js";
import { lineChart } from "./line-chart.js";
import { html, type Markup } from "./markup.js";

/** Values that span this ratio are drawn on logarithmic axes, where a power of n is a straight line. */
const LOGARITHMIC_SPAN = 20;
/** On a linear axis, a limit that is more than this many times the highest point would flatten the line. */
const FARTHEST_LIMIT = 4;

interface Measure {
  label: string;
  unit: string;
  amountOf(run: BenchRun): number;
  limits: Record<string, number | undefined>;
}

export function sweepCharts(all: BenchRun[]): Markup {
  const runs = all.toSorted((a, b) => sweptValue(a) - sweptValue(b));
  const { plan, result, machine } = runs[0];
  const { budgets } = plan;
  const measures: Measure[] = [
    {
      label: result.judge === "arm" ? "ARM cycles in the call" : "Cycles in the call",
      unit: "cycle",
      amountOf: callCycles,
      limits: { Budget: budgets.callCycles, [`One ${SLOT_MS} ms slot`]: result.cycles.frameBudget },
    },
    {
      label: "RAM touched, bytes",
      unit: "byte",
      amountOf: ({ result }) => result.memory.ramTouched,
      limits: { Budget: budgets.ram, Handset: result.memory.ramSize },
    },
    {
      label: "Stack, bytes",
      unit: "byte",
      amountOf: ({ result }) => result.memory.stackPeak,
      limits: { Budget: budgets.stack, Handset: machine.options.stack },
    },
  ];
  return html`<div class="sweep">${measures.map((measure) => chart(runs, measure))}</div>`;
}

function chart(runs: BenchRun[], { label, unit, amountOf, limits }: Measure): Markup {
  const points = runs.map((run) => {
    const { inputs, fault } = run.result;
    const title = `${inputs.call}: ${counted(amountOf(run), unit)}${fault ? `, up to a ${fault.kind} fault` : ""}`;
    return { x: sweptValue(run), y: amountOf(run), title: printable(title), failed: fault !== null };
  });
  const logarithmic = points[0].x >= 1 && points[points.length - 1].x >= LOGARITHMIC_SPAN * points[0].x;
  const reach = logarithmic
    ? Number.POSITIVE_INFINITY
    : FARTHEST_LIMIT * Math.max(...points.map(({ y }) => y));
  return lineChart({
    x: { label: "n", logarithmic },
    y: { label, logarithmic },
    series: [{ name: printable(runs[0].plan.call?.name ?? ""), points }],
    limits: Object.entries(limits).flatMap(([name, value]) =>
      value !== undefined && value <= reach ? [{ value, label: `${name}: ${formatCount(value)}` }] : [],
    ),
  });
}

/** For a call that faulted, these are the meter's cycles up to the fault. */
function callCycles({ judged, result: { cycles }, frameCycles }: BenchRun): number {
  return judged.call ?? frameCycles.reduce((left, spent) => left - spent, cycles.total - cycles.boot);
}
