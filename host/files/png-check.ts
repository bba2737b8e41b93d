// pngjs takes a PNG's pixel data on trust: where that is short or cannot be unpacked, it returns whatever
// was in memory. So the file's structure and the length of its pixel data are checked here first.
import { inflateSync } from "node:zlib";
import { InputError } from "../base/errors.js";
import { MIB } from "../base/numbers.js";
import { checkPixelCount } from "../base/picture.js";
import { errorCode } from "./problems.js";

export const PNG_SIGNATURE = "\x89PNG\r\n\x1a\n";
/** A chunk's length, type and checksum. */
const CHUNK_OVERHEAD = 12;
const HEADER_BYTES = 13;
/** Samples in a pixel, by colour type. */
const CHANNELS: Record<number, number | undefined> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const DEPTHS = [1, 2, 4, 8, 16];
/** Viewers put up with pixel data that runs on a little. */
const SURPLUS_BYTES = MIB;

/** A pass over the picture: its first column and row, and its steps across and down. */
type InterlacePass = [x: number, y: number, across: number, down: number];

const PLAIN: InterlacePass[] = [[0, 0, 1, 1]];
const INTERLACED: InterlacePass[] = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

export function damagedPng(how: string): InputError {
  return new InputError(`the PNG is damaged: ${how}`);
}

/** Refuses a PNG that is too large or damaged, and returns it without what some editors put after its end. */
export function checkPng(file: Buffer): Buffer {
  const packed: Buffer[] = [];
  let expected: number | undefined;
  let at = PNG_SIGNATURE.length;
  for (let type = ""; type !== "IEND"; ) {
    const end = at + CHUNK_OVERHEAD + (at + 4 <= file.length ? file.readUInt32BE(at) : 0);
    if (end > file.length) throw damagedPng("the file is cut short");
    type = file.toString("latin1", at + 4, at + 8);
    const data = file.subarray(at + 8, end - 4);
    if (expected === undefined && type === "IHDR") expected = unpackedSize(data);
    else if (expected === undefined) break;
    else if (type === "IHDR") throw damagedPng("it has two headers");
    else if (type === "IDAT") packed.push(data);
    at = end;
  }
  if (expected === undefined) throw damagedPng("it has no header");
  checkPixelData(Buffer.concat(packed), expected);
  return file.subarray(0, at);
}

/** The bytes of pixel data that a header calls for. Each row has one more, which names its filter. */
function unpackedSize(header: Buffer): number {
  if (header.length !== HEADER_BYTES) throw damagedPng("its header has the wrong length");
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  checkPixelCount("PNG", width, height);
  const [depth, colourType, , , interlaced] = header.subarray(8);
  const channels = CHANNELS[colourType];
  if (!channels || !DEPTHS.includes(depth)) throw damagedPng("its header names no known kind of pixel");
  return (interlaced ? INTERLACED : PLAIN).reduce((sum, [x, y, across, down]) => {
    const [columns, rows] = [Math.ceil((width - x) / across), Math.ceil((height - y) / down)];
    return columns > 0 ? sum + rows * (1 + Math.ceil((columns * channels * depth) / 8)) : sum;
  }, 0);
}

function checkPixelData(packed: Buffer, expected: number): void {
  if (packed.length === 0) throw damagedPng("it has no pixel data");
  try {
    if (inflateSync(packed, { maxOutputLength: expected + SURPLUS_BYTES }).length >= expected) return;
  } catch (error) {
    const code = errorCode(error);
    if (code === "ERR_BUFFER_TOO_LARGE") throw damagedPng("it has more pixel data than its size calls for");
    if (!code.startsWith("Z_")) throw error;
    if (code !== "Z_BUF_ERROR") throw damagedPng("its pixel data cannot be unpacked");
  }
  throw damagedPng("its pixel data is cut short");
}
