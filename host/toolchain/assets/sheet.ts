// A sheet is a picture that holds frames or tiles in rows, perhaps with gaps between them.
import { InputError } from "../../base/errors.js";
import { formatCount } from "../../base/numbers.js";
import type { Picture } from "../../base/picture.js";
import { isBlank } from "./sprite.js";

const MOST_FRAMES = 0xffff;

export interface Cut {
  width: number;
  height: number;
  /** The pixels before the first frame, and between frames. */
  margin: number;
  spacing: number;
}

/** How many whole frames fit across and down. */
export function gridOf(sheet: Picture, { width, height, margin, spacing }: Cut): [number, number] {
  const fitting = (room: number, side: number) => Math.floor((room - margin + spacing) / (side + spacing));
  return [Math.max(0, fitting(sheet.width, width)), Math.max(0, fitting(sheet.height, height))];
}

/** The whole frames of a sheet, row by row. */
export function cutSheet(sheet: Picture, cut: Cut): Picture[] {
  const { width, height, margin, spacing } = cut;
  const [columns, rows] = gridOf(sheet, cut);
  if (columns * rows === 0) throw new InputError(`the picture has no room for ${width}x${height} pixels`);
  if (columns * rows > MOST_FRAMES) {
    throw new InputError(
      `the picture has over ${formatCount(MOST_FRAMES)} parts of ${width}x${height} pixels`,
    );
  }
  return Array.from({ length: columns * rows }, (_, index) => {
    const left = margin + (index % columns) * (width + spacing);
    const top = margin + Math.floor(index / columns) * (height + spacing);
    return crop(sheet, left, top, width, height);
  });
}

/** The same frames in the same rows, with nothing round or between them. */
export function withoutGaps(sheet: Picture, cut: Cut): Picture {
  const [columns, rows] = gridOf(sheet, cut);
  const frames = cutSheet(sheet, cut);
  const joined = blankPicture(columns * cut.width, rows * cut.height);
  for (const [index, frame] of frames.entries()) {
    copyInto(joined, frame, (index % columns) * cut.width, Math.floor(index / columns) * cut.height);
  }
  return joined;
}

/** Whether something is drawn beyond the last whole frames and their gap, which suggests a wrong measure. */
export function hasLeftovers(sheet: Picture, cut: Cut): boolean {
  const { width, height, margin, spacing } = cut;
  const [columns, rows] = gridOf(sheet, cut);
  const end = (count: number, side: number) =>
    margin + count * (side + spacing) + Math.max(0, margin - spacing);
  const [right, bottom] = [end(columns, width), end(rows, height)];
  return (
    !isBlank(crop(sheet, right, 0, Math.max(0, sheet.width - right), sheet.height)) ||
    !isBlank(crop(sheet, 0, bottom, sheet.width, Math.max(0, sheet.height - bottom)))
  );
}

export function blankPicture(width: number, height: number): Picture {
  return { width, height, data: new Uint8Array(width * height * 4) };
}

/** Whatever of the rectangle lies outside the picture is transparent. */
export function crop(picture: Picture, left: number, top: number, width: number, height: number): Picture {
  const part = blankPicture(width, height);
  copyInto(part, picture, -left, -top);
  return part;
}

function copyInto(to: Picture, from: Picture, x: number, y: number): void {
  const [left, right] = [Math.max(0, x), Math.min(to.width, x + from.width)];
  if (left >= right) return;
  for (let row = Math.max(0, y); row < Math.min(to.height, y + from.height); row++) {
    const start = ((row - y) * from.width + left - x) * 4;
    to.data.set(from.data.subarray(start, start + (right - left) * 4), (row * to.width + left) * 4);
  }
}
