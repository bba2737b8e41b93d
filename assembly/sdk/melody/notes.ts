// The SDK's own notation, such as "C5 F#5 Bb4:2 - C6:4".
import { panic } from "../console";
import { advance, isAtDigit, peek, readDigits, skip } from "./cursor";
import { HIGHEST_NOTE, midiNote, REST } from "./pitch";

const SHARP = 35;
const HYPHEN = 45;
const COLON = 58;
const LETTER_A = 65;
const FLAT = 98;

/** A MIDI note, or `REST`. */
export function readPitch(): i32 {
  if (skip(HYPHEN)) return REST;
  const letter = peek() - LETTER_A;
  if (<u32>letter > 6) refuseNote();
  advance();
  const accidental = skip(SHARP) ? 1 : skip(FLAT) ? -1 : 0;
  const note = midiNote(letter, readNumber()) + accidental;
  if (<u32>note > <u32>HIGHEST_NOTE) refuseNote();
  return note;
}

export function readBeats(): i32 {
  return skip(COLON) ? readNumber() : 1;
}

function readNumber(): i32 {
  if (!isAtDigit()) refuseNote();
  return readDigits();
}

/** The message is not a constant of the file, since every ROM would then carry it. */
function refuseNote(): void {
  panic("Melody has a bad note; write notes like C5, F#4:2 and Bb3, and rests like -:2");
}
