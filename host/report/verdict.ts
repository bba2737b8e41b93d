// Does it fit, and did it get worse: the top of each run's part of the report.
import { counted, formatCount, percent } from "../base/numbers.js";
import { printable } from "../base/text.js";
import { BUDGET_NAMES, type BudgetName, budgeted, type Excess } from "../bench/budgets.js";
import type { BenchRun } from "../bench/run.js";
import { MAX_ROM_BYTES } from "../rom/layout.js";
import { describeFault } from "../toolchain/source-lines.js";
import { bar, type Content, html, type Markup } from "./markup.js";

const BUDGETS: Record<BudgetName, { title: string; unit: string }> = {
  frameCycles: { title: "Worst frame", unit: "cycle" },
  ram: { title: "RAM", unit: "byte" },
  stack: { title: "Call stack", unit: "byte" },
  rom: { title: "ROM", unit: "byte" },
};

export function hasFailed({ result }: BenchRun): boolean {
  return result.fault !== null || result.overBudget.length > 0;
}

export function badge(run: BenchRun): Markup {
  const { result, plan, differences } = run;
  const hasBudgets = Object.values(plan.budgets).some((limit) => limit !== undefined);
  let [tone, words] = ["plain", "No budgets set"];
  if (result.fault) [tone, words] = ["bad", "Faulted"];
  else if (result.overBudget.some(isBudget)) [tone, words] = ["bad", "Over budget"];
  else if (hasFailed(run)) [tone, words] = ["bad", "Worse than baseline"];
  else if (hasBudgets) [tone, words] = ["good", "Within budget"];
  else if (differences) [tone, words] = ["good", "Within baseline"];
  return html`<span class="badge ${tone}">${words}</span>`;
}

function isBudget(excess: Excess): excess is Excess & { budget: BudgetName } {
  return Object.hasOwn(BUDGETS, excess.budget);
}

export function problems({ result, machine, plan }: BenchRun): Content {
  const sentences = result.overBudget.filter(isBudget).map(({ budget, limit, actual }) => {
    const { title, unit } = BUDGETS[budget];
    const which = budget === "frameCycles" ? ` (frame ${result.worstFrame})` : "";
    return `${title}${which}: ${counted(actual, unit)}, which is ${formatCount(actual - limit)} over the budget of ${formatCount(limit)}.`;
  });
  const grown = result.overBudget.length - sentences.length;
  if (grown > 0) sentences.push(`${counted(grown, "measurement")} grew by more than the baseline allows.`);
  const fault =
    machine.fault && describeFault(machine.fault, plan.found).split("\n").map(printable).join("\n");
  return [
    fault !== null && html`<pre class="problem">${fault}</pre>`,
    sentences.length > 0 && html`<ul class="problem">${sentences.map((text) => html`<li>${text}</li>`)}</ul>`,
  ];
}

/** Each budgeted amount against its budget, or without one against what the handset has. */
export function gauges({ result, plan, machine }: BenchRun): Markup {
  const amounts = budgeted(result);
  const capacity = {
    frameCycles: result.cycles.frameBudget,
    ram: result.memory.ramSize,
    stack: machine.options.stack,
    rom: MAX_ROM_BYTES,
  };
  const cards = BUDGET_NAMES.filter((name) => name !== "frameCycles" || result.frames > 0).map((name) => {
    const { title, unit } = BUDGETS[name];
    const [amount, budget] = [amounts[name], plan.budgets[name]];
    const limit = budget ?? capacity[name];
    const tone = amount <= limit ? "" : budget === undefined ? "warn" : "bad";
    const measure =
      budget === undefined ? `the handset's ${formatCount(limit)}` : `a budget of ${formatCount(limit)}`;
    return html`<div class="gauge ${tone}"><h4>${title}</h4><p><b>${formatCount(amount)}</b> ${unit}s</p>
${bar(amount, limit)}<small>${limit > 0 ? `${percent(amount, limit)} of` : "Against"} ${measure}</small></div>`;
  });
  if (result.call && plan.call) {
    const { cycles, result: returned } = result.call;
    const ms = cycles / (machine.options.clock * 1000);
    cards.unshift(html`<div class="gauge"><h4>Call</h4><p><b>${formatCount(cycles)}</b> cycles</p>
<small><code>${printable(plan.call.name)}(${plan.call.args.join(", ")})</code>
${returned !== null && `returned ${[returned].flat().join(", ")}`} in ${ms.toFixed(3)} ms</small></div>`);
  }
  return html`<div class="gauges">${cards}</div>`;
}

export function baseline({ differences }: BenchRun): Content {
  if (!differences) return null;
  const rows = differences.map(({ metric, before, after, limit }) => {
    const sign = after > before ? "+" : "−";
    const change = Math.abs(after - before);
    const tone = after > limit ? "bad" : after < before ? "good" : "";
    return html`<tr class="${tone}"><td><code>${metric}</code></td><td class="number">${formatCount(before)}</td>
<td class="number">${formatCount(limit)}</td><td class="number">${formatCount(after)}</td>
<td class="number">${sign}${formatCount(change)}</td>
<td class="number">${before > 0 && sign + percent(change, before)}</td>
<td>${{ bad: "Worse", good: "Better", "": "Within tolerance" }[tone]}</td></tr>`;
  });
  const table = html`<div class="scroll"><table><thead><tr><th>Measurement</th><th class="number">Baseline</th>
<th class="number">Allowed</th><th class="number">Now</th><th class="number" colspan="2">Change</th><th>Verdict</th></tr></thead><tbody>${rows}</tbody></table></div>`;
  return html`<section><h3>Against the baseline</h3>${rows.length > 0 ? table : html`<p>Nothing has changed.</p>`}</section>`;
}
