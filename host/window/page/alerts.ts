// Panels that are there only while something needs the user: a fault, a failed build, saves kept apart.
import type { FaultReport } from "../replies.js";
import { button } from "./buttons.js";
import { el, onChange } from "./dom.js";
import type { Part, Send } from "./part.js";

function panel(look: string, title: string, ...children: Node[]): HTMLElement {
  return el("section", { class: `alert ${look}`, role: "alert" }, el("h2", {}, title), ...children);
}

/** Runs of one call, as in endless recursion, take one line. */
function callStack(stack: FaultReport["stack"]): HTMLElement {
  const runs: (FaultReport["stack"][number] & { count: number })[] = [];
  for (const call of stack) {
    const last = runs.at(-1);
    if (last?.function === call.function && last.source === call.source) last.count++;
    else runs.push({ ...call, count: 1 });
  }
  const lines = runs.map(({ function: name, source, count }, nth) => {
    // Only the innermost calls are known, so a run that reaches the end of the list may go on.
    const times = count > 1 ? ` ×${count}${nth === runs.length - 1 ? " or more" : ""}` : "";
    return el("li", {}, name + times, " ", el("span", {}, source ?? ""));
  });
  return el("ol", { class: "stack", "aria-label": "Call stack" }, ...lines);
}

function faultPanel({ kind, frame, message, stack }: FaultReport, send: Send): HTMLElement {
  const actions = el("div", { class: "row" });
  if (frame !== null) {
    actions.append(
      button("Step back to before the fault", "back", () => send({ type: "seek", frame }), "primary"),
    );
  }
  actions.append(button("Reset", "reset", () => send({ type: "reset" })));
  const title = `Fault ${frame === null ? "during boot" : `in frame ${frame}`}: ${kind}`;
  return panel("bad", title, el("p", {}, message), callStack(stack), actions);
}

function buildPanel(problem: string): HTMLElement {
  // Indented lines quote the source, and must not wrap, or the marks under them would point elsewhere.
  const lines = problem
    .split("\n")
    .map((line) => el("div", { class: line.startsWith(" ") ? "source" : "" }, line));
  return panel(
    "bad",
    "The ROM was not reloaded",
    el("pre", {}, ...lines),
    el("p", {}, "Waiting for the next good build."),
  );
}

function storePanel(send: Send): HTMLElement {
  const why =
    "The store holds a save that this run has not seen, so it is left as it is. This run saves to a copy beside it.";
  const adopt = button("Use this run's saves instead", null, () => send({ type: "adopt-store" }));
  const actions = el(
    "div",
    { class: "row" },
    adopt,
    button("Dismiss", null, () => element.remove()),
  );
  const element = panel("caution", "Saved records are protected", el("p", {}, why), actions);
  return element;
}

export function alerts(send: Send): Part {
  const element = el("div", { class: "alerts" });
  const render = onChange(([problem, fault, savingApart]: [string | null, FaultReport | null, boolean]) => {
    element.replaceChildren();
    if (problem !== null) element.append(buildPanel(problem));
    if (fault) element.append(faultPanel(fault, send));
    if (savingApart) element.append(storePanel(send));
  });
  return {
    element,
    show: ({ status }) => render([status.build?.problem ?? null, status.fault, status.savingApart]),
  };
}
