// Shell's sort of records that have a key and a payload.
import { digest, Ints, scatter } from "../support";

const COUNT = 1500;
const records = changetype<Ints>(memory.data(COUNT * 8, 4));

export function run(): i32 {
  scatter(records, COUNT * 2, 0xfffff);
  for (let gap = 364; gap > 0; gap /= 3) {
    for (let i = gap; i < COUNT; i++) {
      const key = records[2 * i];
      const payload = records[2 * i + 1];
      let at = i;
      for (; at >= gap && records[2 * (at - gap)] > key; at -= gap) {
        records[2 * at] = records[2 * (at - gap)];
        records[2 * at + 1] = records[2 * (at - gap) + 1];
      }
      records[2 * at] = key;
      records[2 * at + 1] = payload;
    }
  }
  return digest(records, COUNT * 2);
}
