// Keeps a table of records in order, opening gaps with `memory.copy` and wiping names with `memory.fill`.
import { digest, Ints, next } from "../support";

const COUNT = 40;
const WORDS = 5;
const table = changetype<Ints>(memory.data((COUNT + 1) * WORDS * 4, 4));

export function run(): i32 {
  let state = 101;
  for (let game = 0; game < 1200; game++) {
    state = next(state);
    const score = game * 8 + (state & 511);
    let rank = 0;
    while (rank < COUNT && table[rank * WORDS] >= score) rank++;
    const record = table.address(rank * WORDS);
    memory.copy(record + WORDS * 4, record, (COUNT - rank) * WORDS * 4);
    memory.fill(record + 4, <u8>game, 16);
    table[rank * WORDS] = score;
  }
  return digest(table, COUNT * WORDS);
}
