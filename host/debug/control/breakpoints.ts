// One ROM's breakpoints. They go by lines and names, so they outlast a reset and a rebuild.
import { InputError } from "../../base/errors.js";
import { type Place, splitLines } from "../place.js";
import { movedLine } from "./moved-line.js";

const MAX_OF_A_KIND = 64;

export class Breakpoints {
  lines: Place[] = [];
  /** The variables whose changes stop the run. */
  changes: string[] = [];
  /** The text that each line's number refers to, by the file's name. */
  readonly #texts = new Map<string, string>();

  get isEmpty(): boolean {
    return this.lines.length + this.changes.length === 0;
  }

  setLine(place: Place, on: boolean): void {
    const others = this.lines.filter(({ file, line }) => file !== place.file || line !== place.line);
    this.lines = on ? added(others, place, "breakpoints on lines") : others;
  }

  setChange(name: string, on: boolean): void {
    const others = this.changes.filter((other) => other !== name);
    this.changes = on ? added(others, name, "breakpoints on variables") : others;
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
      if (line !== null) this.setLine({ file, line }, true);
    }
  }
}

/** The list with one more item, unless it is full. */
export function added<Item>(list: Item[], item: Item, what: string): Item[] {
  if (list.length >= MAX_OF_A_KIND) throw new InputError(`A ROM can have at most ${MAX_OF_A_KIND} ${what}`);
  return [...list, item];
}
