import uPlot from "uplot";
import { formatCount } from "../../base/numbers.js";
import { brief } from "../chart-scale.js";
import type { FrameChart } from "../charts.js";
import { zoomPlugin } from "./zoom.js";

const HEIGHT = 260;

/** Cycles for each frame, with lines at the budget and at one slot. */
export function drawFrames(target: HTMLElement, { cycles, line, step, slot, budget }: FrameChart): void {
  const colour = (name: string) => () => getComputedStyle(target).getPropertyValue(name);
  const axis = {
    stroke: colour("--muted"),
    grid: { stroke: colour("--rule"), width: 1 },
    ticks: { show: false },
  };
  const highest = Math.max(slot, budget ?? 0);
  const above = (limit: number) => cycles.map((value) => (value > limit ? value : null));
  const bars = { width: 0, paths: columns, points: { show: false } };
  const thin = { width: 1, points: { show: false } };
  const count = (_: uPlot, value: number | null) => (value === null ? "–" : formatCount(value));
  const excessOver = (limit: number) => (self: uPlot, value: number | null) =>
    count(self, value && value - limit);
  const fit = target.parentElement?.querySelector<HTMLInputElement>(".fit input");
  const zoomOut = target.parentElement?.querySelector<HTMLElement>(".zoom-out");

  const plot = new uPlot(
    {
      width: target.clientWidth,
      height: HEIGHT,
      cursor: { y: false, points: { show: false } },
      scales: {
        x: { time: false, range: (_, min, max) => wholeBars(min, max, step) },
        y: { range: (_, __, max) => [0, 1.12 * Math.max(max ?? 0, fit?.checked ? 1 : highest)] },
      },
      axes: [
        { ...axis, size: 30, space: 70, incrs: wholeSteps(), values: (_, splits) => splits.map(formatCount) },
        { ...axis, size: 56, incrs: wholeSteps(), values: (_, splits) => splits.map(brief) },
      ],
      series: [
        { label: step > 1 ? `Worst of ${formatCount(step)} frames from` : "Frame", value: count },
        { label: "Cycles", value: count, fill: colour("--accent"), ...bars },
        // Later series are painted over earlier ones, so a frame has the colour of the gravest.
        { label: "Over its slot by", value: excessOver(slot), fill: colour("--overrun"), ...bars },
        ...(budget === null
          ? []
          : [{ label: "Over budget by", value: excessOver(budget), fill: colour("--bad"), ...bars }]),
        ...(line ? [{ label: line.label, value: count, stroke: colour("--text"), ...thin }] : []),
      ],
      plugins: zoomOut ? [zoomPlugin(zoomOut)] : [],
      hooks: {
        draw: [
          (self) => {
            drawLine(self, slot, colour("--muted")(), [2, 3]);
            if (budget !== null) drawLine(self, budget, colour("--text")(), [8, 4]);
          },
        ],
      },
    },
    [
      cycles.map((_, i) => i * step),
      cycles,
      above(slot),
      ...(budget === null ? [] : [above(budget)]),
      ...(line ? [line.cycles] : []),
    ],
    target,
  );
  fit?.addEventListener("change", () => plot.redraw());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw());
  new ResizeObserver(() => {
    if (target.clientWidth > 0) plot.setSize({ width: target.clientWidth, height: HEIGHT });
  }).observe(target);
}

/** Shows at least one bar, and no part of one. A range that it has made stays as it is, so a redraw keeps the zoom. */
function wholeBars(min: number, max: number, step: number): [number, number] {
  const first = Math.ceil(min / step);
  return [(first - 0.5) * step, (Math.max(first, Math.floor(max / step)) + 0.5) * step];
}

/** Bars at least a pixel wide, the tallest of those that share one: a lone slow frame always shows. */
function columns(plot: uPlot, series: number, from: number, to: number): uPlot.Series.Paths {
  const [frames, values] = [plot.data[0], plot.data[series]];
  const xOf = (frame: number) => plot.valToPos(frame, "x", true);
  const pitch = xOf(frames[1] ?? 1) - xOf(0);
  const tallest = new Map<number, number>();
  for (let i = from; i <= to; i++) {
    const left = Math.floor(xOf(frames[i]) - pitch / 2);
    tallest.set(left, Math.max(tallest.get(left) ?? 0, values[i] ?? 0));
  }
  const { left, top, width, height } = plot.bbox;
  const [fill, clip] = [new Path2D(), new Path2D()];
  for (const [x, value] of tallest) {
    const rise = Math.max(1, top + height - plot.valToPos(value, "y", true));
    if (value > 0)
      fill.rect(x, top + height - rise, pitch > 5 ? Math.floor(pitch) - 1 : Math.ceil(pitch), rise);
  }
  clip.rect(left, top, width, height);
  return { fill, clip };
}

function drawLine(plot: uPlot, cycles: number, colour: string, dashes: number[]): void {
  const { ctx, bbox } = plot;
  const y = plot.valToPos(cycles, "y", true);
  if (y < bbox.top) return;
  ctx.save();
  ctx.strokeStyle = colour;
  ctx.lineWidth = uPlot.pxRatio;
  ctx.setLineDash(dashes.map((length) => length * uPlot.pxRatio));
  ctx.beginPath();
  ctx.moveTo(bbox.left, y);
  ctx.lineTo(bbox.left + bbox.width, y);
  ctx.stroke();
  ctx.restore();
}

function wholeSteps(): number[] {
  return Array.from({ length: 14 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();
}
