// A place in the text of the melody that is sounding. Both notations are read through it.

const SPACE = 32;
const ZERO = 48;

export let text = "";
export let position = 0;

export function seek(melody: string, index: i32): void {
  text = melody;
  position = index;
}

/** The next character, or -1 at the end. */
export function peek(): i32 {
  return text.charCodeAt(position);
}

export function advance(): void {
  position++;
}

/** Moves past `char` if it is next, and says whether it was. */
export function skip(char: i32): bool {
  if (peek() !== char) return false;
  position++;
  return true;
}

/** Moves past spaces and line breaks, and says whether the text ends there. */
export function isOver(): bool {
  while (<u32>peek() <= <u32>SPACE) position++;
  return peek() < 0;
}

export function isAtDigit(): bool {
  return <u32>(peek() - ZERO) <= 9;
}

/** Gives 0 if no digit is next. */
export function readDigits(): i32 {
  let value = 0;
  for (; isAtDigit(); position++) value = value * 10 + peek() - ZERO;
  return value;
}
