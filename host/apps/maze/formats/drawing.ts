// In a drawing a space may be floor, a margin, or only a gap between cells.
import { type Row, rowOfCharacters, TOO_MANY } from "./rows.js";
import { type Span, spansIn } from "./source.js";

export function drawingRows(lines: Span[]): Row[] {
  const filled = lines.filter(({ text }) => text.trim() !== "");
  const dotted = filled.some(({ text }) => text.includes("."));
  if (dotted && filled.every(({ text }) => /^\S( \S){1,999}$/.test(text.trim()))) {
    return filled.map((line) => ({ at: line.at, cells: spansIn(line, /\S/g, TOO_MANY) }));
  }

  let left = Math.min(...filled.map(({ text }) => text.length - text.trimStart().length));
  let right = Math.max(...filled.map(({ text }) => text.trimEnd().length));
  const spacesInside = filled.some(({ text }) => text.slice(left, right).includes(" "));
  const framed = [filled[0], filled.at(-1)].every(
    (line) => line?.text[left] === "#" && line.text[right - 1] === "#",
  );
  const spacesAreFloor = spacesInside || !dotted;
  if (spacesInside && !dotted && !framed) {
    // With no outer wall to show where the maze ends, the spaces that all rows share belong to it.
    left = 0;
    right = Math.max(right, Math.min(...filled.map(({ text }) => text.length)));
  }

  const isInside = ({ at }: Span) => !framed || (at > filled[0].at && at < filled[filled.length - 1].at);
  const isFloorRow = (line: Span) => spacesAreFloor && line.text.length === right && isInside(line);
  return lines
    .filter((line) => line.text.trim() !== "" || isFloorRow(line))
    .map(({ text, at }) => rowOfCharacters({ text: text.slice(left, right), at: at + left }));
}
