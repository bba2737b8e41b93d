// Does it fit, and did it get worse: the top of each run's part of the report.
import { formatCount, percent } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { BUDGETS, type BudgetName } from "../bench/budgets.js";
import { explainStackBound } from "../bench/stack.js";
import type { JudgedRun } from "../bench/verdict.js";
import { describeFault } from "../debug/fault-trace.js";
import { bar, type Content, html, type Markup } from "./markup.js";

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
export function gauges(run: JudgedRun): Markup {
  const cards = run.gauges.map(({ name, amount, budget, capacity }) => {
    const { title, unit } = BUDGETS[name];
    const limit = budget ?? capacity;
    const tone = amount > (limit ?? amount) && (budget === undefined ? "warn" : "bad");
    return html`<div class="gauge ${tone}"><h4>${title}</h4><p><b>${formatCount(amount)}</b> ${unit}s</p>
${limit !== undefined && against(amount, limit, budget === undefined ? "the handset's" : "a budget of")}${remarkOn(name, run)}</div>`;
  });
  return html`<div class="gauges">${cards}</div>`;
}

function against(amount: number, limit: number, whose: string): Markup {
  return html`${bar(amount, limit)}<small>${limit > 0 ? `${percent(amount, limit)} of` : "Against"} ${whose} ${formatCount(limit)}</small>
${amount > limit && html`<p class="excess">Over by ${formatCount(amount - limit)}</p>`}`;
}

function remarkOn(name: BudgetName, { result, judged, plan, machine }: JudgedRun): Content {
  const { call, inputs, memory } = result;
  if (name === "frameCycles" && judged.waits !== undefined) {
    return html`<p class="remark">${percent(judged.waits, judged.total)} of the run's cycles are waits for memory</p>`;
  }
  if (name === "callCycles" && call) {
    const ms = (judged.call ?? 0) / (machine.options.clock * 1000);
    return html`<p class="remark"><code>${printable(inputs.call ?? "")}</code>
${call.result !== null && `returned ${[call.result].flat().join(", ")}`} in ${ms.toFixed(3)} ms</p>`;
  }
  if (name !== "stack") return null;
  const { stackBound } = memory;
  const isSafe = stackBound !== null && stackBound <= (plan.budgets.stack ?? machine.options.stack);
  return html`<p class="remark${!isSafe && " warn"}">${stackBound === null ? "No bound" : `At most ${formatCount(stackBound)} in any run`}:
${printable(explainStackBound(machine.rom.module))}</p>`;
}
