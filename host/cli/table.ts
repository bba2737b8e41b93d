/** Lines up rows of cells. `alignment` has a letter for each column: `l` for left, `r` for right. */
export function formatTable(rows: string[][], alignment: string): string[] {
  const widths = [...alignment].map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return rows.map((row) =>
    row
      .map((cell, column) =>
        alignment[column] === "r" ? cell.padStart(widths[column]) : cell.padEnd(widths[column]),
      )
      .join("  ")
      .trimEnd(),
  );
}
