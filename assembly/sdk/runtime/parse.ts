// The build calls these in place of the standard library's readers, which know only strings of UTF-16 in RAM.

const PLUS = 43;
const MINUS = 45;
const ZERO = 48;
const LOWER_A = 97;
const LOWER_B = 98;
const LOWER_O = 111;
const LOWER_X = 120;
/** Set in the code of a small letter, and clear in its capital's. */
const LOWER_CASE = 32;
const LARGEST_RADIX = 36;

/** Only ASCII has spaces, since any other byte may be a part of a letter. */
export function isSpace(byte: u32): bool {
  return byte === 32 || (byte >= 9 && byte <= 13);
}

/** The number that `text` starts with, for `i32.parse` and its like. With no digits it is 0, or NaN for a float. */
export function parseInteger<T>(text: string, radix: i32 = 0): T {
  let at = skipSpaces(text, 0);
  const sign = text.charCodeAt(at);
  if (sign === PLUS || sign === MINUS) at++;
  const marked = text.charCodeAt(at) === ZERO ? radixOfMark(text.charCodeAt(at + 1)) : 0;
  // JavaScript's parseInt, which is the one that gives a float, knows only the mark 0x.
  if (marked !== 0 && (radix === 0 || radix === marked) && (isInteger<T>() || marked === 16)) {
    radix = marked;
    at += 2;
  }
  if (radix === 0) radix = 10;
  if (radix < 2 || radix > LARGEST_RADIX || digitAt(text, at) >= radix) return isFloat<T>() ? <T>NaN : <T>0;
  let value = <T>0;
  for (let digit = digitAt(text, at); digit < radix; digit = digitAt(text, ++at))
    value = value * <T>radix + <T>digit;
  return sign === MINUS ? -value : value;
}

/** For `bool.parse`: whether `text` is "true", with or without spaces around it. */
export function parseBoolean(text: string): bool {
  const word = "true";
  const start = skipSpaces(text, 0);
  for (let i = 0; i < word.length; i++) if (text.charCodeAt(start + i) !== word.charCodeAt(i)) return false;
  return skipSpaces(text, start + word.length) === text.length;
}

function skipSpaces(text: string, at: i32): i32 {
  while (isSpace(text.charCodeAt(at))) at++;
  return at;
}

/** The radix that the letter of `0x`, `0o` or `0b` stands for; 0 for any other. */
function radixOfMark(byte: i32): i32 {
  const letter = byte | LOWER_CASE;
  return letter === LOWER_X ? 16 : letter === LOWER_O ? 8 : letter === LOWER_B ? 2 : 0;
}

/** Anything but a digit or a letter counts as too large for every radix. */
function digitAt(text: string, at: i32): i32 {
  const byte = text.charCodeAt(at);
  if (<u32>(byte - ZERO) < 10) return byte - ZERO;
  const letter = (byte | LOWER_CASE) - LOWER_A;
  return <u32>letter < 26 ? letter + 10 : LARGEST_RADIX;
}
