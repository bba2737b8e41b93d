import type { Notice } from "../replies.js";
import { button } from "./buttons.js";
import { el } from "./dom.js";

const INFO_MS = 4000;
const MAX_SHOWN = 3;

/** Passing messages. Information fades; a warning stays until it is dismissed. */
export class Notices {
  readonly element = el("div", { class: "notices", role: "status" });

  show(level: Notice["level"], text: string): void {
    const dismiss = () => notice.remove();
    const close = button("Dismiss", "close", dismiss, "quiet bare");
    const notice = el("div", { class: `notice ${level}` }, el("p", {}, text), close);
    const others = [...this.element.children].filter((old) => old.firstChild?.textContent !== text);
    this.element.replaceChildren(...others.slice(1 - MAX_SHOWN), notice);
    if (level === "info") setTimeout(dismiss, INFO_MS);
  }
}
