// The keypad queues presses and releases until the next frame, so a quick tap is never lost. It makes its
// own repeats, in slots of virtual time. As in MIDP, a key that was pressed since the ROM last asked counts as down.
import { SLOT_MS } from "../base/layout.js";
import type { Device } from "./device.js";
import { KEYS } from "./keys.js";

const PRESSED = 1;
const REPEATED = 2;
const RELEASED = 3;

const FIRST_REPEAT_SLOTS = 400 / SLOT_MS;
const REPEAT_SLOTS = 80 / SLOT_MS;
/** For each key. Without a limit, repeats that make a frame overrun would cause ever more repeats. */
const MAX_REPEATS_A_FRAME = 64;

/** The Series 60 map. A key's bit is 1 shifted by its MIDP game action. */
const GAME_KEYS: [action: number, codes: number[]][] = [
  [1, [KEYS.up, KEYS[2]]],
  [2, [KEYS.left, KEYS[4]]],
  [5, [KEYS.right, KEYS[6]]],
  [6, [KEYS.down, KEYS[8]]],
  [8, [KEYS.select, KEYS[5], KEYS.send]],
  [9, [KEYS[7]]],
  [10, [KEYS[9]]],
  [11, [KEYS.star]],
  [12, [KEYS.hash]],
];
const STATE_BITS = new Map(GAME_KEYS.flatMap(([action, codes]) => codes.map((code) => [code, 1 << action])));

export interface KeyEvent {
  code: number;
  kind: number;
}

export interface KeypadState {
  queue: KeyEvent[];
  /** The keys that are down as far as the ROM knows, each with the slot of its next repeat. */
  held: { code: number; repeatAt: number }[];
  /** The game-key bits of the presses since the last `key_states`. */
  latched: number;
}

export const keypad: Device<KeypadState> = {
  powerOn: () => ({ queue: [], held: [], latched: 0 }),
  imports: {
    key_states: {
      params: 0,
      results: 1,
      price: { fixed: 20, perByte: 0 },
      run(bus, state) {
        bus.charge();
        const bits = state.held.reduce((all, { code }) => all | (STATE_BITS.get(code) ?? 0), state.latched);
        state.latched = 0;
        return bits;
      },
    },
  },
};

/** Queues a press or a release, unless the key is that way already. */
export function setKey(state: KeypadState, code: number, down: boolean): void {
  if (isDown(state, code) !== down) state.queue.push({ code, kind: down ? PRESSED : RELEASED });
}

/** The keys that are down, counting the events that the ROM has yet to see. */
export function keysDown(state: KeypadState): number[] {
  const codes = new Set([...state.held, ...state.queue].map(({ code }) => code));
  return [...codes].filter((code) => isDown(state, code));
}

/** The events of the frame that starts at `slot`, in the order of time. */
export function takeKeyEvents(state: KeypadState, slot: number): KeyEvent[] {
  if (state.queue.length === 0 && state.held.length === 0) return [];
  const overdue = takeRepeats(state, slot - 1);
  const queued = state.queue.splice(0);
  for (const { code, kind } of queued) {
    if (kind === PRESSED) {
      state.held.push({ code, repeatAt: slot + FIRST_REPEAT_SLOTS });
      state.latched |= STATE_BITS.get(code) ?? 0;
    } else state.held = state.held.filter((key) => key.code !== code);
  }
  return overdue.concat(queued, takeRepeats(state, slot));
}

function takeRepeats({ held }: KeypadState, lastSlot: number): KeyEvent[] {
  const due: { code: number; at: number }[] = [];
  for (const key of held) {
    const count = Math.max(0, Math.floor((lastSlot - key.repeatAt) / REPEAT_SLOTS) + 1);
    for (let nth = 0; nth < Math.min(count, MAX_REPEATS_A_FRAME); nth++) {
      due.push({ code: key.code, at: key.repeatAt + nth * REPEAT_SLOTS });
    }
    key.repeatAt += count * REPEAT_SLOTS;
  }
  return due.sort((a, b) => a.at - b.at).map(({ code }) => ({ code, kind: REPEATED }));
}

function isDown({ queue, held }: KeypadState, code: number): boolean {
  const last = queue.findLast((event) => event.code === code);
  return last ? last.kind === PRESSED : held.some((key) => key.code === code);
}
