import uPlot from "uplot";
import { formatCount } from "../../base/numbers.js";
import type { FrameChart } from "../charts.js";

const HEIGHT = 260;

/** Cycles for each frame, under a line for each budget. Dragging zooms in; a double click zooms out. */
export function drawFrames(target: HTMLElement, { cycles, step, lines }: FrameChart): void {
  const colour = (name: string) => () => getComputedStyle(target).getPropertyValue(name);
  const axis = {
    stroke: colour("--muted"),
    grid: { stroke: colour("--rule"), width: 1 },
    ticks: { show: false },
  };
  const lowest = Math.min(...lines.map((line) => line.cycles));
  const highest = Math.max(...lines.map((line) => line.cycles));
  const bars = { width: 0, paths: columns, points: { show: false } };
  const count = (_: uPlot, value: number | null) => (value === null ? "–" : formatCount(value));
  const fit = target.parentElement?.querySelector<HTMLInputElement>(".fit input");

  const plot = new uPlot(
    {
      width: target.clientWidth,
      height: HEIGHT,
      cursor: { y: false, points: { show: false } },
      scales: {
        x: { time: false, range: (_, min, max) => [Math.ceil(min) - step / 2, Math.floor(max) + step / 2] },
        y: { range: (_, __, max) => [0, 1.12 * Math.max(max ?? 0, fit?.checked ? 1 : highest)] },
      },
      axes: [
        { ...axis, size: 30, space: 70, incrs: wholeSteps(), values: (_, splits) => splits.map(formatCount) },
        { ...axis, size: 56, incrs: wholeSteps(), values: (_, splits) => splits.map(abbreviate) },
      ],
      series: [
        { label: step > 1 ? `Worst of ${formatCount(step)} frames from` : "Frame", value: count },
        { label: "Cycles", value: count, fill: colour("--accent"), ...bars },
        { label: "Over budget", value: count, fill: colour("--bad"), ...bars },
      ],
      hooks: { draw: [(self) => drawLines(self, lines, colour("--bad")())] },
    },
    [cycles.map((_, i) => i * step), cycles, cycles.map((value) => (value > lowest ? value : null))],
    target,
  );
  fit?.addEventListener("change", () => plot.setData(plot.data));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw());
  new ResizeObserver(() => {
    if (target.clientWidth > 0) plot.setSize({ width: target.clientWidth, height: HEIGHT });
  }).observe(target);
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

function drawLines(plot: uPlot, lines: FrameChart["lines"], colour: string): void {
  const { ctx, bbox } = plot;
  const unit = uPlot.pxRatio;
  ctx.save();
  ctx.strokeStyle = ctx.fillStyle = colour;
  ctx.lineWidth = unit;
  ctx.font = `${12 * unit}px system-ui, sans-serif`;
  ctx.textBaseline = "bottom";
  ctx.setLineDash([6 * unit, 4 * unit]);
  lines.forEach(({ label, cycles }, i) => {
    const y = plot.valToPos(cycles, "y", true);
    if (y < bbox.top) return;
    ctx.beginPath();
    ctx.moveTo(bbox.left, y);
    ctx.lineTo(bbox.left + bbox.width, y);
    ctx.stroke();
    // Labels take opposite ends, since two budgets may be close.
    ctx.textAlign = i % 2 ? "left" : "right";
    ctx.fillText(
      `${label}: ${formatCount(cycles)}`,
      bbox.left + (i % 2 ? 4 * unit : bbox.width),
      y - 3 * unit,
    );
  });
  ctx.restore();
}

function wholeSteps(): number[] {
  return Array.from({ length: 14 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();
}

function abbreviate(value: number): string {
  return new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format(value);
}
