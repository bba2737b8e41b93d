import { describeMoment } from "../arm/results.js";
import { counted } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { type FunctionCost, totalCycles } from "../bench/profile.js";
import { shownProfile } from "../bench/run.js";
import { functionTable } from "../bench/tables/profile.js";
import { capitalised } from "../bench/tables/table.js";
import type { JudgedRun } from "../bench/verdict.js";
import type { CallNode } from "../machine/probes/call-tree.js";
import type { Flame } from "./charts.js";
import { type Links, linksOf, listing } from "./listing.js";
import { type Content, html, jsonScript } from "./markup.js";
import type { SourceFiles } from "./source-files.js";
import { htmlTable } from "./table.js";

/** Profiles of the run, its worst frames and its call. It opens on the part that was asked for or that broke a limit. */
export function profiles(run: JudgedRun, files: SourceFiles): Content {
  const { plan, wholeRun, profileOf, worstFrames, verdict } = run;
  const asked = shownProfile(run);
  const parts = [...worstFrames.map(({ frame }) => frame), ...(plan.call ? (["call"] as const) : [])];
  const all = new Set([asked, wholeRun, ...parts.map(profileOf)]);
  const choices = [...all].flatMap((profile) => {
    const { part, calls: tree } = profile;
    const title = part === null ? "The whole run" : capitalised(describeMoment(part));
    return tree && totalCycles(tree) > 0 ? [{ profile, tree, title }] : [];
  });
  if (choices.length === 0) return null;

  const wanted = asked.part ?? verdict.partToBlame;
  const first = choices.find(({ profile }) => profile.part === wanted) ?? choices[0];
  const options = choices.map(
    ({ tree, title }) =>
      html`<option${tree === first.tree && html` selected`}>${title}: ${counted(totalCycles(tree), "cycle")}</option>`,
  );
  const panels = choices.map(({ profile, tree, title }) => {
    const links = linksOf(run, profile, files);
    const lead = ({ offset }: FunctionCost, name: Content): Content =>
      links.has(offset) ? html`<button data-line="${links.get(offset) ?? ""}">${name}</button>` : name;
    return html`<div class="profile"${tree !== first.tree && html` hidden`}>
<div class="flame">${jsonScript({ ...flameOf(tree, links), name: title })}</div>
<p class="flame-caption hint">Callers lie above the functions that they call, and width is cycles. Click to zoom${links.size > 0 && " and see the source"}.</p>
${listing(run, profile, files)}<div class="functions">${htmlTable(functionTable(run, profile), { lead, sortedBy: "self" })}</div></div>`;
  });
  return html`<section><header><h3>Where the cycles go</h3><div class="controls">
<select aria-label="What to profile">${options}</select>
<input type="search" aria-label="Find a function" placeholder="Find a function"></div></header>${panels}</section>`;
}

function flameOf({ name, offset, calls, self, children }: CallNode, links: Links): Flame {
  const callees = children.map((child) => flameOf(child, links)).sort((a, b) => b.value - a.value);
  const value = callees.reduce((sum, callee) => sum + callee.value, self);
  return { name: printable(name), value, calls, line: links.get(offset), children: callees };
}
