// What mazes and boards have in common as text: rows of cells, perhaps numbered, perhaps under their size.
import Papa from "papaparse";
import { tally } from "../../base/maps.js";
import type { Span } from "./source.js";

export interface Row {
  at: number;
  cells: Span[];
}

/** The fields of a line of CSV, without the spaces and quotation marks around them. */
export function fieldsOf(line: Span, delimiter: string, limit?: number): Span[] {
  const [fields = []] = Papa.parse<string[]>(line.text, { delimiter, newline: "\n" }).data;
  let end = -1;
  return fields.slice(0, limit).map((field) => {
    const start = Math.max(end + 1, line.text.indexOf(field, end + 1));
    end = start + field.length;
    const isQuotedSpace = field === " " && line.text[start - 1] === '"';
    const text = isQuotedSpace ? field : field.trim().replace(/^(["'])(.*)\1$/, "$2");
    return { text, at: line.at + start + field.indexOf(text) };
  });
}

/** The commonest value. An error can then point at the row that differs, even if that is the first. */
export function commonest(values: number[]): number {
  return [...tally(values)].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [0, 0])[0];
}

/** Whether `line` is the size of a grid, either way round: `8 10`, `10x8`, or `8` for a square. */
export function givesSize(line: string, width: number, height: number): boolean {
  const [, one, other = one] = /^(\d{1,3})(?:[\s,;x\u00d7"]+(\d{1,3}))?[\s,;"]*$/i.exec(line.trim()) ?? [];
  return width * height > 1 && +one * +other === width * height && [width, height].includes(+one);
}

/** Whether labels count upward, as `1 2 3`, `V1 V2 V3` and `A B C` do. */
export function countsUp(labels: string[]): boolean {
  const places = labels.map((label) => Number(/^\D*(\d+)\W?$/.exec(label)?.[1] ?? label.codePointAt(0)));
  return places.every((place, i) => place === places[0] + i);
}
