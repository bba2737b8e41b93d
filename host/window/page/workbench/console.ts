import { printable } from "../../../base/text.js";
import { CONSOLE_LINES, type ConsoleLine } from "../../replies.js";
import { button } from "../buttons.js";
import { el, section } from "../dom.js";
import type { Part } from "../part.js";

/** A flood is drawn a few times a second, and not at all while hidden, so that it cannot slow the LCD. */
const DRAW_INTERVAL_MS = 150;

function row({ frame, text, remark }: ConsoleLine): HTMLElement {
  return el("div", { class: remark ? "remark" : "", "data-frame": frame ?? "boot" }, printable(text));
}

export function serialConsole(): Part {
  const log = el("div", { class: "console", role: "log", "aria-label": "Serial console", tabindex: 0 });
  let waiting: ConsoleLine[] = [];
  let clear = false;
  let scheduled = false;

  const draw = () => {
    scheduled = false;
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
    if (clear) log.replaceChildren();
    log.append(...waiting.map(row));
    for (let extra = log.childElementCount - CONSOLE_LINES; extra > 0; extra--) log.firstChild?.remove();
    if (atEnd || clear) log.scrollTop = log.scrollHeight;
    [waiting, clear] = [[], false];
  };
  return {
    element: section(
      "Serial console",
      button("Clear console", null, () => log.replaceChildren(), "link"),
      log,
    ),
    show({ console, meters }) {
      clear ||= console.clear;
      waiting = (console.clear ? console.lines : waiting.concat(console.lines)).slice(-CONSOLE_LINES);
      if (scheduled || !meters || !(clear || waiting.length > 0)) return;
      scheduled = true;
      setTimeout(draw, DRAW_INTERVAL_MS);
    },
  };
}
