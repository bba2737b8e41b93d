// Stands between a running ROM and the place where its store lasts.
//
// A store is opaque, so two versions cannot be merged. A save therefore replaces only the contents
// that it grew from. A run that was rewound past a save no longer has those, and its saves go to a
// copy beside the store. When another host has saved meanwhile, its version becomes such a copy.

import { messageOf } from "../../base/errors.js";
import { sameBytes } from "./same-bytes.js";

/** One ROM's place on a disk or in a browser. Each method throws an error that says what went wrong. */
export interface StoreSlot {
  /** Empty if nothing was ever saved. */
  read(): Uint8Array;
  write(bytes: Uint8Array): void;
  /** Writes a copy beside the store, replacing any with the same label, and says where. */
  writeCopy(label: string, bytes: Uint8Array): string;
}

/** A ROM may save in every frame; the disk hears of it this often. */
const WRITE_INTERVAL_MS = 1000;
/** Clashes this close together come from one other host that keeps saving, and share one copy. */
const SAME_RIVAL_MS = 3 * WRITE_INTERVAL_MS;

export class StoreKeeper {
  /** What the slot held when it was last read or written. */
  #seen: Uint8Array = new Uint8Array();
  /** What the slot should hold. */
  #current: Uint8Array = this.#seen;
  #branch: { label: string; bytes: Uint8Array; written: boolean } | null = null;
  #rival: { label: string; at: number } | null = null;
  #cooldown: ReturnType<typeof setTimeout> | undefined;
  #lastProblem = "";

  constructor(
    private readonly slot: StoreSlot,
    private readonly warn: (text: string) => void,
  ) {}

  /** The store for a new run. While the slot cannot be written, saves still last from run to run. */
  load(): Uint8Array {
    this.flush();
    if (sameBytes(this.#current, this.#seen)) {
      this.#attempt("The store could not be read", () => {
        this.#current = this.#seen = this.slot.read();
      });
    }
    return this.#current;
  }

  /** Whether a machine with this store is out of step with the slot, and has saved nevertheless. */
  isApart(store: Uint8Array): boolean {
    return !!this.#branch && sameBytes(store, this.#branch.bytes) && !sameBytes(store, this.#current);
  }

  /** The ROM replaced `before` with `after`. */
  save(before: Uint8Array, after: Uint8Array): void {
    if (this.#current.length === 0 || sameBytes(before, this.#current)) this.#current = after;
    else if (!sameBytes(after, this.#current)) {
      const continued = this.#branch && sameBytes(before, this.#branch.bytes) ? this.#branch : null;
      if (!continued) this.flush();
      this.#branch = { label: continued?.label ?? newLabel("rewound"), bytes: after, written: false };
    }
    if (this.#cooldown === undefined) this.#writeSoon();
  }

  /** Makes `store` the ROM's store, and keeps the one that it replaces as a copy. Says where that is. */
  adopt(store: Uint8Array): string | null {
    let place: string | null = null;
    this.#attempt("The store could not be replaced", () => {
      place = this.slot.writeCopy(newLabel("replaced"), this.#current);
      this.#current = store;
    });
    this.flush();
    return place;
  }

  /** Writes what is waiting, and leaves no timer behind. */
  flush(): boolean {
    clearTimeout(this.#cooldown);
    this.#cooldown = undefined;
    const branch = this.#branch?.written === false ? this.#branch : null;
    const changed = !sameBytes(this.#current, this.#seen);
    if (!branch && !changed) return false;
    this.#attempt("The store could not be saved; play goes on, but saves will not last", () => {
      if (changed) this.#writeCurrent();
      if (branch) {
        this.slot.writeCopy(branch.label, branch.bytes);
        branch.written = true;
      }
    });
    return true;
  }

  #writeSoon(): void {
    if (this.flush()) this.#cooldown = setTimeout(() => this.#writeSoon(), WRITE_INTERVAL_MS);
  }

  #writeCurrent(): void {
    const found = this.slot.read();
    if (found.length > 0 && !sameBytes(found, this.#seen) && !sameBytes(found, this.#current)) {
      this.#keepRival(found);
    }
    this.slot.write(this.#current);
    this.#seen = this.#current;
  }

  #keepRival(store: Uint8Array): void {
    const now = performance.now();
    const ongoing = this.#rival && now - this.#rival.at < SAME_RIVAL_MS ? this.#rival : null;
    const label = ongoing?.label ?? newLabel("other");
    const place = this.slot.writeCopy(label, store);
    this.#rival = { label, at: now };
    if (!ongoing) this.warn(`Another handset has saved this ROM too. Its store is kept as ${place}`);
  }

  #attempt(failure: string, action: () => void): void {
    try {
      action();
      this.#lastProblem = "";
    } catch (error) {
      const problem = `${failure} (${messageOf(error)})`;
      if (problem !== this.#lastProblem) this.warn(problem);
      this.#lastProblem = problem;
    }
  }
}

/** Sorts by time, and differs between hosts: `rewound-20030614-093000-k3f9`. */
export function newLabel(kind: string): string {
  const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return `${kind}-${time}-${Math.random().toString(36).slice(2, 6)}`;
}
