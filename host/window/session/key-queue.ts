import { type Script, unpackEvent } from "../../machine/script.js";
import { KeyHolders } from "../key-holders.js";
import type { KeyChange } from "./run.js";

/** Presses wait while the machine is paused or stopped; more than this many changes are not kept. */
const MAX_WAITING = 64;

/** Gathers the key events for the next new frame: what the pages have sent since the last one, and a script's. */
export class KeyQueue {
  readonly pages = new KeyHolders<object>((code, down) => this.#add(code, down));
  #waiting: KeyChange[] = [];
  #script: Script["events"] = [];
  #nextScripted = 0;
  #jumped = false;

  /** The keys whose presses wait for the next frame, in order. */
  get pressed(): number[] {
    return this.#waiting.filter(({ down }) => down).map(({ code }) => code);
  }

  /** Plays `script` from frame 0 of a run, along with the pages' keys. */
  follow(script?: Script): void {
    this.#script = script?.events ?? [];
    this.forget();
  }

  /** Drops the keys that wait. */
  forget(): void {
    this.#waiting = [];
    this.jump();
  }

  /** Call when the machine moves to another frame of its history, where other keys may be down. */
  jump(): void {
    this.#jumped = true;
  }

  take(frame: number, downInMachine: number[]): KeyChange[] {
    const keys = this.#jumped ? this.#releasesAfterJump(frame, downInMachine) : [];
    this.#jumped = false;
    for (; this.#nextScripted < this.#script.length; this.#nextScripted++) {
      const event = unpackEvent(this.#script[this.#nextScripted]);
      if (event.frame !== frame) break;
      keys.push(event);
    }
    return keys.concat(this.#waiting.splice(0));
  }

  #releasesAfterJump(frame: number, downInMachine: number[]): KeyChange[] {
    const past = this.#script.filter((event) => unpackEvent(event).frame < frame);
    this.#nextScripted = past.length;
    const scripted = new Map<number, boolean>();
    for (const event of past) scripted.set(unpackEvent(event).code, unpackEvent(event).down);
    return downInMachine
      .filter((code) => !scripted.get(code) && (!this.pages.held.includes(code) || this.#isWaiting(code)))
      .map((code) => ({ code, down: false }));
  }

  #isWaiting(code: number): boolean {
    return this.#waiting.some((change) => change.code === code);
  }

  #add(code: number, down: boolean): void {
    // A full queue still accepts the release of a held key, or the key would stay down.
    const needed = !down && this.#waiting.findLast((change) => change.code === code)?.down !== false;
    if (needed || this.#waiting.length < MAX_WAITING) this.#waiting.push({ code, down });
  }
}
