// Breakpoints and pins live in the session. The browser keeps a copy, and gives it to a host that has started again.
import * as v from "valibot";
import type { DebugView } from "../debug-replies.js";
import { recall, remember } from "./preferences.js";
import type { Send } from "./view.js";

const text = v.pipe(v.string(), v.maxLength(255));
const condition = v.nullable(text);
const Marks = v.object({
  format: v.literal(1),
  lines: v.array(
    v.object({ file: v.string(), line: v.pipe(v.number(), v.integer(), v.minValue(1)), condition }),
  ),
  changes: v.array(v.object({ name: text, condition })),
  pins: v.array(text),
});
type Marks = v.InferOutput<typeof Marks>;
const StoredMarks = v.pipe(v.string(), v.parseJson(), Marks);

function marksIn({ breakpoints, pins }: DebugView): Marks {
  return {
    format: 1,
    lines: breakpoints.lines.map(({ place, condition }) => ({ ...place, condition })),
    changes: breakpoints.changes.map(({ name, condition }) => ({ name, condition })),
    pins,
  };
}

export class KeptMarks {
  /** For each ROM that this host has shown, the marks that it had last, as JSON. */
  readonly #latest = new Map<string, string>();

  constructor(
    private readonly send: Send,
    private readonly warn: (text: string) => void,
  ) {}

  hostChanged(): void {
    this.#latest.clear();
  }

  /** Call this with each view of the debugger that the session sends. */
  follow(rom: string, debug: DebugView): void {
    if (debug.files.length === 0) return;
    const marks = marksIn(debug);
    const [before, now] = [this.#latest.get(rom), JSON.stringify(marks)];
    this.#latest.set(rom, now);
    const hasNone = marks.lines.length + marks.changes.length + marks.pins.length === 0;
    if (before === undefined && hasNone) this.#restore(rom, debug);
    else if (before !== now) remember(`marks/${rom}`, now);
  }

  #restore(rom: string, { files }: DebugView): void {
    const stored = v.safeParse(StoredMarks, recall(`marks/${rom}`));
    if (!stored.success) return;
    const { lines, changes, pins } = stored.output;
    for (const { file: name, line, condition } of lines) {
      const file = files.findIndex((each) => each.name === name);
      if (file < 0) this.warn(`The breakpoint in ${name} is gone, since the ROM no longer has that file`);
      else this.send({ type: "break-at", file, line, on: true, condition: condition ?? "" });
    }
    for (const { name, condition } of changes)
      this.send({ type: "break-on-change", name, on: true, condition: condition ?? "" });
    for (const name of pins) this.send({ type: "pin", name, on: true });
  }
}
