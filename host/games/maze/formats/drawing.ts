// In a drawing a space may be floor, a margin, or only a gap between cells.
import type { Row } from "../../grid/rows.js";
import { type Span, spansIn } from "../../grid/source.js";
import { TOO_MANY } from "../maze.js";

const isWall = (char = " "): boolean => !/[ .SEG]/i.test(char);

export function rowOfCharacters(line: Span, cell = /./gsu): Row {
  return { at: line.at, cells: spansIn(line, cell, TOO_MANY) };
}

/** `floor` holds the characters that the user has named as floor. */
export function drawingRows(lines: Span[], floor: string): Row[] {
  const filled = lines.filter(({ text }) => text.trim() !== "");
  const dotted = filled.some(({ text }) => [...`.O□${floor.trim()}`].some((char) => text.includes(char)));
  if (dotted && filled.every(({ text }) => /^\S( \S){1,999}$/.test(text.trim()))) {
    return filled.map((line) => rowOfCharacters(line, /\S/g));
  }

  let left = Math.min(...filled.map(({ text }) => text.length - text.trimStart().length));
  let right = Math.max(...filled.map(({ text }) => text.trimEnd().length));
  const spacesInside = filled.some(({ text }) => text.slice(left, right).includes(" "));
  const framed = [filled[0], filled.at(-1)].every(
    (row) => isWall(row?.text[left]) && isWall(row?.text[right - 1]),
  );
  const spacesAreFloor = spacesInside || !dotted;
  const onlySpacesAreFloor = spacesInside && !dotted;
  if (onlySpacesAreFloor && !framed) {
    // With no outer wall to show where the maze ends, the spaces that all rows share belong to it.
    left = 0;
    right = Math.max(right, Math.min(...filled.map(({ text }) => text.length)));
  }

  const keepsEmptyLines = !dotted && areEmptyLinesFloor(lines, filled, right, spacesInside);
  const isFloorRow = (line: Span) =>
    line.text === ""
      ? keepsEmptyLines && isBetween(line, filled)
      : spacesAreFloor && line.text.length === right && (!framed || isBetween(line, filled));
  const drawn = lines
    .filter((line) => line.text.trim() !== "" || isFloorRow(line))
    .map(({ text, at }) => ({ text: text.slice(left, right), at: at + Math.min(left, text.length) }));
  const whole =
    onlySpacesAreFloor || keepsEmptyLines ? withSpacesRestored(drawn, right - left, framed) : drawn;
  const everyOther = onlySpacesAreFloor && framed && hasGaps(whole) ? /(?<=^(?:..)*)./g : undefined;
  return whole.map((line) => rowOfCharacters(line, everyOther));
}

function isBetween({ at }: Span, filled: Span[]): boolean {
  return at > filled[0].at && at < filled[filled.length - 1].at;
}

/**
 * An editor that trims spaces leaves nothing of a row of floor. An empty line is taken for one if other rows were
 * trimmed too, or if the drawing would otherwise be nothing but wall.
 */
function areEmptyLinesFloor(lines: Span[], filled: Span[], width: number, hasSpaces: boolean): boolean {
  const empty = lines.filter((line) => line.text === "" && isBetween(line, filled));
  if (empty.length === 0 || filled.some(({ text }) => text.endsWith(" "))) return false;
  if (!hasSpaces) return new Set(filled.map(({ text }) => text.trim()).join("")).size === 1;
  const isDoubleSpaced = empty.length >= filled.length - 1;
  return !isDoubleSpaced && filled.some(({ text }) => text.length < width);
}

/** Editors trim the spaces off the ends of lines. Rows that look more like a slip stay short, to be reported. */
function withSpacesRestored(lines: Span[], width: number, framed: boolean): Span[] {
  const hasCrookedFrame = !framed && hasWallsAboveAndBelow(lines.map(({ text }) => text.trim()));
  if (hasCrookedFrame || width > 2 * TOO_MANY) return lines;
  // A door in the right-hand wall has floor or a mark before it, not another wall.
  const lacksOneCell = (text: string) => framed && text.length === width - 1 && isWall(text.at(-1));
  return lines.map(({ text, at }) => ({ text: lacksOneCell(text) ? text : text.padEnd(width), at }));
}

/** Whether a walled drawing has a space between its cells, so that its top reads `# # # #`. */
function hasGaps(lines: Span[]): boolean {
  const isSpaced = ({ text }: Span) => /^(?:. ){2,999}.$/.test(text) && text.trim() !== "";
  return lines.every(isSpaced) && hasWallsAboveAndBelow(lines.map(({ text }) => text.replace(/(.) /g, "$1")));
}

/** The first and last rows are solid, but for a door in each. */
function hasWallsAboveAndBelow(rows: string[]): boolean {
  const isSolid = (row: string) => row.length > 2 && [...row].filter((char) => !isWall(char)).length <= 1;
  return rows.length > 2 && isSolid(rows[0]) && isSolid(rows[rows.length - 1]);
}
