// One ROM's breakpoints. They go by lines and names, so they outlast a reset and a rebuild.
import { InputError } from "../../base/errors.js";
import { type Place, splitLines } from "../place.js";
import type { Condition } from "../variables/condition.js";
import { movedLine } from "./moved-line.js";

const MAX_OF_A_KIND = 64;

export interface LineBreakpoint extends Place {
  condition?: Condition;
}

/** It stops the run after the variable with this name changes. */
export interface ChangeBreakpoint {
  name: string;
  condition?: Condition;
}

export class Breakpoints {
  lines: LineBreakpoint[] = [];
  changes: ChangeBreakpoint[] = [];
  /** The text that each line's number refers to, by the file's name. */
  readonly #texts = new Map<string, string>();

  get isEmpty(): boolean {
    return this.lines.length + this.changes.length === 0;
  }

  setLine(breakpoint: LineBreakpoint, on: boolean): void {
    const index = this.lines.findIndex(
      ({ file, line }) => file === breakpoint.file && line === breakpoint.line,
    );
    this.lines = updated(this.lines, index, on ? breakpoint : null, "breakpoints on lines");
  }

  setChange(breakpoint: ChangeBreakpoint, on: boolean): void {
    const index = this.changes.findIndex(({ name }) => name === breakpoint.name);
    this.changes = updated(this.changes, index, on ? breakpoint : null, "breakpoints on variables");
  }

  clear(): void {
    this.lines = [];
    this.changes = [];
  }

  /** Moves each breakpoint of a file with its line, into the text that another build has. */
  follow(file: string, text: string): void {
    const old = this.#texts.get(file) ?? text;
    this.#texts.set(file, text);
    if (old === text) return;
    const moving = this.lines.filter((place) => place.file === file);
    this.lines = this.lines.filter((place) => place.file !== file);
    for (const place of moving) {
      const line = movedLine(splitLines(old), splitLines(text), place.line);
      if (line !== null) this.setLine({ ...place, line }, true);
    }
  }
}

/** The list with its item at `index` replaced, or with null, removed. An item with no index is added if there is room. */
export function updated<Item>(list: Item[], index: number, item: Item | null, what: string): Item[] {
  if (item === null) return list.filter((_, nth) => nth !== index);
  if (index >= 0) return list.with(index, item);
  if (list.length >= MAX_OF_A_KIND) throw new InputError(`A ROM can have at most ${MAX_OF_A_KIND} ${what}`);
  return [...list, item];
}
