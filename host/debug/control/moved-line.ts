/** Where a line, counted from 1, is after its file was edited. Null if it was deleted. */
export function movedLine(before: string[], after: string[], line: number): number | null {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (line <= head) return line;
  if (line > before.length - tail) return line + after.length - before.length;

  // It lies between the first edit and the last, so it is known by its text.
  const text = before[line - 1].trim();
  const alike = (lines: string[]): number[] =>
    lines.flatMap((each, at) =>
      at >= head && at < lines.length - tail && each.trim() === text ? [at + 1] : [],
    );
  const [old, now] = [alike(before), alike(after)];
  if (old.length === now.length) return now[old.indexOf(line)];
  const [nearest] = now.sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
  // With no such text left and no line added or removed, the line itself was edited.
  return nearest ?? (before.length === after.length ? line : null);
}
