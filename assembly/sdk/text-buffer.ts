import { panic } from "./console";
import { sizeFor } from "./containers/slots";
import { reserveBlock } from "./reserve";
import { IS_GENERATOR } from "./runtime/constants";
import { byteOf } from "./runtime/layout";
import { encodedSize, previousCharacter } from "./utf8";

const HEADER = 4;
const COMMA = 44;
const MINUS = 45;
const ZERO = 48;
const OPEN_BRACE = 123;
const CLOSE_BRACE = 125;

/** Text that is put together at run time. The methods chain: `line.clear().add("Level ").addNumber(3).text`. */
@unmanaged
export class TextBuffer {
  private capacity: u16;
  /** This field and the bytes after it have the layout of a string, so `text` needs no copy. */
  private used: u16;

  static reserve(capacity: i32): TextBuffer {
    return changetype<TextBuffer>(
      reserveBlock(capacity > 0xffff ? -1 : sizeFor<u8>(HEADER, capacity), capacity, 0, 0),
    );
  }

  /** The contents. In firmware this is no copy, and changes with the buffer. */
  get text(): string {
    if (IS_GENERATOR) return String.UTF8.decodeUnsafe(changetype<usize>(this) + HEADER, this.used);
    return changetype<string>(changetype<usize>(this) + offsetof<TextBuffer>("used"));
  }

  clear(): TextBuffer {
    this.used = 0;
    return this;
  }

  /** The bytes that can still be added. */
  get room(): i32 {
    return <i32>this.capacity - <i32>this.used;
  }

  /** Adds one byte: an ASCII character, or a part of another's UTF-8. */
  addChar(code: i32): TextBuffer {
    store<u8>(this.extend(1), code);
    return this;
  }

  /** Adds the character with this number in Unicode, whose first 256 are Latin-1. */
  addCodePoint(code: i32): TextBuffer {
    const size = encodedSize(code);
    const start = this.extend(size);
    for (let i = size - 1; i > 0; i--, code >>= 6) store<u8>(start + i, 0x80 | (code & 0x3f));
    store<u8>(start, size === 1 ? code : (0xff00 >> size) | code);
    return this;
  }

  /** Takes away the last character, if there is one. */
  removeLast(): TextBuffer {
    if (this.used > 0) this.used = <u16>previousCharacter(this.text, this.used);
    return this;
  }

  add(text: string): TextBuffer {
    const length = text.length;
    const start = this.extend(length);
    for (let i = 0; i < length; i++) store<u8>(start + i, byteOf(text, i));
    return this;
  }

  /** Adds `value` with zeros in front up to `digits` digits, and if `grouped` with commas between thousands. */
  addNumber(value: i32, digits: i32 = 1, grouped: bool = false): TextBuffer {
    if (value < 0) this.addChar(MINUS);
    let rest = <u32>abs(value);
    let needed = 1;
    for (let left = rest; left >= 10; left /= 10) needed++;
    needed = max(needed, digits);
    const length = grouped ? needed + (needed - 1) / 3 : needed;
    const start = this.extend(length);
    for (let place = 1; place <= length; place++) {
      if (grouped && (place & 3) === 0) store<u8>(start + length - place, COMMA);
      else {
        store<u8>(start + length - place, ZERO + (rest % 10));
        rest /= 10;
      }
    }
    return this;
  }

  /** Makes the text `length` bytes longer, and returns the address of the first new one. */
  private extend(length: i32): usize {
    const used = <i32>this.used;
    if (length > <i32>this.capacity - used) panic("TextBuffer is full");
    this.used = <u16>(used + length);
    return changetype<usize>(this) + HEADER + used;
  }
}

const FORMAT_CAPACITY = 64;
let useSecond = false;

/**
 * `pattern` with up to four numbers in it: `{}` plain, `{2}` with zeros up to two digits, `{,}` with commas.
 * A result holds up to 64 bytes. Two buffers take turns, so only the last two results are valid.
 */
export function format(pattern: string, a: i32 = 0, b: i32 = 0, c: i32 = 0, d: i32 = 0): string {
  useSecond = !useSecond;
  const line = useSecond ? TextBuffer.reserve(FORMAT_CAPACITY) : TextBuffer.reserve(FORMAT_CAPACITY);
  line.clear();
  for (let i = 0, length = pattern.length, taken = 0; i < length; i++) {
    const char = byteOf(pattern, i);
    const style = char === OPEN_BRACE && taken < 4 ? pattern.charCodeAt(i + 1) : -1;
    const value = taken === 0 ? a : taken === 1 ? b : taken === 2 ? c : d;
    if (style === CLOSE_BRACE) {
      line.addNumber(value);
      i += 1;
      taken++;
    } else if ((style === COMMA || <u32>(style - ZERO) <= 9) && pattern.charCodeAt(i + 2) === CLOSE_BRACE) {
      line.addNumber(value, style - ZERO, style === COMMA);
      i += 2;
      taken++;
    } else line.addChar(char);
  }
  return line.text;
}
