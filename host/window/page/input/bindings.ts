// Which control presses which of the phone's keys. PC keys go by `KeyboardEvent.code`, which is their
// place on the keyboard, whatever the layout prints on them.

const digits = [..."0123456789"];

export const PC_KEYS: ReadonlyMap<string, string> = new Map([
  ...Object.entries({
    ArrowUp: "up",
    ArrowDown: "down",
    ArrowLeft: "left",
    ArrowRight: "right",
    Enter: "select",
    NumpadEnter: "select",
    Space: "select",
    KeyQ: "soft1",
    F1: "soft1",
    KeyW: "soft2",
    F2: "soft2",
    KeyA: "send",
    KeyS: "end",
    Backspace: "clear",
    KeyE: "star",
    NumpadMultiply: "star",
    KeyR: "hash",
    NumpadSubtract: "hash",
  }),
  ...digits.map((digit) => [`Digit${digit}`, digit] as const),
  // A numpad has 7 8 9 at the top, where a phone has 1 2 3.
  ...digits.map((digit, i) => [`Numpad${digit}`, "0789456123"[i]] as const),
]);

/** These work while the debugger is shown. With Shift, they go backwards. */
export const DEBUGGER_SHORTCUTS = { over: "KeyN", into: "KeyI", continue: "KeyC" } as const;

export const SHORTCUTS = {
  ...DEBUGGER_SHORTCUTS,
  pause: "KeyP",
  back: "Comma",
  forward: "Period",
  mute: "KeyM",
  workbench: "KeyB",
} as const;

/** By the buttons' numbers in the standard gamepad layout. */
export const GAMEPAD_BUTTONS: ReadonlyMap<number, string> = new Map([
  [0, "select"],
  [1, "clear"],
  [2, "star"],
  [3, "hash"],
  [4, "soft1"],
  [5, "soft2"],
  [8, "end"],
  [9, "send"],
  [12, "up"],
  [13, "down"],
  [14, "left"],
  [15, "right"],
]);
