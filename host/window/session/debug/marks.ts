// What the user has marked in one ROM. Marks go by lines and names, so they outlast a reset and a rebuild.
import { InputError } from "../../../base/errors.js";
import type { Place } from "../../../debug/place.js";
import { type Source, splitLines } from "../../debug-replies.js";
import { movedLine } from "./moved-line.js";

const MAX_OF_A_KIND = 64;

export class Marks {
  lines: Place[] = [];
  /** The variables whose changes stop the run. */
  changes: string[] = [];
  pins: string[] = [];
  /** The text that each line's number refers to, by the file's name. */
  readonly #texts = new Map<string, string>();

  get hasBreakpoints(): boolean {
    return this.lines.length > 0 || this.changes.length > 0;
  }

  setLine(place: Place, on: boolean): void {
    const others = this.lines.filter(({ file, line }) => file !== place.file || line !== place.line);
    this.lines = on ? added(others, place, "breakpoints on lines") : others;
  }

  setName(kind: "changes" | "pins", name: string, on: boolean): void {
    const others = this[kind].filter((other) => other !== name);
    this[kind] = on ? added(others, name, kind === "pins" ? "pins" : "breakpoints on variables") : others;
  }

  clearBreakpoints(): void {
    this.lines = [];
    this.changes = [];
  }

  /** Moves each breakpoint with its line, into the files of another build. */
  follow(files: Source[]): void {
    for (const source of files) {
      if (!("text" in source)) continue;
      const { name: file, text } = source;
      const old = this.#texts.get(file) ?? text;
      this.#texts.set(file, text);
      if (old === text) continue;
      const moving = this.lines.filter((place) => place.file === file);
      this.lines = this.lines.filter((place) => place.file !== file);
      for (const place of moving) {
        const line = movedLine(splitLines(old), splitLines(text), place.line);
        if (line !== null) this.setLine({ file, line }, true);
      }
    }
  }
}

function added<Mark>(marks: Mark[], mark: Mark, what: string): Mark[] {
  if (marks.length >= MAX_OF_A_KIND) throw new InputError(`A ROM can have at most ${MAX_OF_A_KIND} ${what}`);
  return [...marks, mark];
}
