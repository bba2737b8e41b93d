// Deals hands of seven cards, and classes them with masks of ranks.
import { Bytes, next } from "../support";

const deck = changetype<Bytes>(memory.data(52));

function classOf(): i32 {
  let once = 0;
  let twice = 0;
  let thrice = 0;
  let suits = 0;
  for (let i = 0; i < 7; i++) {
    const card: i32 = deck[i];
    const rank = 1 << (card >> 2);
    thrice |= twice & rank;
    twice |= once & rank;
    once |= rank;
    suits += 1 << ((card & 3) << 2);
  }
  if (thrice !== 0 && (twice & (twice - 1)) !== 0) return 6;
  if ((suits + 0x3333) & 0x8888) return 5;
  if (once & (once >> 1) & (once >> 2) & (once >> 3) & (once >> 4)) return 4;
  return thrice !== 0 ? 3 : min(2, popcnt(twice));
}

export function run(): i32 {
  for (let i = 0; i < 52; i++) deck[i] = <u8>i;
  let state = 11;
  let sum = 0;
  for (let hand = 0; hand < 1500; hand++) {
    for (let i = 0; i < 7; i++) {
      state = next(state);
      const other = i + (((state & 0xffff) * (52 - i)) >> 16);
      const card = deck[other];
      deck[other] = deck[i];
      deck[i] = card;
    }
    sum += classOf();
  }
  return sum;
}
