import { capitalised, layOut, type Table } from "../bench/tables/table.js";
import { bar, type Content, html, type Markup } from "./markup.js";

interface TableStyle<Row> {
  /** Dresses the first cell of a row, with a link or a swatch. */
  lead?(row: Row, content: Content): Content;
  /** The heading of the column that the rows are sorted by. The page's script then lets the reader sort by others. */
  sortedBy?: string;
}

export function htmlTable<Row>(table: Table<Row>, { lead, sortedBy }: TableStyle<Row> = {}): Content {
  if (table.rows.length === 0) return null;
  const { columns, shown, rest } = layOut(table, true);
  const classes = columns.map(({ kind = "number", isExtra }) => (isExtra ? `${kind} extra` : kind));
  const headings = columns.map(({ heading }, column) => {
    const label = sortedBy && heading ? html`<button>${capitalised(heading)}</button>` : capitalised(heading);
    return html`<th class="${classes[column]}"${heading === sortedBy && html` aria-sort="descending"`}>${label}</th>`;
  });
  const rows = shown.map(({ row, cells }): Markup => {
    const parts = cells.map(({ text, tone }, column) => {
      const { kind, cell } = columns[column];
      const value = cell(row);
      const content = kind === "name" ? html`<code>${text}</code>` : text;
      const share = typeof value === "object" && value && bar(value.part, value.whole);
      return html`<td class="${classes[column]}${tone !== "plain" && ` ${tone}`}">${lead && column === 0 ? lead(row, content) : content}${share}</td>`;
    });
    return html`<tr>${parts}</tr>\n`;
  });
  return html`<div class="table scroll" tabindex="0"><table><thead><tr>${headings}</tr></thead>
<tbody>${rows}${rest && html`<tr><td class="hint">${rest}</td></tr>`}</tbody></table></div>`;
}
