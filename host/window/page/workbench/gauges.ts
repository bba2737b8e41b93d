import { formatCount } from "../../../base/numbers.js";
import { HOTTEST_FUNCTIONS } from "../../replies.js";
import { el, section, setText } from "../dom.js";
import type { Part } from "../part.js";

const NEARLY_FULL = 0.9;

function gauge(name: string) {
  const text = el("span");
  const bar = el("div", { class: "bar", role: "meter", "aria-label": name, "aria-valuemin": 0 });
  return {
    element: el("div", {}, el("div", { class: "caption" }, el("b", {}, name), text), bar),
    set(used: number, size: number) {
      setText(text, `${formatCount(used)} / ${formatCount(size)}`);
      Object.assign(bar, { ariaValueNow: used, ariaValueMax: size });
      bar.style.setProperty("--fill", `${(100 * used) / size}%`);
      bar.classList.toggle("over", used > NEARLY_FULL * size);
    },
  };
}

export function memoryGauges(): Part {
  const [ram, stack] = [gauge("RAM"), gauge("Stack")];
  return {
    element: section(
      "Memory",
      el("span", {}, "peak, in bytes"),
      el("div", { class: "gauges" }, ram.element, stack.element),
    ),
    show({ meters }) {
      if (!meters) return;
      ram.set(meters.ramUsed, meters.ramSize);
      stack.set(meters.stackPeak, meters.stackSize);
    },
  };
}

export function hottestFunctions(): Part {
  const rows = Array.from({ length: HOTTEST_FUNCTIONS }, () => el("li", {}, el("code"), el("span"), el("b")));
  return {
    element: section(
      "Hottest functions",
      el("span", {}, "own cycles a frame"),
      el("ol", { class: "hottest" }, ...rows),
    ),
    show({ meters }) {
      for (const [i, row] of rows.entries()) {
        const hot = meters?.hottest[i];
        const percent = `${Math.round(100 * (hot?.share ?? 0))}%`;
        // Names begin with their file's path, and the end is what tells them apart.
        const cells = hot
          ? [hot.name.split("/").at(-1) ?? "", formatCount(hot.cycles), percent]
          : ["", "", ""];
        for (const [column, text] of cells.entries()) setText(row.children[column], text);
        row.title = hot?.name ?? "";
        row.style.setProperty("--fill", percent);
      }
    },
  };
}
