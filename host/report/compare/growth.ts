// The charts of how each solver's needs grow with its input, against the handset's limits.
import { RAM_START, STANDARD_MEMORY_BYTES } from "../../base/layout.js";
import { formatCount } from "../../base/numbers.js";
import { printable } from "../../base/printable.js";
import type { Round, Trial } from "../../games/contest.js";
import type { Cost } from "../../games/solver.js";
import type { Machine } from "../../machine/machine.js";
import type { Axis } from "../chart-scale.js";
import { type Limit, lineChart, type Point, type Series } from "../line-chart.js";
import { html, type Markup } from "../markup.js";

const RAM_BYTES = STANDARD_MEMORY_BYTES - RAM_START;
/** The stack gets a chart only if some solver uses this share of it. */
const NOTABLE_STACK = 1 / 2;

export function growthCharts(rounds: Round<unknown>[], x: Axis, { options, frameBudget }: Machine): Markup {
  const trials = rounds.flatMap((round) => round.trials);
  const chart = (title: string, field: keyof Cost, y: Axis, limits: Limit[]) =>
    html`<section><h3>${title}</h3>${lineChart({ x, y, series: seriesOf(rounds, field), limits })}</section>`;

  const second = options.clock * 1e6;
  const watchdog = second * options.watchdog;
  const isNear = ({ value }: Limit) => trials.some(({ cycles }) => cycles > value / 5);
  const longer = [
    ...(watchdog > 2 * second ? [{ value: second, label: "one second" }] : []),
    { value: watchdog, label: `the watchdog, ${options.watchdog} s` },
  ];
  const times = [{ value: frameBudget, label: "one frame" }, ...longer.filter(isNear)];
  const ram = { value: RAM_BYTES, label: `the handset's RAM, ${formatCount(RAM_BYTES)} bytes` };
  const stack = { value: options.stack, label: `the handset's stack, ${formatCount(options.stack)} bytes` };
  const showsStack = trials.some(({ stackPeak }) => stackPeak > NOTABLE_STACK * options.stack);
  return html`<div class="charts">
${chart("Time", "cycles", { label: "Cycles", logarithmic: true }, times)}
${chart("Memory", "ramTouched", { label: "Bytes of RAM touched" }, [ram])}
${showsStack && chart("Call stack", "stackPeak", { label: "Bytes at its deepest" }, [stack])}</div>`;
}

/** Inputs of one size share a point, which is the mean of the right answers. It is a cross if any was not right. */
function seriesOf(rounds: Round<unknown>[], field: keyof Cost): Series[] {
  const sizes = [...new Set(rounds.map(({ size }) => size))].sort((a, b) => a - b);
  const groups = sizes.map((size) => rounds.filter((round) => round.size === size));
  return rounds[0].trials.map(({ solver }, nth) => {
    const points: Point[] = [];
    for (const group of groups) {
      const trials = group.map((round) => round.trials[nth]);
      points.push({ x: group[0].size, ...heightOf(trials, field, points.at(-1)?.y ?? 0) });
    }
    return { name: printable(solver), points };
  });
}

function heightOf(trials: Trial<unknown>[], field: keyof Cost, before: number): Omit<Point, "x"> {
  const failure = trials.find(({ mistake }) => mistake);
  const answers = trials.filter(({ work }) => work);
  // A run that stopped early has used little, which must not look like an improvement.
  const y =
    answers.length > 0
      ? answers.reduce((sum, trial) => sum + trial[field], 0) / answers.length
      : Math.max(before, trials[0][field]);
  const { solver, input, mistake } = failure ?? trials[0];
  const on = failure || trials.length === 1 ? input : `${trials.length} inputs, at the mean`;
  return {
    y,
    failed: Boolean(failure),
    title: printable(`${solver} on ${on}: ${mistake?.sentence ?? formatCount(y)}`),
  };
}
