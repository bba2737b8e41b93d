// The grid as it was read, coloured by what its symbols now mean.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { MazeDraft } from "../../../games/maze/draft.js";
import type { Cell, Meaning } from "../../../games/maze/maze.js";

/** In CSS pixels. The style sheet shrinks the picture further on a narrow screen. */
const ROOM = { width: 420, height: 220, largestCell: 30, smallestLettered: 9 };
/** The canvas has two pixels to a CSS pixel, so that letters are sharp on any screen. */
const pixelsOf = (side: number): number => Math.ceil(2 * side);

interface PreviewProps {
  draft: MazeDraft;
  /** Row by row. */
  meanings: Meaning[];
  onPick(cell: Cell): void;
}

export function Preview({ draft, meanings, onPick }: PreviewProps) {
  const { width, height } = draft;
  const side = Math.min(ROOM.width / width, ROOM.height / height, ROOM.largestCell);
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) paint(canvas.current, draft, meanings, side);
  }, [draft, meanings, side]);
  const pick = (event: MouseEvent, { clientWidth, clientHeight }: HTMLCanvasElement) => {
    const place = (offset: number, length: number, cells: number) =>
      Math.min(cells - 1, Math.max(0, Math.floor((offset / length) * cells)));
    onPick([place(event.offsetY, clientHeight, height), place(event.offsetX, clientWidth, width)]);
  };
  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={`The grid as it was read: ${width} columns and ${height} rows`}
      width={width * pixelsOf(side)}
      height={height * pixelsOf(side)}
      style={{ width: `${width * side}px` }}
      onClick={(event) => pick(event, event.currentTarget)}
    />
  );
}

function paint(canvas: HTMLCanvasElement, draft: MazeDraft, meanings: Meaning[], side: number): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const style = getComputedStyle(canvas);
  const colours = new Map([...new Set(meanings)].map((one) => [one, style.getPropertyValue(`--${one}`)]));
  const isLettered = draft.kind !== "picture" && side >= ROOM.smallestLettered;
  const size = pixelsOf(side);
  pen.font = `${size * 0.62}px ${style.getPropertyValue("--mono")}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const [i, meaning] of meanings.entries()) {
    const [x, y] = [(i % draft.width) * size, Math.floor(i / draft.width) * size];
    pen.fillStyle = colours.get(meaning) ?? "";
    pen.fillRect(x, y, size, size);
    if (!isLettered) continue;
    pen.fillStyle = meaning === "wall" ? "#c5cfe2" : "#0c1018";
    pen.fillText(draft.symbols[i], x + size / 2, y + size * 0.54, size);
  }
}
