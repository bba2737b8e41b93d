import { el, section } from "./dom.js";
import { PC_KEYS, SHORTCUTS } from "./input/bindings.js";

/** How the map names a PC key. Those that it leaves out are described in words. */
const CAPS: Record<string, string> = {
  Enter: "Enter",
  Space: "Space",
  Backspace: "Backspace",
  F1: "F1",
  F2: "F2",
  Comma: ",",
  Period: ".",
};

/** Chromium alone can say what the user's layout prints on a key. */
type LayoutAware = Navigator & { keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> } };

function cap(code: string): HTMLElement {
  return el("kbd", { "data-code": code }, CAPS[code] ?? code.replace(/^Key/, ""));
}

function capsOf(name: string): HTMLElement[] {
  return [...PC_KEYS]
    .filter(([code, key]) => key === name && !code.startsWith("Numpad"))
    .map(([code]) => cap(code));
}

function plain(...labels: string[]): HTMLElement[] {
  return labels.map((label) => el("kbd", {}, label));
}

function table(rows: [string, (Node | string)[]][]): HTMLElement {
  return el("dl", {}, ...rows.flatMap(([what, how]) => [el("dt", {}, what), el("dd", {}, ...how)]));
}

export function keyMap(): HTMLElement {
  const keyboard = table([
    ["D-pad", plain("←", "↑", "↓", "→")],
    ["Select", capsOf("select")],
    ["Left soft key", capsOf("soft1")],
    ["Right soft key", capsOf("soft2")],
    ["Send, end", [...capsOf("send"), ...capsOf("end")]],
    ["Clear", capsOf("clear")],
    ["Digits", [...plain("0"), "–", ...plain("9")]],
    ["Star, hash", [...capsOf("star"), ...capsOf("hash")]],
  ]);
  const numpad = el(
    "p",
    {},
    "The numpad is laid out as the phone: its top row presses 1, 2 and 3. Its * and − are star and hash.",
  );
  const gamepad = table([
    ["D-pad", ["D-pad or left stick"]],
    ["Select, clear", plain("A", "B")],
    ["Soft keys", plain("LB", "RB")],
    ["Star, hash", plain("X", "Y")],
    ["Send, end", plain("Start", "Back")],
  ]);
  const shortcuts = table([
    ["Pause", [cap(SHORTCUTS.pause)]],
    ["Step back, on", [cap(SHORTCUTS.back), cap(SHORTCUTS.forward)]],
    ["Mute", [cap(SHORTCUTS.mute)]],
    ["Workbench", [cap(SHORTCUTS.workbench)]],
  ]);
  const map = el(
    "aside",
    { class: "key-map", "aria-label": "Key map" },
    section("Keyboard", "", keyboard, numpad),
    section("Gamepad", "", gamepad),
    section("Shortcuts", "", shortcuts),
  );
  const relabel = (layout: ReadonlyMap<string, string>) => {
    for (const key of map.querySelectorAll<HTMLElement>("[data-code]")) {
      key.textContent =
        layout
          .get(key.dataset.code ?? "")
          ?.trim()
          .toUpperCase() || key.textContent;
    }
  };
  (navigator as LayoutAware).keyboard?.getLayoutMap().then(relabel, () => {});
  return map;
}
