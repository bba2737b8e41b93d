// Nokia's Ring Tone Text Transfer Language: "name:d=4,o=5,b=120:c,8e.,8g#,p,2c6". The settings between the colons
// are the usual duration and octave of a note, and the quarter notes in a minute.
//
// Published tunes depart from the grammar in ways that leave no doubt, and these are taken: capitals, spaces
// anywhere, no name, a colon in the name, settings in any order or with a unit, "h" for "b", "_" for "#", a dot or
// a sharp anywhere in a note, spare commas, and a last note that was cut off before its letter.
import { panic } from "../console";
import { advance, isAtDigit, isOver, peek, position, readDigits, seek, skip, text } from "./cursor";
import { HIGHEST_NOTE, midiNote, REST } from "./pitch";

const SHARP = 35;
const COMMA = 44;
const DOT = 46;
const COLON = 58;
const EQUALS = 61;
const UNDERSCORE = 95;
const LETTER_A = 97;
const LETTER_B = 98;
const LETTER_D = 100;
const LETTER_H = 104;
const LETTER_O = 111;
const LETTER_P = 112;
/** This bit turns a capital into its small letter. */
const SMALL = 32;

/** Lengths are worked out in 1,024ths of a millisecond, so that rounding does not change the tempo. */
const FRACTION_BITS = 10;
const WHOLE_NOTE_AT_1_BPM = (4 * 60_000) << FRACTION_BITS;

let usualDuration = 0;
let usualOctave = 0;
let wholeNote = 0;
/** The fraction of a millisecond that the notes so far have left over. */
let carried = 0;

/** The length of the note that `readRingtoneNote` last read. */
export let ringtoneNoteMs = 0;

/** If `melody` is RTTTL, takes its settings, moves the cursor to its first note, and returns true. */
export function openRingtone(melody: string): bool {
  const end = colonBefore(melody, melody.length);
  if (end < 0) return false;
  const start = colonBefore(melody, end) + 1;
  seek(melody, start);
  // The other notation has colons too, but never an equals sign, nor two colons with nothing between them.
  const hasNoSettings = start > 0 && !isOver() && position === end;
  if (!readSettings(end) && !hasNoSettings) return false;
  seek(melody, end + 1);
  return true;
}

/** Gives -1 if there is none. */
function colonBefore(melody: string, end: i32): i32 {
  let index = end - 1;
  while (index >= 0 && melody.charCodeAt(index) !== COLON) index--;
  return index;
}

/** Says whether there were any. Those that are missing or make no sense get the standard's defaults. */
function readSettings(end: i32): bool {
  usualDuration = 4;
  usualOctave = 6;
  wholeNote = WHOLE_NOTE_AT_1_BPM / 63;
  let hasAny = false;
  while (!isOver() && position < end) {
    const name = peek() | SMALL;
    advance();
    if (isOver() || !skip(EQUALS)) continue;
    hasAny = true;
    const value = isOver() ? 0 : readDigits();
    if (value <= 0) continue;
    if (name === LETTER_D) usualDuration = value;
    if (name === LETTER_O) usualOctave = value;
    if (name === LETTER_B) wholeNote = WHOLE_NOTE_AT_1_BPM / value;
  }
  return hasAny;
}

/** Reads one note and its comma, and gives its MIDI note or `REST`. Where there is no note, it lasts 0 ms. */
export function readRingtoneNote(): i32 {
  let letter = 0;
  let duration = 0;
  let octave = usualOctave;
  let isSharp = false;
  let dots = 0;
  while (!isOver() && peek() !== COMMA) {
    if (skip(DOT)) dots++;
    else if (skip(SHARP) || skip(UNDERSCORE)) isSharp = true;
    else if (isAtDigit() && letter === 0) duration = readDigits();
    else if (isAtDigit()) octave = readDigits();
    else if (letter === 0) letter = readLetter();
    else refuseNote();
  }
  while (!isOver() && skip(COMMA)) {}
  ringtoneNoteMs = 0;
  if (letter === 0) {
    if (duration > 0 && position < text.length) refuseNote();
    return REST;
  }
  ringtoneNoteMs = millisOf(duration > 0 ? duration : usualDuration, dots);
  if (letter === LETTER_P) return REST;
  const note = midiNote(letter - LETTER_A, octave) + i32(isSharp);
  if (<u32>note > <u32>HIGHEST_NOTE) refuseNote();
  return note;
}

function readLetter(): i32 {
  const letter = peek() | SMALL;
  if ((letter < LETTER_A || letter > LETTER_H) && letter !== LETTER_P) refuseNote();
  advance();
  return letter;
}

/** A duration of 8 is an eighth of a whole note. A dot adds half of that, and a second dot a quarter. */
function millisOf(duration: i32, dots: i32): i32 {
  const plain = wholeNote / duration;
  const length = carried + 2 * plain - (plain >> dots);
  carried = length & ((1 << FRACTION_BITS) - 1);
  return length >> FRACTION_BITS;
}

/** The message is not a constant of the file, since every ROM would then carry it. */
function refuseNote(): void {
  panic("Ringtone has a bad note; RTTTL notes are like c, 8f#6, 4a. and 2p, with commas between them");
}
