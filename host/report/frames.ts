import { SLOT_MS } from "../base/layout.js";
import { counted, formatCount, percent } from "../base/numbers.js";
import type { BenchRun } from "../bench/run.js";
import { lcdPicture } from "../machine/screen.js";
import type { FrameChart } from "./charts.js";
import { type Content, figures, html, image, jsonScript, type Markup, swatch } from "./markup.js";

/** Keeps the page of the longest run small enough to attach and to open. */
const MAX_BARS = 200_000;

export function frameChart({ result, judged, frameCycles, plan, arm }: BenchRun): Content {
  if (result.frames === 0) return null;
  const { frameBudget } = result.cycles;
  const { frameMean, frameP99, frameMax, boot, total, overruns } = judged;
  const metered = { label: "Metered", frames: frameCycles };
  const onArm = arm && { label: "As ARM code", frames: arm.frameCycles };
  // The judge's counts are the bars, which take the colours of the limits that they break.
  const [bars, line] = onArm && result.judge === "arm" ? [onArm, metered] : [metered, onArm];
  const step = Math.ceil(frameCycles.length / MAX_BARS);
  const cycles = worstOfEach(step, bars.frames);
  const budget = plan.budgets.frameCycles ?? null;
  const chart: FrameChart = {
    cycles,
    line: line && { label: line.label, cycles: worstOfEach(step, line.frames) },
    step,
    slot: frameBudget,
    budget,
  };
  const key = (mark: Markup, text: string): Markup => html`<li>${mark}${text}</li>`;
  const dash = (border: string): Markup => html`<i class="dash" style="border-top:${border}"></i>`;
  // The lines are named under the chart, where no bar or other line can cover the words.
  const legend = [
    line && [key(swatch("var(--accent)"), bars.label), key(dash("1px solid"), line.label)],
    budget !== null && key(dash("2px dashed"), `Budget: ${formatCount(budget)}`),
    key(dash("2px dotted var(--muted)"), `One ${SLOT_MS} ms slot: ${formatCount(frameBudget)}`),
    budget !== null && frameMax > budget && key(swatch("var(--bad)"), "Over budget"),
    cycles.some((spent) => spent > frameBudget && spent <= (budget ?? spent)) &&
      key(swatch("var(--overrun)"), "Overran its slot"),
  ];
  return html`<section><header><h3>Cycles for each frame</h3>
<label class="fit hint"><input type="checkbox"${arm && " checked"}> Scale to the frames, not the budget</label></header>
${figures({ Mean: frameMean, "99th percentile": frameP99, Worst: frameMax, Overruns: overruns, Boot: boot, Total: total })}
<div class="frames" role="img" aria-label="Cycles for each of ${counted(result.frames, "frame")}">${jsonScript(chart)}</div>
<ul class="legend">${legend}<li class="hint">Drag across the chart to zoom in.</li><li><button class="zoom-out" hidden>Zoom out</button></li></ul></section>`;
}

function worstOfEach(step: number, frameCycles: ArrayLike<number>): number[] {
  const worst = new Array<number>(Math.ceil(frameCycles.length / step)).fill(0);
  for (let frame = 0; frame < frameCycles.length; frame++) {
    const nth = Math.floor(frame / step);
    worst[nth] = Math.max(worst[nth], frameCycles[frame]);
  }
  return worst;
}

export function screens({ worstFrames, machine, result }: BenchRun): Markup {
  const screen = (lcd: Uint8Array, title: string, detail: Content) =>
    html`<figure>${image(lcdPicture(lcd), `Screen: ${title}`)}<figcaption><b>${title}</b>${detail}</figcaption></figure>`;
  const worst = worstFrames.map(({ frame, cycles, lcd }) =>
    screen(
      lcd,
      `Frame ${frame}`,
      html`${counted(cycles, "cycle")}<br>${percent(cycles, result.cycles.frameBudget)} of a ${SLOT_MS} ms slot`,
    ),
  );
  const last = screen(
    machine.lcd,
    result.fault ? "At the fault" : "At the end",
    `after ${counted(result.frames, "frame")}`,
  );
  return html`<section><h3>${worst.length > 0 ? "Screens of the worst frames" : "Screen"}</h3>
<div class="screens">${worst}${last}</div></section>`;
}
