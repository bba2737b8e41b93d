// Finds where the cells of a maze lie in its picture.
import type { Picture } from "../../../base/picture.js";
import { PICTURE } from "../maze.js";
import {
  commonestRuns,
  edgesOf,
  type Grid,
  isWalledIn,
  type Profile,
  placesOf,
  WALL,
} from "./picture-edges.js";
import { fitBlocks, fitThinWalls } from "./picture-fit.js";

const colourAt = ({ data }: Picture, i: number) =>
  (data[i * 4] << 16) | (data[i * 4 + 1] << 8) | data[i * 4 + 2];
const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));
const range = (from: number, to: number, step = 1) =>
  Array.from({ length: Math.ceil((to - from) / step) }, (_, i) => from + i * step);

/** Recognises our own picture of a small maze. No number or arrow reaches the point of a cell that is looked at. */
export function labelledGrid(picture: Picture): Grid | null {
  const [{ gutter, labelledCell: cell }, { width, height }] = [PICTURE, picture];
  if (colourAt(picture, 0) !== PICTURE.gutterColour || width % cell !== gutter || height % cell !== gutter)
    return null;
  return {
    xs: range(gutter + cell / 4, width, cell),
    ys: range(gutter + 2, height, cell),
    note: "drawn by --png",
  };
}

/** `pixels` are WALL, FLOOR or a mark. The cells are thin walls and wide passages by turns, or else square blocks. */
export function gridOf(pixels: Uint8Array, picture: Picture, isSmoothed: boolean): Grid {
  const { width } = picture;
  // Our own pictures have neither thin walls nor a margin, whatever their maze looks like.
  if (colourAt(picture, pixels.indexOf(WALL)) === PICTURE.wall) return exactBlocks(pixels, width, false);

  const walls = pixels.map((pixel) => Number(pixel === WALL));
  const edges = edgesOf(walls, width);
  const [across, down] = edges.map(thinBands);
  if (across && down) return { xs: across, ys: down, isThin: true, note: "thin walls" };
  const drawing = { walls, width, edges, runs: commonestRuns(walls, width), isSmoothed };
  const exact = exactBlocks(pixels, width, true);
  return fitThinWalls(drawing) ?? (exact.block > 1 ? exact : (fitBlocks(drawing) ?? exact));
}

/** The largest square blocks of which the picture is made, to the pixel. */
function exactBlocks(pixels: Uint8Array, width: number, mayHaveMargin: boolean): Grid & { block: number } {
  const height = pixels.length / width;
  const [xs, ys] = edgesOf(pixels, width).map(placesOf);
  const blocks = (across: number[], down: number[], note: string) => {
    const size = [across, down].flatMap((edges) => edges.map((edge) => edge - edges[0])).reduce(gcd);
    // A picture of one colour shows no blocks.
    const block = pixels.some((pixel) => pixel !== pixels[0]) ? size : 1;
    const [xs, ys] = [across, down].map((edges) =>
      range(edges[0] + (block >> 1), edges[edges.length - 1], block),
    );
    return { xs, ys, block, note: `blocks of ${block}x${block} pixels${note}` };
  };
  const [left, right, top, bottom] = [xs[0], xs[xs.length - 1], ys[0], ys[ys.length - 1]];
  if (mayHaveMargin && left > 0 && top > 0 && right < width && bottom < height) {
    const inner = blocks(xs, ys, ", less a margin");
    if (isWalledIn(inner, pixels, width)) return inner;
  }
  return blocks([0, ...xs, width], [0, ...ys, height], "");
}

/** The middle of each band between edges, if they are walls and evenly wider passages by turns. */
function thinBands(profile: Profile): number[] | null {
  const edges = placesOf(profile);
  const sizes = edges.slice(1).map((edge, i) => edge - edges[i]);
  const [walls, passages] = [0, 1].map((odd) => sizes.filter((_, i) => i % 2 === odd).sort((a, b) => a - b));
  const areEven = passages.length > 1 && passages[passages.length - 1] - passages[0] <= passages[0] / 4;
  if (!areEven || walls.length === passages.length || walls[walls.length - 1] >= passages[0]) return null;
  return sizes.map((size, i) => edges[i] + (size >> 1));
}
