import { stripVTControlCharacters } from "node:util";
import { layOut, type Table, type Tone } from "../bench/tables/table.js";
import { print, standardOutput } from "./output.js";

const COLOURS = { bad: "red", warn: "yellow", good: "green" } as const;

export function paint(tone: Tone, text: string): string {
  return tone === "plain" ? text : standardOutput.paint(COLOURS[tone], text);
}

/** Prints a table, indented, with an empty line after it. */
export function printTable(table: Table): void {
  if (table.rows.length === 0) return;
  const { columns, shown, rest } = layOut(table);
  const rows = shown.map(({ cells }) => cells.map(({ text, tone }) => paint(tone, text)));
  const alignment = columns.map(({ kind = "number" }) => (kind === "number" ? "r" : "l")).join("");
  const [headings, ...lines] = formatTable([columns.map(({ heading }) => heading), ...rows], alignment);
  for (const line of [standardOutput.paint("dim", headings), ...lines]) print(`  ${line}`);
  print(rest ? `  ${rest}\n` : "");
}

/** Lines up rows of cells. `alignment` has a letter for each column: `l` for left, `r` for right. */
export function formatTable(rows: string[][], alignment: string): string[] {
  const widthOf = (cell = ""): number => stripVTControlCharacters(cell).length;
  const widths = [...alignment].map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 0),
  );
  const padded = (cell: string, column: number): string => {
    const gap = " ".repeat(widths[column] - widthOf(cell));
    return alignment[column] === "r" ? gap + cell : cell + gap;
  };
  return rows.map((row) => row.map(padded).join("  ").trimEnd());
}
