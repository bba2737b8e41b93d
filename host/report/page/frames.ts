import uPlot from "uplot";
import { formatCount } from "../../base/numbers.js";
import type { FrameChart } from "../charts.js";

const HEIGHT = 260;

/** Cycles for each frame, under a line for each budget. Dragging zooms in; a double click zooms out. */
export function drawFrames(target: HTMLElement, { cycles, lines }: FrameChart): void {
  const colour = (name: string) => () => getComputedStyle(target).getPropertyValue(name);
  const axis = {
    stroke: colour("--muted"),
    grid: { stroke: colour("--rule"), width: 1 },
    ticks: { show: false },
  };
  const lowest = Math.min(...lines.map((line) => line.cycles));
  const highest = Math.max(...lines.map((line) => line.cycles));
  const bars = {
    width: 0,
    paths: uPlot.paths.bars?.({ size: [1, 40], gap: cycles.length > 200 ? 0 : 1 }),
    points: { show: false },
  };
  const count = (_: uPlot, value: number | null) => (value === null ? "" : formatCount(value));
  const fit = target.parentElement?.querySelector<HTMLInputElement>(".fit input");

  const plot = new uPlot(
    {
      width: target.clientWidth,
      height: HEIGHT,
      cursor: { y: false, points: { show: false } },
      scales: {
        x: { time: false, range: (_, min, max) => [Math.round(min) - 0.5, Math.round(max) + 0.5] },
        y: { range: (_, __, max) => [0, 1.12 * Math.max(max ?? 0, fit?.checked ? 1 : highest)] },
      },
      axes: [
        { ...axis, size: 30, space: 70, incrs: wholeSteps(), values: (_, splits) => splits.map(formatCount) },
        { ...axis, size: 56, incrs: wholeSteps(), values: (_, splits) => splits.map(abbreviate) },
      ],
      series: [
        { label: "Frame", value: count },
        { label: "Cycles", value: count, fill: colour("--accent"), ...bars },
        { label: "Over budget", value: count, fill: colour("--bad"), ...bars },
      ],
      hooks: { draw: [(self) => drawLines(self, lines, colour("--bad")())] },
    },
    [cycles.map((_, frame) => frame), cycles, cycles.map((value) => (value > lowest ? value : null))],
    target,
  );
  fit?.addEventListener("change", () => plot.redraw());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw());
  new ResizeObserver(() => {
    if (target.clientWidth > 0) plot.setSize({ width: target.clientWidth, height: HEIGHT });
  }).observe(target);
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
