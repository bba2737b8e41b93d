// Decodes four-bit sound samples with an adaptive step, clamping as it goes.
import { Bytes, Cells, digest, Halves, scatter } from "../support";

const COUNT = 8000;
const STEPS = 64;
const packed = changetype<Bytes>(memory.data(COUNT / 2));
const samples = changetype<Cells<i16>>(memory.data(COUNT * 2, 4));
const steps = changetype<Halves>(memory.data(STEPS * 2, 4));

export function run(): i32 {
  scatter(packed, COUNT / 2, 255);
  for (let i = 0, step = 8; i < STEPS; i++, step += step >> 3) steps[i] = <u16>step;
  let level = 0;
  let index = 0;
  for (let i = 0; i < COUNT * 2; i++) {
    const at = i < COUNT ? i : i - COUNT;
    const code = (<i32>packed[at >> 1] >> ((at & 1) * 4)) & 15;
    const step = <i32>steps[index];
    let change = step >> 3;
    if (code & 4) change += step;
    if (code & 2) change += step >> 1;
    if (code & 1) change += step >> 2;
    level = max(-32768, min(32767, code & 8 ? level - change : level + change));
    index = max(0, min(STEPS - 1, index + ((code & 7) === 7 ? 6 : -1)));
    samples[at] = <i16>level;
  }
  return digest(samples, COUNT);
}
