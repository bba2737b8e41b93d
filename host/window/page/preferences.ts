import { button } from "./buttons.js";

const PREFIX = "handset-sim/preference/";

// A browser may block storage altogether; a preference then lasts as long as the page.
function recall(name: string): boolean | undefined {
  try {
    const stored = localStorage.getItem(PREFIX + name);
    return stored === null ? undefined : stored === "on";
  } catch {
    return undefined;
  }
}

function remember(name: string, on: boolean): void {
  try {
    localStorage.setItem(PREFIX + name, on ? "on" : "off");
  } catch {}
}

/** A button that switches something on and off, and remembers which. `apply` also runs at once. */
export function preferenceButton(
  label: string,
  icon: Parameters<typeof button>[1],
  initial: boolean,
  apply: (on: boolean, element: HTMLButtonElement) => void,
): HTMLButtonElement {
  let on = recall(label) ?? initial;
  const show = () => {
    element.setAttribute("aria-pressed", String(on));
    apply(on, element);
  };
  const toggle = () => {
    on = !on;
    remember(label, on);
    show();
  };
  const element = button(label, icon, toggle, "quiet");
  show();
  return element;
}
