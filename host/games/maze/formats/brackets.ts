// The brackets of a piece of source code in any C-like language or Python, and the words between them.
import type { Source, Span } from "../../grid/source.js";
import { TOO_MANY } from "../maze.js";

interface Word extends Span {
  quoted: boolean;
  startsLine: boolean;
}

export interface BracketGroup {
  at: number;
  opener: string;
  closed: boolean;
  startsLine: boolean;
  words: Word[];
  groups: BracketGroup[];
}

const CLOSERS: Record<string, string> = { "[": "]", "{": "}", "(": ")" };
const COMMENT = String.raw`//.*|#.*|/\*[\s\S]*?(?:\*/|$)`;
const STRING = String.raw`"[^"\n]{0,999}"|'[^'\n]{0,999}'`;
/** What holds no cells: types, a line's continuation, Rust's `vec!`, and a call such as `.toCharArray()`. */
const FILLER = String.raw`\[\]|(?:new|int|short|byte|char)\b|[\w:]{1,40}<[\w:<, ]{1,80}>+|\\|vec!|\.\w{1,30}\(\)`;
const TOKEN = new RegExp(String.raw`(${COMMENT}|${FILLER})|(${STRING})|[[\]{}();\n]|[^\s,;[\]{}()]+`, "g");
/** Four times the cells of the largest maze. */
const MAX_TOKENS = 4 * TOO_MANY * TOO_MANY;

/** Every group at any depth, in the order that they open. */
export function groupsOf(source: Source): BracketGroup[] {
  const all: BracketGroup[] = [];
  const open: BracketGroup[] = [];
  let startsLine = true;
  let count = 0;
  for (const { 0: text, 1: ignored, 2: string, index: at } of source.text.matchAll(TOKEN)) {
    if (text === "\n" || text === ";") {
      startsLine = true;
      continue;
    }
    if (++count > MAX_TOKENS) throw source.error(at, "this is too long to be a maze");
    if (ignored) continue;
    const current = open.at(-1);
    if ("[{(".includes(text)) {
      const group = { at, opener: text, closed: false, startsLine, words: [], groups: [] };
      for (const list of [all, open, current?.groups]) list?.push(group);
    } else if ("]})".includes(text)) {
      if (current) current.closed = text === CLOSERS[current.opener];
      open.pop();
    } else if (string) current?.words.push({ text: text.slice(1, -1), at: at + 1, quoted: true, startsLine });
    else current?.words.push({ text, at, quoted: false, startsLine });
    startsLine = false;
  }
  return all;
}
