// The cells of a Tiled map's tile layers. An infinite map keeps them in chunks, wherever something was drawn.
import { gunzipSync, inflateSync } from "node:zlib";
import { Decompress } from "fzstd";
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/printable.js";
import { checkSize } from "./model.js";
import type { TiledChunk, TiledLayer, TiledMap } from "./tiled-file.js";

const INFLATERS = new Map<string, (bytes: Buffer, options: { maxOutputLength: number }) => Buffer>([
  ["zlib", inflateSync],
  ["gzip", gunzipSync],
  ["zstd", unzstd],
]);

/** The cells that the map covers, in Tiled's own columns and rows. */
export interface Bounds {
  left: number;
  top: number;
  columns: number;
  rows: number;
}

/** An infinite map reaches from 0, 0, or from any chunk above or left of that, to its last chunk. */
export function boundsOf(map: TiledMap, layers: { file: TiledLayer }[]): Bounds {
  if (!map.infinite)
    return { left: 0, top: 0, columns: Math.max(1, map.width), rows: Math.max(1, map.height) };
  let [left, top, right, bottom] = [0, 0, 1, 1];
  for (const { x, y, width, height } of layers.flatMap(({ file }) => chunksOf(file, map))) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { left, top, columns: right - left, rows: bottom - top };
}

export function readCells(
  layer: TiledLayer,
  map: TiledMap,
  { left, top, columns, rows }: Bounds,
): Uint32Array {
  const cells = new Uint32Array(columns * rows);
  let area = 0;
  for (const { x, y, width, height, data } of chunksOf(layer, map)) {
    area += width * height;
    checkSize(1, 1, area);
    for (const [index, cell] of decode(data, layer, width * height).entries()) {
      const [column, row] = [x - left + (index % width), y - top + Math.floor(index / width)];
      if (column >= 0 && column < columns && row >= 0 && row < rows) cells[row * columns + column] = cell;
    }
  }
  return cells;
}

function chunksOf({ type, chunks, data = [] }: TiledLayer, map: TiledMap): TiledChunk[] {
  if (type !== "tilelayer") return [];
  if (chunks.length > 0 || (map.infinite && data.length === 0)) return chunks;
  return [{ x: 0, y: 0, width: map.width, height: map.height, data }];
}

function decode(data: TiledChunk["data"], { encoding, compression }: TiledLayer, count: number): Uint32Array {
  const wrongCount = (found: number) =>
    new InputError(`it has ${found} cells where there should be ${count}`);
  if (Array.isArray(data)) {
    if (data.length !== count) throw wrongCount(data.length);
    return Uint32Array.from(data, (cell) => {
      if (typeof cell === "number" && cell === cell >>> 0) return cell;
      throw new InputError(`${quote(JSON.stringify(cell))} is not a tile number`);
    });
  }
  if (encoding !== "base64") throw new InputError(`the encoding ${quote(encoding)} is not supported`);
  if (/[^\w+/=\s]/.test(data)) throw new InputError("its data is not Base64");
  const bytes = inflate(Buffer.from(data, "base64"), compression, count * 4);
  if (bytes.length !== count * 4) throw wrongCount(bytes.length / 4);
  return Uint32Array.from({ length: count }, (_, i) => bytes.readUInt32LE(i * 4));
}

function inflate(bytes: Buffer, compression: string, maxOutputLength: number): Buffer {
  if (compression === "") return bytes;
  const inflater = INFLATERS.get(compression);
  if (!inflater) throw new InputError(`${quote(compression)} compression is not supported`);
  try {
    return inflater(bytes, { maxOutputLength });
  } catch {
    throw new InputError(`its ${compression} data is damaged, or has more cells than the map`);
  }
}

/** Node 20 has no Zstandard of its own. The blocks come one at a time, so too long a result is stopped early. */
function unzstd(bytes: Buffer, { maxOutputLength }: { maxOutputLength: number }): Buffer {
  const blocks: Uint8Array[] = [];
  let length = 0;
  const stream = new Decompress((block) => {
    length += block.length;
    if (length > maxOutputLength) throw new RangeError("the data is too long");
    blocks.push(block);
  });
  stream.push(bytes, true);
  return Buffer.concat(blocks);
}
