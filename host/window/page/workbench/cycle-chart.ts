import { formatCount } from "../../../base/numbers.js";
import { CHART_FRAMES, type Meters } from "../../replies.js";
import { el, section, setText } from "../dom.js";
import type { Part } from "../part.js";

/** The top of the chart, in budgets, while no frame overruns by more. */
const HEADROOM = 1.2;

function draw(canvas: HTMLCanvasElement, { cycles, frameBudget }: Meters): void {
  const density = devicePixelRatio;
  const width = Math.round(canvas.clientWidth * density);
  const height = Math.round(canvas.clientHeight * density);
  Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const style = getComputedStyle(canvas);
  const colour = (name: string) => style.getPropertyValue(name);
  const top = Math.max(frameBudget * HEADROOM, Math.min(Math.max(...cycles), 4 * frameBudget));
  const rise = (value: number) => Math.max(Math.round(density), Math.round((height * value) / top));

  const edge = (bar: number) => Math.round((width * bar) / CHART_FRAMES);
  for (const [i, value] of cycles.entries()) {
    const bar = CHART_FRAMES - cycles.length + i;
    pen.fillStyle = colour(value > frameBudget ? "--bad" : "--data");
    pen.fillRect(edge(bar), height - rise(value), edge(bar + 1) - edge(bar), rise(value));
  }
  const line = height - rise(frameBudget);
  pen.fillStyle = colour("--accent");
  for (let x = 0; x < width; x += 7 * density)
    pen.fillRect(Math.round(x), line, 4 * density, Math.round(density));
  pen.font = `${10 * density}px ${style.fontFamily}`;
  pen.fillText(`budget ${formatCount(frameBudget)}`, 6 * density, line + 13 * density);
}

/** Each recent frame's cycles against the budget. */
export function cycleChart(): Part {
  const canvas = el("canvas", { class: "chart", role: "img", "aria-label": "Cycles of the latest frames" });
  const share = el("span");
  const figures = ["Last frame", "Peak shown", "Overruns", "Since reset"].map((name) => ({
    name,
    value: el("dd", { "aria-label": name }),
  }));
  const list = figures.map(({ name, value }) => el("div", {}, el("dt", {}, name), value));
  return {
    element: section("Cycles", share, canvas, el("dl", { class: "figures" }, ...list)),
    show({ meters, status }) {
      if (!meters) return;
      const last = meters.cycles.at(-1) ?? 0;
      setText(share, `${((100 * last) / meters.frameBudget).toFixed(1)}% of the budget`);
      share.classList.toggle("over", last > meters.frameBudget);
      const values = [last, Math.max(0, ...meters.cycles), meters.overruns, status.totalCycles];
      for (const [i, { value }] of figures.entries()) setText(value, formatCount(values[i]));
      draw(canvas, meters);
    },
  };
}
