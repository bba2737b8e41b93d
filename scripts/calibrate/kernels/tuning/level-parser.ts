// Reads signed numbers from a text, through a cursor kept in a record.
import { reserve } from "handset-sim/sdk";

const TEXT = "12, -407, 9,  33000, 5; 61, -8, 1024, 77,\n 250, 3, -19999; 640, 480, 0, 15, 86, -1;";

@unmanaged
class Reader {
  at: i32;
  numbers: i32;

  peek(): i32 {
    return this.at < TEXT.length ? TEXT.charCodeAt(this.at) : 0;
  }

  number(): i32 {
    while (this.peek() === 32 || this.peek() === 10) this.at++;
    const isNegative = this.peek() === 45;
    if (isNegative) this.at++;
    let value = 0;
    for (let code = this.peek(); code >= 48 && code <= 57; code = this.peek()) {
      value = value * 10 + code - 48;
      this.at++;
    }
    this.numbers++;
    return isNegative ? -value : value;
  }
}

const reader = reserve<Reader>();

export function run(): i32 {
  let sum = 0;
  for (let pass = 0; pass < 200; pass++) {
    for (reader.at = 0; reader.peek() !== 0; reader.at++) sum += reader.number();
  }
  return sum + reader.numbers;
}
