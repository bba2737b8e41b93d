// Mixes four voices, each with its own position, step and volume, into clipped samples.
import { Cells, digest, scatter } from "../support";

const SAMPLES = 3000;
const wave = changetype<Cells<i8>>(memory.data(1024));
const output = changetype<Cells<i16>>(memory.data(SAMPLES * 2, 2));

function mix(pitch: i32, volume: i32): void {
  let bass = 0;
  let lead = 0;
  let third = 0;
  let fifth = 0;
  const bassStep = pitch >> 1;
  const thirdStep = pitch + (pitch >> 2);
  const fifthStep = pitch + (pitch >> 1);
  const soft = volume >> 1;
  const softer = volume >> 2;
  for (let i = 0; i < SAMPLES; i++) {
    let sum = <i32>wave[(bass >> 8) & 1023] * volume + <i32>wave[(lead >> 8) & 1023] * (volume + 9);
    sum += <i32>wave[(third >> 8) & 1023] * soft + <i32>wave[(fifth >> 8) & 1023] * softer;
    output[i] = <i16>max(-32768, min(32767, sum + (output[i] >> 1)));
    bass += bassStep;
    lead += pitch;
    third += thirdStep;
    fifth += fifthStep;
  }
}

export function run(): i32 {
  scatter(wave, 1024, 255);
  for (let note = 0; note < 4; note++) mix(300 + 37 * note, 90 + 11 * note);
  return digest(output, SAMPLES);
}
