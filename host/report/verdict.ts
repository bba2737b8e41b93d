// Does it fit, and did it get worse: the top of each run's part of the report.

import { formatCount, percent } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { BUDGETS } from "../bench/budgets.js";
import { explainStackBound } from "../bench/stack.js";
import type { JudgedRun } from "../bench/verdict.js";
import { describeFault } from "../debug/fault-trace.js";
import { bar, html, type Markup } from "./markup.js";

export function badge({ verdict: { tone, title } }: JudgedRun): Markup {
  return html`<span class="badge ${tone}">${title}</span>`;
}

export function findings({ verdict, machine: { fault }, plan }: JudgedRun): Markup {
  const items = verdict.findings.map(
    ({ tone, text, isDetail }) => html`<li class="${isDetail ? "detail" : tone}">${printable(text)}</li>`,
  );
  return html`<div class="findings ${verdict.tone}"><ul>${items}</ul>${fault && html`<pre>${describeFault(fault, plan.found.debug())}</pre>`}</div>`;
}

/** Each budgeted amount against its budget, or without one against what the handset has. */
export function gauges({ result, gauges, plan, machine }: JudgedRun): Markup {
  const { cache, cycles } = result;
  const { stackBound } = result.memory;
  const stackIsSafe = stackBound !== null && stackBound <= (plan.budgets.stack ?? machine.options.stack);
  const remarks = {
    frameCycles:
      cache &&
      html`<p class="remark">${percent(cache.stallCycles, cycles.total)} of the run's cycles are waits for memory</p>`,
    stack: html`<p class="remark${!stackIsSafe && " warn"}">${stackBound === null ? "No bound" : `At most ${formatCount(stackBound)} in any run`}:
${printable(explainStackBound(machine.rom.module))}</p>`,
    ram: null,
    rom: null,
  };
  const cards = gauges.map(({ name, amount, budget, capacity }) => {
    const { title, unit } = BUDGETS[name];
    const limit = budget ?? capacity;
    const tone = amount > limit && (budget === undefined ? "warn" : "bad");
    const measure =
      budget === undefined ? `the handset's ${formatCount(limit)}` : `a budget of ${formatCount(limit)}`;
    return html`<div class="gauge ${tone}"><h4>${title}</h4><p><b>${formatCount(amount)}</b> ${unit}s</p>
${bar(amount, limit)}<small>${limit > 0 ? `${percent(amount, limit)} of` : "Against"} ${measure}</small>
${amount > limit && html`<p class="excess">Over by ${formatCount(amount - limit)}</p>`}${remarks[name]}</div>`;
  });
  if (result.call && result.inputs.call) {
    const { cycles, result: returned } = result.call;
    const ms = cycles / (machine.options.clock * 1000);
    cards.unshift(html`<div class="gauge"><h4>Call</h4><p><b>${formatCount(cycles)}</b> cycles</p>
<small><code>${printable(result.inputs.call)}</code>
${returned !== null && `returned ${[returned].flat().join(", ")}`} in ${ms.toFixed(3)} ms</small></div>`);
  }
  return html`<div class="gauges">${cards}</div>`;
}
