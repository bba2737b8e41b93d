// Rescales scores and splits them into shares: division and remainder by variables.
import { Halves, scatter } from "../support";

const COUNT = 3000;
const scores = changetype<Halves>(memory.data(COUNT * 2, 4));

export function run(): i32 {
  scatter(scores, COUNT, 0x3fff);
  let total = 0;
  for (let i = 1; i < COUNT; i++) {
    const score = <i32>scores[i];
    const players = 2 + (i & 7);
    total += (score * 100) / (score + scores[i - 1] + 1);
    total += score / players + (score % players === 0 ? 1 : 0);
  }
  return total;
}
