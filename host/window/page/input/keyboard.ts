import { isListKey } from "../list.js";
import { PC_KEYS, SHORTCUTS } from "./bindings.js";
import { type Keypad, keyAt } from "./keypad.js";

export type Shortcut = keyof typeof SHORTCUTS;

const REPEATS: Shortcut[] = ["back", "forward", "over", "into"];
const ACTIVATES = /^(Enter|NumpadEnter|Space)$/;

/** Whether the focused control has its own use for this key. */
function belongsToControl({ target, code, key }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.closest("[data-list]") && isListKey(key)) return true;
  if (target.matches("[type=range], [role=log]")) return code.startsWith("Arrow");
  if (target.matches("button, [type=checkbox]")) return ACTIVATES.test(code);
  return target.matches("input, select");
}

/**
 * Focus that a pointer left on a control is dropped at the next key, so that the key plays. A control reached
 * by Tab keeps the keyboard until Esc, and so does a text field.
 */
function watchFocus(): (event: KeyboardEvent) => boolean {
  let pointedAt: Element | null = null;
  addEventListener("pointerdown", ({ target }) => {
    if (!(target instanceof Element)) return;
    const control = target.closest("label")?.control ?? target.closest("button, select, input, [tabindex]");
    pointedAt = control?.matches("input:not([type])") ? null : control;
  });
  return ({ target, code }) => {
    if (code === "Tab") pointedAt = null;
    const leaves = code === "Escape" || target === pointedAt;
    if (leaves && (target instanceof HTMLElement || target instanceof SVGElement)) {
      target.blur();
      pointedAt = null;
    }
    return leaves;
  };
}

export function listenToKeyboard(
  keypad: Keypad,
  onShortcut: (shortcut: Shortcut, withShift: boolean) => void,
): void {
  const dropsFocus = watchFocus();
  addEventListener("keydown", (event) => {
    // macOS reports no release for a key that comes up while Command is down.
    if (event.key === "Meta") keypad.releaseAll();
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    if (!dropsFocus(event) && belongsToControl(event)) return;
    const name = (ACTIVATES.test(event.code) && keyAt(document.activeElement)) || PC_KEYS.get(event.code);
    const shortcut = (Object.keys(SHORTCUTS) as Shortcut[]).find((name) => SHORTCUTS[name] === event.code);
    if (name || shortcut) event.preventDefault();
    // The machine makes its own repeats.
    if (name && !event.repeat) keypad.hold(event.code, name);
    if (shortcut && (!event.repeat || REPEATS.includes(shortcut))) onShortcut(shortcut, event.shiftKey);
  });
  addEventListener("keyup", (event) => keypad.release(event.code));
}
