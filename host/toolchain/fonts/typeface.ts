// A font as the build knows it, whichever kind of file it came from.
import { InputError } from "../../base/errors.js";

export const SPACE = 32;
/** The code of the glyph that stands for all that a font lacks. It is the last of ASCII. */
export const UNKNOWN = 127;

export interface Glyph {
  /** How far the pen moves. */
  advance: number;
  /** Where `rows` begin: in pixels to the right of the pen, and above the baseline. */
  left: number;
  top: number;
  /** "#" is ink and "." is paper. */
  rows: string[];
}

export interface Typeface {
  height: number;
  /** The rows of a line that lie above the baseline. */
  baseline: number;
  /** The keys are code points. A glyph is made on demand, since a ROM uses few of a Chinese font's thousands. */
  glyphs: Map<number, () => Glyph>;
  /** The name of its character set, if that is not known. Its codes are then taken for Unicode's. */
  unknownCharset?: string;
}

/** The rows above the baseline and below it that a glyph's ink reaches. */
export function inkExtent({ top, rows }: Glyph): { above: number; below: number } {
  const inked = rows.map((row) => row.includes("#"));
  if (!inked.includes(true)) return { above: 0, below: 0 };
  return { above: top - inked.indexOf(true), below: inked.lastIndexOf(true) + 1 - top };
}

/** Refuses a font's file, for a problem on one of its lines. */
export function refuse(line: { number: number }, problem: string): never {
  throw new InputError(`line ${line.number}: ${problem}`);
}
