import { SMALL_FONT } from "../fonts";
import { advanceOver } from "../graphics/font";
import { fillRect, fillRoundRect } from "../graphics/shapes";
import { drawGlyphs, drawText } from "../graphics/text";
import { millis } from "../handset";
import { Key, KeyEvent } from "../keys";
import { reserveBlock } from "../reserve";
import { TextBuffer } from "../text-buffer";
import { codePointAt, encodedSize, nextCharacter, previousCharacter } from "../utf8";
import { accent, accentInk, ink, largeExtra, onAccent, paper, WidgetFont } from "./theme";

/** What the keys 0 to 9 type, with a bar after each but the last. */
const LETTERS = " 0|.,?!'-1|abc2|def3|ghi4|jkl5|mno6|pqrs7|tuv8|wxyz9";
const BAR = 124;
const SPACE = 32;
/** A tap within this time of the last, on the same key, changes the letter instead of adding one. */
const TAP_MS = 1000;
const BLINK_MS = 480;

const FIELDS_BYTES = 8;
const BUFFER_HEADER_BYTES = 4;
const HEIGHT = 23;
const PADDING = 5;
const MODE_WIDTH = 21;

const enum Mode {
  /** A capital at the start of each word. */
  WORDS = 0,
  LOWER = 1,
  UPPER = 2,
  DIGITS = 3,
}

/** One line of text that is typed by tapping the lettered keys. A `TextBuffer` follows its fields. */
@unmanaged
export class TextField {
  private tappedAt: i32;
  /** The key that typed the last letter, while another tap can still change it; otherwise 0. */
  private tappedKey: u8;
  private mode: u8;
  /** Where that letter is in the list of letters. */
  private choice: u16;

  /** `capacity` is in bytes of UTF-8. */
  static reserve(capacity: i32): TextField {
    return changetype<TextField>(
      reserveBlock(
        <u32>capacity > 0xffff ? -1 : FIELDS_BYTES + BUFFER_HEADER_BYTES + capacity,
        0,
        0,
        capacity,
      ),
    );
  }

  /** The contents, not a copy: it changes with the field. */
  get text(): string {
    return this.buffer.text;
  }

  /** Starts again, with `text` to edit. */
  open(text: string = ""): void {
    if (text !== this.text) this.buffer.clear().add(text);
    this.tappedKey = 0;
    this.mode = <u8>Mode.WORDS;
  }

  /** Takes the digits, `#`, clear and right. True if it was such a key. */
  press(code: i32, event: KeyEvent, letters: string = LETTERS): bool {
    const isDigit = code >= Key.NUM0 && code <= Key.NUM9;
    if (!isDigit && code !== Key.HASH && code !== Key.CLEAR && code !== Key.RIGHT) return false;
    if (event === KeyEvent.RELEASED) return true;
    if (isDigit && event === KeyEvent.PRESSED && this.mode !== Mode.DIGITS) {
      this.tap(code, letters);
      return true;
    }
    // Holding a key turns the letter that it has just typed into its digit.
    if (code === Key.CLEAR || code === this.tappedKey) this.buffer.removeLast();
    const typesDigit = isDigit && (event === KeyEvent.PRESSED || code === this.tappedKey);
    if (typesDigit && this.buffer.room > 0) this.buffer.addChar(code);
    if (code === Key.HASH && event === KeyEvent.PRESSED) this.mode = (this.mode + 1) & 3;
    this.tappedKey = 0;
    return true;
  }

  /** Draws a box 23 pixels high. Of a text that is too long for it, the end is shown. */
  draw(x: i32, y: i32, width: i32): void {
    fillRoundRect(x, y, width, HEIGHT, 2, accent);
    fillRect(x + 1, y + 1, width - 2, HEIGHT - 2, paper);
    const mode = <i32>this.mode;
    const label =
      mode === Mode.WORDS ? "Abc" : mode === Mode.LOWER ? "abc" : mode === Mode.UPPER ? "ABC" : "123";
    drawText(label, x + width - MODE_WIDTH, y + 7, accentInk(), SMALL_FONT);

    const text = this.text;
    const length = text.length;
    let start = length;
    let used = 0;
    while (start > 0) {
      const previous = previousCharacter(text, start);
      const advance = advanceOver(WidgetFont.large, text, previous, start);
      if (used + advance > width - 2 * PADDING - MODE_WIDTH) break;
      used += advance;
      start = previous;
    }
    const top = y + 5 - (largeExtra >> 1);
    const cursor = x + PADDING + used;
    drawGlyphs(text, start, length, x + PADDING, top, ink, WidgetFont.large);
    if (this.isChoosing && start < length) {
      const last = previousCharacter(text, length);
      const advance = advanceOver(WidgetFont.large, text, last, length);
      fillRect(cursor - advance - 1, y + 3, advance + 1, HEIGHT - 6, accent);
      drawGlyphs(text, last, length, cursor - advance, top, onAccent(), WidgetFont.large);
    } else if (((millis() / BLINK_MS) & 1) === 0) fillRect(cursor, y + 4, 1, HEIGHT - 8, ink);
  }

  private get buffer(): TextBuffer {
    return changetype<TextBuffer>(changetype<usize>(this) + FIELDS_BYTES);
  }

  private get isChoosing(): bool {
    return this.tappedKey !== 0 && millis() - this.tappedAt < TAP_MS;
  }

  private tap(key: i32, letters: string): void {
    const buffer = this.buffer;
    let choice = firstLetterOf(key, letters);
    const first = choice;
    if (key === this.tappedKey && this.isChoosing) {
      buffer.removeLast();
      choice = nextCharacter(letters, this.choice);
    }
    // Near the end of the field, a letter of several bytes may not fit where a later one does.
    while (isLetter(letters, choice) && encodedSize(codePointAt(letters, choice)) > buffer.room) {
      choice = nextCharacter(letters, choice);
    }
    if (!isLetter(letters, choice)) choice = first;
    this.tappedKey = 0;
    if (!isLetter(letters, choice)) return;
    const letter = codePointAt(letters, choice);
    if (encodedSize(letter) > buffer.room) return;
    buffer.addCodePoint(this.wantsCapital ? capitalOf(letter) : letter);
    this.tappedKey = <u8>key;
    this.tappedAt = millis();
    this.choice = <u16>choice;
  }

  private get wantsCapital(): bool {
    const text = this.text;
    // Before the start of the text there is -1.
    return (
      this.mode === Mode.UPPER || (this.mode === Mode.WORDS && text.charCodeAt(text.length - 1) <= SPACE)
    );
  }
}

function firstLetterOf(key: i32, letters: string): i32 {
  let index = 0;
  for (let bars = key - Key.NUM0; bars > 0 && index < letters.length; index++) {
    if (letters.charCodeAt(index) === BAR) bars--;
  }
  return index;
}

function isLetter(letters: string, index: i32): bool {
  return index < letters.length && letters.charCodeAt(index) !== BAR;
}

/** In ASCII, Latin-1 and the Russian alphabet, a capital lies 32 before its small letter. */
function capitalOf(code: i32): i32 {
  const isAscii = code >= 0x61 && code <= 0x7a;
  const isLatin1 = code >= 0xe0 && code <= 0xfe && code !== 0xf7;
  const isRussian = code >= 0x430 && code <= 0x44f;
  return isAscii || isLatin1 || isRussian ? code - 32 : code;
}
