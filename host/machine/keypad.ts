// The keypad queues presses and releases until the next frame, so a quick tap is never lost. It makes its
// own repeats, in slots of virtual time, and keeps MIDP's latched game-key bits.
import { KEYS } from "./keys.js";
import { SLOT_MS } from "./options.js";

const PRESSED = 1;
const REPEATED = 2;
const RELEASED = 3;

const FIRST_REPEAT_SLOTS = 400 / SLOT_MS;
const REPEAT_SLOTS = 80 / SLOT_MS;
/** For each key. Repeats that overrun a frame would otherwise breed more of themselves without end. */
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
  latched: number;
}

export class Keypad {
  state: KeypadState = { queue: [], held: [], latched: 0 };

  /** The keys that are down now, counting events that the ROM has yet to see. */
  get down(): number[] {
    const codes = new Set([...this.state.held, ...this.state.queue].map(({ code }) => code));
    return [...codes].filter((code) => this.isDown(code));
  }

  press(code: number): void {
    if (!this.isDown(code)) this.state.queue.push({ code, kind: PRESSED });
  }

  release(code: number): void {
    if (this.isDown(code)) this.state.queue.push({ code, kind: RELEASED });
  }

  /** The events of the frame that starts at `slot`, in the order of time. */
  takeEvents(slot: number): KeyEvent[] {
    const { state } = this;
    if (state.queue.length === 0 && state.held.length === 0) return [];
    const overdue = this.takeRepeats(slot - 1);
    const queued = state.queue.splice(0);
    for (const { code, kind } of queued) {
      if (kind === PRESSED) {
        state.held.push({ code, repeatAt: slot + FIRST_REPEAT_SLOTS });
        state.latched |= STATE_BITS.get(code) ?? 0;
      } else state.held = state.held.filter((key) => key.code !== code);
    }
    return overdue.concat(queued, this.takeRepeats(slot));
  }

  /** The bits of the keys that are down, or were pressed since the last time. */
  takeStates(): number {
    let bits = this.state.latched;
    for (const { code } of this.state.held) bits |= STATE_BITS.get(code) ?? 0;
    this.state.latched = 0;
    return bits;
  }

  private takeRepeats(lastSlot: number): KeyEvent[] {
    const due: { code: number; at: number }[] = [];
    for (const key of this.state.held) {
      const count = Math.max(0, Math.floor((lastSlot - key.repeatAt) / REPEAT_SLOTS) + 1);
      for (let nth = 0; nth < Math.min(count, MAX_REPEATS_A_FRAME); nth++) {
        due.push({ code: key.code, at: key.repeatAt + nth * REPEAT_SLOTS });
      }
      key.repeatAt += count * REPEAT_SLOTS;
    }
    return due.sort((a, b) => a.at - b.at).map(({ code }) => ({ code, kind: REPEATED }));
  }

  private isDown(code: number): boolean {
    const last = this.state.queue.findLast((event) => event.code === code);
    return last ? last.kind === PRESSED : this.state.held.some((key) => key.code === code);
  }
}
