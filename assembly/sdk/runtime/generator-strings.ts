// A generator has the standard library's strings, but each 16-bit unit of one holds a byte of UTF-8. So `length` and
// `charCodeAt` count as they do in firmware. The build calls these functions in place of those that take a unit for
// a character. Calls in this file alone reach the originals.
import { codePointAt as decodeAt } from "../utf8";

const LARGEST_BYTE = 0xff;

export function byteLength(text: string, nullTerminated: bool = false): i32 {
  const end = nullTerminated ? text.indexOf("\0") : -1;
  return (end < 0 ? text.length : end) + i32(nullTerminated);
}

export function encodeUnsafe(
  text: usize,
  length: i32,
  to: usize,
  nullTerminated: bool = false,
  _errorMode: i32 = 0,
): usize {
  let size = 0;
  for (; size < length; size++) {
    const byte = load<u16>(text + 2 * size);
    if (nullTerminated && byte === 0) break;
    store<u8>(to + size, byte);
  }
  if (nullTerminated) store<u8>(to + size++, 0);
  return size;
}

export function decodeUnsafe(from: usize, length: usize, nullTerminated: bool = false): string {
  const bytes: i32[] = [];
  for (let at = from; at < from + length; at++) {
    if (nullTerminated && load<u8>(at) === 0) break;
    bytes.push(load<u8>(at));
  }
  return String.fromCharCodes(bytes);
}

export function fromCharCode(code: i32, second: i32 = -1): string {
  return fromCharCodes(second < 0 ? [code] : [code, second]);
}

/** Codes that all fit in a byte are bytes, as `charCodeAt` gives them. Otherwise they can only be characters. */
export function fromCharCodes(codes: Array<i32>): string {
  const text = String.fromCharCodes(codes);
  return codes.some((code: i32): bool => code > LARGEST_BYTE) ? toBytes(text) : text;
}

export function fromCodePoint(code: i32): string {
  return toBytes(String.fromCodePoint(code));
}

export function codePointAt(text: string, index: i32): i32 {
  return <u32>index < <u32>text.length ? decodeAt(text, index) : -1;
}

export function toUpperCase(text: string): string {
  return toBytes(toCharacters(text).toUpperCase());
}

export function toLowerCase(text: string): string {
  return toBytes(toCharacters(text).toLowerCase());
}

function toCharacters(text: string): string {
  const bytes = changetype<usize>(new ArrayBuffer(text.length));
  return String.UTF8.decodeUnsafe(bytes, encodeUnsafe(changetype<usize>(text), text.length, bytes));
}

function toBytes(characters: string): string {
  const bytes = changetype<usize>(new ArrayBuffer(String.UTF8.byteLength(characters)));
  return decodeUnsafe(
    bytes,
    String.UTF8.encodeUnsafe(changetype<usize>(characters), characters.length, bytes),
  );
}
