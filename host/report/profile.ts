import { counted, formatCount, percent } from "../base/numbers.js";
import { printable } from "../base/text.js";
import { type FunctionProfile, locatedCosts } from "../bench/located.js";
import { totalCycles } from "../bench/profile.js";
import type { BenchRun } from "../bench/run.js";
import type { CallNode } from "../machine/call-tree.js";
import { briefSource } from "../toolchain/source-lines.js";
import type { Flame } from "./charts.js";
import { bar, type Content, html, jsonScript, type Markup } from "./markup.js";

/** The profile that was asked for, and one for each of the worst frames. */
export function profiles({ profile, profiledFrame, worstFrames, plan }: BenchRun): Content {
  const others = worstFrames.filter(({ frame }) => frame !== profiledFrame);
  const choices = [{ frame: profiledFrame, profile }, ...others].flatMap(({ frame, profile: tree }) =>
    tree && totalCycles(tree) > 0
      ? [{ tree, title: frame === null ? "The whole run" : `Frame ${frame}` }]
      : [],
  );
  if (choices.length === 0) return null;

  const options = choices.map(
    ({ tree, title }) => html`<option>${title}: ${counted(totalCycles(tree), "cycle")}</option>`,
  );
  const panels = choices.map(
    ({ tree, title }, i) => html`<div class="profile"${i > 0 && html` hidden`}>
<div class="flame">${jsonScript({ ...flameOf(tree), name: title })}</div>
<p class="flame-caption hint">Callers lie above the functions that they call, and width is cycles. Click to zoom.</p>
${functionTable(locatedCosts(tree, plan.found), totalCycles(tree))}</div>`,
  );
  return html`<section><header><h3>Where the cycles go</h3><div class="controls">
<select aria-label="What to profile">${options}</select>
<input type="search" aria-label="Find a function" placeholder="Find a function"></div></header>${panels}</section>`;
}

function flameOf({ name, calls, self, children }: CallNode): Flame {
  const callees = children.map(flameOf).sort((a, b) => b.value - a.value);
  const value = callees.reduce((sum, callee) => sum + callee.value, self);
  return { name: printable(name), value, calls, children: callees };
}

function functionTable(costs: FunctionProfile[], whole: number): Markup {
  const number = (count: number) => html`<td class="number">${formatCount(count)}</td>`;
  const share = (cycles: number) =>
    html`<td class="share">${bar(cycles, whole)}${percent(cycles, whole)}</td>`;
  const rows = costs.map(
    ({ name, source, calls, self, total }) =>
      html`<tr><td><code>${printable(name)}</code> <small>${briefSource(source)}</small></td>${[number(calls), number(self), share(self), number(total), share(total)]}</tr>\n`,
  );
  return html`<div class="functions scroll" tabindex="0"><table><thead><tr>
<th><button>Function</button></th><th class="number"><button>Calls</button></th>
<th class="number" aria-sort="descending"><button>Self cycles</button></th><th aria-label="Share of self cycles"></th>
<th class="number"><button>Total cycles</button></th><th aria-label="Share of total cycles"></th>
</tr></thead><tbody>${rows}</tbody></table></div>`;
}
