import { panic } from "./console";
import { millis, tone } from "./handset";

const SPACE = 32;
const SHARP = 35;
const REST = 45;
const ZERO = 48;
const COLON = 58;
const LETTER_A = 65;
const FLAT = 98;
/** Semitones above C of the letters A to G, four bits each, A lowest. */
const SEMITONES = 0x75420b9;
const BAD_NOTE = "Melody has a bad note; write notes like C5, F#4:2 and Bb3, and rests like -:2";

let notes = "";
let position = 0;
let beat = 0;
let loudness = 0;
let due = 0;

/** Starts a tune such as `"C5 E5 G5:2 - C6:4"`: note and octave, or `-` for a rest, then any `:beats`. */
export function playMelody(melody: string, beatMs: i32, volume: i32 = 60): void {
  notes = melody;
  position = 0;
  beat = beatMs;
  loudness = volume;
  due = millis();
  updateMelody();
}

export function stopMelody(): void {
  notes = "";
}

/** Sounds the next note when it is due. Call it once a frame. */
export function updateMelody(): void {
  if (millis() - due < 0) return;
  while (peek() >= 0 && peek() <= SPACE) position++;
  if (peek() < 0) return;
  const note = skip(REST) ? -1 : readNote();
  const duration = beat * (skip(COLON) ? readNumber() : 1);
  // A short silence keeps equal notes apart.
  if (note >= 0) tone(note, max(1, duration - (beat >> 3)), loudness);
  due += duration;
}

function readNote(): i32 {
  const letter = peek() - LETTER_A;
  if (<u32>letter > 6) panic(BAD_NOTE);
  position++;
  const accidental = skip(SHARP) ? 1 : skip(FLAT) ? -1 : 0;
  const note = ((SEMITONES >> (letter * 4)) & 15) + accidental + (readNumber() + 1) * 12;
  if (<u32>note > 127) panic(BAD_NOTE);
  return note;
}

function readNumber(): i32 {
  if (<u32>(peek() - ZERO) > 9) panic(BAD_NOTE);
  let value = 0;
  for (; <u32>(peek() - ZERO) <= 9; position++) value = value * 10 + peek() - ZERO;
  return value;
}

function peek(): i32 {
  return notes.charCodeAt(position);
}

function skip(char: i32): bool {
  if (peek() !== char) return false;
  position++;
  return true;
}
