// Does it fit, and did it get worse: the top of each run's part of the report.

import { MAX_ROM_BYTES } from "../base/layout.js";
import { formatCount, percent } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { BUDGET_NAMES, type BudgetName, budgeted } from "../bench/budgets.js";
import { explainStackBound } from "../bench/stack.js";
import type { JudgedRun } from "../bench/verdict.js";
import { describeFault } from "../debug/fault-trace.js";
import { bar, html, type Markup } from "./markup.js";

const BUDGETS: Record<BudgetName, { title: string; unit: string }> = {
  frameCycles: { title: "Worst frame", unit: "cycle" },
  ram: { title: "RAM", unit: "byte" },
  stack: { title: "Call stack", unit: "byte" },
  rom: { title: "ROM", unit: "byte" },
};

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
export function gauges({ result, plan, machine, verdict }: JudgedRun): Markup {
  const amounts = budgeted(result);
  const capacity = {
    frameCycles: result.cycles.frameBudget,
    ram: result.memory.ramSize,
    stack: machine.options.stack,
    rom: MAX_ROM_BYTES,
  };
  const {
    cache,
    cycles: { total },
    memory: { stackBound },
  } = result;
  const stackIsSafe = stackBound !== null && stackBound <= (plan.budgets.stack ?? capacity.stack);
  const remarks = {
    frameCycles:
      cache &&
      html`<p class="remark">${percent(cache.stallCycles, total)} of the run's cycles are waits for memory</p>`,
    stack: html`<p class="remark${!stackIsSafe && " warn"}">${stackBound === null ? "No bound" : `At most ${formatCount(stackBound)} in any run`}:
${printable(explainStackBound(machine.rom.module))}</p>`,
    ram: null,
    rom: null,
  };
  const cards = BUDGET_NAMES.filter((name) => name !== "frameCycles" || result.frames > 0).map((name) => {
    const { title, unit } = BUDGETS[name];
    const [amount, budget] = [amounts[name], plan.budgets[name]];
    const limit = budget ?? capacity[name];
    const broken = verdict.overBudget.some((excess) => excess.budget === name);
    const tone = broken ? "bad" : amount > limit ? "warn" : "";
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
