import { millis, tone } from "../handset";
import { HAS_RINGTONES } from "../runtime/constants";
import { isOver, position, seek, text } from "./cursor";
import { readBeats, readPitch } from "./notes";
import { REST } from "./pitch";
import { openRingtone, readRingtoneNote, ringtoneNoteMs } from "./rtttl";

/** A melody that is later than this has not been updated for a while, and must not hurry to catch up. */
const MOST_LATE_MS = 250;
/** A short silence at the end of a note keeps equal notes apart. */
const LONGEST_RINGTONE_GAP_MS = 20;

// The melody that is sounding. The cursor has its text.
let isRingtone: bool = false;
let beat = 0;
let loudness = 0;
let due = 0;

// The loop. It sounds when no other melody does.
let hasLoop = false;
let isLoopSounding = false;
let loopText = "";
let loopPosition = 0;
let loopBeat = 0;
let loopLoudness = 0;
/** This is 0 for a loop with no end. */
let turnsLeft = 0;

/**
 * Starts a tune such as `"C5 E5 G5:2 - C6:4"`: note and octave, or `-` for a rest, then any `:beats`. It may also
 * be RTTTL, which has its own tempo and ignores `beatMs`. A loop waits until it is over.
 */
export function playMelody(melody: string, beatMs: i32 = 125, volume: i32 = 60): void {
  if (hasLoop && isLoopSounding) {
    loopPosition = position;
    isLoopSounding = false;
  }
  check(melody);
  open(melody, 0);
  beat = beatMs;
  loudness = volume;
  due = millis();
  updateMelody();
}

/** Plays a tune `times` times, or for ever if that is 0. It starts once any tune of `playMelody` is over. */
export function loopMelody(melody: string, beatMs: i32 = 125, volume: i32 = 60, times: i32 = 0): void {
  check(melody);
  if (isLoopSounding) stopMelody();
  if (isOver() && millis() - due > 0) due = millis();
  hasLoop = true;
  loopText = melody;
  loopPosition = 0;
  loopBeat = beatMs;
  loopLoudness = volume;
  turnsLeft = max(0, times);
  updateMelody();
}

/** Ends the melody and the loop. */
export function stopMelody(): void {
  seek("", 0);
  due = millis();
  hasLoop = false;
  isLoopSounding = false;
}

/** Sounds the notes that are due. Call it once a frame. */
export function updateMelody(): void {
  // Notes that are shorter than a frame fall due together, and each cuts the one before it short.
  while (millis() - due >= 0) {
    if (hasLoop) continueLoop();
    if (isOver()) return;
    if (millis() - due > MOST_LATE_MS) due = millis();
    const duration = nextNote(true);
    due += duration;
    // A loop of notes that take no time would never let the frame end.
    if (duration <= 0) return;
  }
}

/** Goes back to the loop after another melody, and to the loop's start after its end. */
function continueLoop(): void {
  if (!isLoopSounding) {
    if (!isOver()) return;
    isLoopSounding = true;
    open(loopText, loopPosition);
    beat = loopBeat;
    loudness = loopLoudness;
  }
  if (!isOver()) return;
  if (turnsLeft > 0 && --turnsLeft === 0) stopMelody();
  else open(loopText, 0);
}

/** Puts the cursor at `index` of a melody, or at its first note if that is 0. */
function open(melody: string, index: i32): void {
  if (HAS_RINGTONES) {
    isRingtone = openRingtone(melody);
    if (isRingtone && index === 0) return;
  }
  seek(melody, index);
}

/** Reads a note or a rest, and returns its length in milliseconds. */
function nextNote(sounds: bool): i32 {
  if (HAS_RINGTONES && isRingtone) {
    const note = readRingtoneNote();
    const gap = min(ringtoneNoteMs >> 3, LONGEST_RINGTONE_GAP_MS);
    if (sounds && note !== REST) tone(note, max(1, ringtoneNoteMs - gap), loudness);
    return ringtoneNoteMs;
  }
  const note = readPitch();
  const duration = beat * readBeats();
  if (sounds && note !== REST) tone(note, max(1, duration - (beat >> 3)), loudness);
  return duration;
}

/** Reads a melody through in silence, so that a bad note panics at the call that gave it. */
function check(melody: string): void {
  const sounding = text;
  const reached = position;
  open(melody, 0);
  while (!isOver()) nextNote(false);
  open(sounding, reached);
}
