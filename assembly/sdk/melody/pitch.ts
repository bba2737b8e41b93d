/** What a rest has in place of a MIDI note. */
export const REST = -1;
export const HIGHEST_NOTE = 127;

/** Semitones above C of the letters A to H, four bits each, A lowest. H is the German name of B. */
const SEMITONES: u32 = 0xb75420b9;

/** The MIDI note of a letter, counted from A as 0. The A of octave 4 is 440 Hz. */
export function midiNote(letter: i32, octave: i32): i32 {
  return <i32>((SEMITONES >> (letter * 4)) & 15) + (octave + 1) * 12;
}
