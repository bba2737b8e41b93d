import { PC_KEYS, SHORTCUTS } from "./bindings.js";
import { type Keypad, keyAt } from "./keypad.js";

type Shortcut = keyof typeof SHORTCUTS;

const ACTIVATES = /^(Enter|NumpadEnter|Space)$/;

/** Whether the focused control has its own use for this key. */
function belongsToControl({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches("[type=range], [role=log]")) return code.startsWith("Arrow");
  if (target.matches("button, [type=checkbox]")) return ACTIVATES.test(code);
  return target.matches("input, select");
}

export function listenToKeyboard(keypad: Keypad, shortcuts: Record<Shortcut, () => void>): void {
  addEventListener("keydown", (event) => {
    // macOS reports no release for a key that comes up while Command is down.
    if (event.key === "Meta") keypad.releaseAll();
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
    const name = (ACTIVATES.test(event.code) && keyAt(event.target)) || PC_KEYS.get(event.code);
    const shortcut = (Object.keys(SHORTCUTS) as Shortcut[]).find((name) => SHORTCUTS[name] === event.code);
    if (name || shortcut) event.preventDefault();
    // The machine makes its own repeats.
    if (name && !event.repeat) keypad.hold(event.code, name);
    if (shortcut && (!event.repeat || shortcut === "back" || shortcut === "forward")) shortcuts[shortcut]();
  });
  addEventListener("keyup", (event) => keypad.release(event.code));
}
