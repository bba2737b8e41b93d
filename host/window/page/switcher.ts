import type { RomEntry } from "../replies.js";
import { button } from "./buttons.js";
import { el, onChange } from "./dom.js";
import type { Part, Send } from "./part.js";

export function romSwitcher(send: Send): Part {
  const element = el("nav", { class: "switcher", "aria-label": "ROM" });
  const list = onChange((roms: RomEntry[]) => {
    element.replaceChildren(
      ...roms.map(({ name, title }) => {
        const choose = () => choice.ariaCurrent === "true" || send({ type: "switch", name });
        const choice = Object.assign(button(title, null, choose), { value: name });
        return choice;
      }),
    );
  });
  const retitle = onChange((title: string) => (document.title = `${title} · handset-sim`));
  return {
    element,
    show({ status }) {
      list(status.roms);
      retitle(status.rom.title);
      for (const choice of element.querySelectorAll("button")) {
        choice.ariaCurrent = String(choice.value === status.rom.name);
      }
    },
  };
}
