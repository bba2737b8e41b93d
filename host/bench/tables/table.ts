// A table is described once, and is drawn by cli/table.ts, by markdown.ts or by report/table.ts.
import { formatCount, percent } from "../../base/numbers.js";
import { printable } from "../../base/printable.js";

/** The colour in which something is shown. */
export type Tone = "bad" | "warn" | "good" | "plain";

/** A number is a count, and null leaves the cell empty. A part of a whole is shown as a percentage. */
export type Cell = string | number | null | { part: number; whole: number };

export interface Column<Row> {
  heading: string;
  /** A `name` comes from a program. A `remark` is dim, and a narrow page leaves it out. The default is `number`. */
  kind?: "number" | "text" | "name" | "remark";
  /** Only a wide page has room for such a column. */
  isExtra?: boolean;
  cell(row: Row): Cell;
  tone?(row: Row): Tone;
}

/** A table without rows is not drawn. */
export interface Table<Row = unknown> {
  columns: Column<Row>[];
  rows: Row[];
  /** How many rows to draw, if not all. A last line then counts the rest. */
  most?: number;
}

/** A table's cells as text that is safe to print. */
export function layOut<Row>({ columns: all, rows, most }: Table<Row>, hasExtras = false) {
  const columns = all.filter(({ isExtra }) => hasExtras || !isExtra);
  const shown = rows.slice(0, most).map((row) => ({
    row,
    cells: columns.map(({ cell, tone }) => ({ text: textOf(cell(row)), tone: tone?.(row) ?? "plain" })),
  }));
  const rest = rows.length > shown.length ? `and ${formatCount(rows.length - shown.length)} more` : null;
  return { columns, shown, rest };
}

/** Pages begin a heading with a capital, and the terminal does not. */
export function capitalised(heading: string): string {
  return heading.charAt(0).toUpperCase() + heading.slice(1);
}

function textOf(cell: Cell): string {
  if (typeof cell === "number") return formatCount(cell);
  if (typeof cell === "string") return printable(cell);
  return cell ? percent(cell.part, cell.whole) : "";
}
