// An array literal in Java, C, Python, JSON and their like, with whatever code stands around it.
import { isSymbol, type Row, rowOfCharacters, TOO_MANY } from "./rows.js";
import type { Source, Span } from "./source.js";

interface Word extends Span {
  quoted: boolean;
  startsLine: boolean;
}

interface Group {
  at: number;
  opener: string;
  closed: boolean;
  words: Word[];
  groups: Group[];
}

const CLOSERS: Record<string, string> = { "[": "]", "{": "}", "(": ")" };
const TOKEN =
  /\/\/.*|#.*|\/\*[\s\S]*?(?:\*\/|$)|"[^"\n]{0,999}"|'[^'\n]{0,999}'|[[\]{}();\n]|[^\s,;[\]{}()]+/g;
/** Four times the cells of the largest maze. */
const MAX_TOKENS = 4 * TOO_MANY * TOO_MANY;

/** The rows of the literal in `source`, or null if it has none. */
export function literalRows(source: Source): Row[] | null {
  if (!/[[{(]/.test(source.text)) return null;
  const [largest, ...others] = groupsOf(source)
    .map((group) => ({ group, rows: rowsOf(group) }))
    .filter(({ rows }) => rows.some(({ cells }) => cells.some(isSymbol)))
    .map((table) => ({ ...table, cells: table.rows.flatMap((row) => row.cells) }))
    .sort((a, b) => b.cells.length - a.cells.length);
  if (!largest) return null;

  const open = [...largest.group.groups, largest.group].find((group) => !group.closed);
  if (open) throw source.error(open.at, `this "${open.opener}" is never closed`);
  const rival = others.find(({ rows, cells }) => rows.length > 1 && cells.every(isSymbol));
  if (rival) {
    const line = source.lineOf(largest.group.at);
    throw source.error(
      rival.group.at,
      `this array could be the maze, and so could the one on line ${line}; keep one`,
    );
  }
  return largest.rows;
}

/** Every bracketed group, and first the whole text as one, since rows are also pasted without a wrapper. */
function groupsOf(source: Source): Group[] {
  const all: Group[] = [{ at: 0, opener: "", closed: true, words: [], groups: [] }];
  const open = [all[0]];
  let startsLine = true;
  let count = 0;
  for (const { 0: text, index: at } of source.text.matchAll(TOKEN)) {
    const current = open[open.length - 1];
    if (text !== "\n" && ++count > MAX_TOKENS) throw source.error(at, "this is too long to be a maze");
    if (text === "\n" || text === ";") startsLine = true;
    else if (/^[[{(]/.test(text)) {
      const group = { at, opener: text, closed: false, words: [], groups: [] };
      for (const list of [all, open, current.groups]) list.push(group);
    } else if (/^[\]})]/.test(text)) {
      if (open.length === 1) continue;
      current.closed = text === CLOSERS[current.opener];
      open.pop();
    } else if (!/^(#|\/[/*])/.test(text)) {
      const quoted = /^(".*"|'.*')$/.test(text);
      current.words.push({
        text: quoted ? text.slice(1, -1) : text,
        at: quoted ? at + 1 : at,
        quoted,
        startsLine,
      });
      startsLine = false;
    }
  }
  return all;
}

/** The group read as a table; none if it has some other shape. */
function rowsOf(group: Group): Row[] {
  if (group.groups.length === 0) return group.opener ? flatRows(group.words) : [];
  // Leaves out the brackets of `int[][]`, `new int[]` and `maze[8][10]`, which touch a name or each other.
  const lists = group.groups.filter((inner, i) => !isDimension(inner, group.groups[i - 1], group.words));
  const lost = lists.find((inner) => !inner.closed && inner.words.length > 1 && inner.words.every(isSymbol));
  if (!lost && lists.some((inner) => inner.groups.length > 0)) return [];
  const bare = group.words.every(({ text }) => /^(new|int|byte|char|\\)$/.test(text));
  const isTable = lists.length > 1 && lists.every(({ opener }) => opener === lists[0].opener);
  const rowsOnly =
    isTable && lists.filter(({ words }) => words.filter(isSymbol).length > 1).length * 2 > lists.length;
  if (!(bare && group.opener) && !rowsOnly && !(bare && lists.length === 1)) return [];
  const stray = group.opener && group.words.find(isSymbol);
  const rows = lists.map(({ at, words }) => ({ at, cells: words }));
  return stray ? [...rows, { at: stray.at, cells: [stray] }] : rows;
}

function isDimension(group: Group, before: Group | undefined, words: Word[]): boolean {
  if (group.opener !== "[" || group.words.length > 1 || group.groups.length > 0) return false;
  return words.length > 0 && (before?.opener === "[" || words[0].at < group.at);
}

/** A list of strings has a row in each; a flat list of cells has a row on each line. */
function flatRows(words: Word[]): Row[] {
  if (words.length > 0 && words.every(({ quoted, text }) => quoted && text.length > 1)) {
    const drawn = words.filter(({ text }) => /^[#.01 ]/.test(text) || /#/.test(text));
    return drawn.length * 2 >= words.length ? words.slice(0, TOO_MANY).map(rowOfCharacters) : [];
  }
  const rows: Row[] = [];
  for (const word of words) {
    if (word.startsLine || rows.length === 0) rows.push({ at: word.at, cells: [] });
    rows[rows.length - 1].cells.push(word);
  }
  return rows.length > 1 && words.filter(isSymbol).length * 2 > words.length ? rows : [];
}
