/** A click on a heading sorts by that column: numbers from the largest, names from A; again reverses it. */
export function makeSortable(table: HTMLTableElement): void {
  const headings = [...table.querySelectorAll("th")];
  const body = table.tBodies[0];
  headings.forEach((heading, column) => {
    heading.querySelector("button")?.addEventListener("click", () => {
      const numeric = heading.classList.contains("number");
      const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = descending ? "descending" : "ascending";
      const text = (row: HTMLTableRowElement) => row.cells[column].textContent ?? "";
      const rows = [...body.rows].sort((a, b) => text(a).localeCompare(text(b), "en"));
      const value = (row: HTMLTableRowElement) => Number.parseFloat(text(row).replace(/[,<]/g, "")) || 0;
      if (numeric) rows.sort((a, b) => value(a) - value(b));
      for (const row of descending ? rows.reverse() : rows) body.append(row);
    });
  });
}

/** Leaves the rows whose first cell contains `term`. */
export function filterRows(table: HTMLTableElement, term: string): void {
  for (const row of table.tBodies[0].rows) {
    row.hidden = !row.cells[0].textContent?.toLowerCase().includes(term.toLowerCase());
  }
}
