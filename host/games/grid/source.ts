import { InputError } from "../../base/errors.js";

/** A piece of a text, and its offset there. */
export interface Span {
  text: string;
  at: number;
}

const FULL_WIDTH_OFFSET = 0xfee0;

/** A file's text, able to say where a problem lies. Full-width and odd spaces read as plain ones. */
export class Source {
  readonly text: string;

  constructor(text: string) {
    // One character for one, so that columns stay true.
    this.text = text
      .replace(/[\uff01-\uff5e]/g, (char) => String.fromCharCode(char.charCodeAt(0) - FULL_WIDTH_OFFSET))
      .replace(/[\u00a0\u2007\u202f\u3000]/g, " ")
      .replace(/[\u201c\u201d]/g, '"')
      .replace(/[\u2018\u2019]/g, "'")
      .replace(/\u3001/g, ",");
  }

  *lines(): Generator<Span> {
    for (const match of this.text.matchAll(/[^\n]+|(?<=^|\n)(?=\n)/g))
      yield { text: match[0], at: match.index };
  }

  lineOf(at: number): number {
    return this.text.slice(0, at).split("\n").length;
  }

  error(at: number, problem: string): InputError {
    const column = at - this.text.slice(0, at).lastIndexOf("\n");
    return new InputError(`line ${this.lineOf(at)}, column ${column}: ${problem}`);
  }
}

/** The first `limit` matches of a global pattern in a span. */
export function spansIn({ text, at }: Span, pattern: RegExp, limit: number): Span[] {
  const spans: Span[] = [];
  for (const match of text.matchAll(pattern)) {
    if (spans.push({ text: match[0], at: at + match.index }) === limit) break;
  }
  return spans;
}
