// Writes numbers as Roman numerals, with letters from flash, and reads them back.
import { Bytes } from "../support";

const LETTERS = "IVXLCDM";
const text = changetype<Bytes>(memory.data(32));

function write(value: i32): i32 {
  let length = 0;
  for (let unit = 1000, one = 6; unit > 0; unit /= 10, one -= 2) {
    let digit = (value / unit) % 10;
    if (digit === 4 || digit === 9) {
      text[length++] = <u8>LETTERS.charCodeAt(one);
      text[length++] = <u8>LETTERS.charCodeAt(digit === 4 ? one + 1 : one + 2);
      continue;
    }
    if (digit >= 5) {
      text[length++] = <u8>LETTERS.charCodeAt(one + 1);
      digit -= 5;
    }
    for (; digit > 0; digit--) text[length++] = <u8>LETTERS.charCodeAt(one);
  }
  return length;
}

function worth(code: i32): i32 {
  let value = 1;
  for (let i = 0; LETTERS.charCodeAt(i) !== code; i++) value *= i & 1 ? 2 : 5;
  return value;
}

export function run(): i32 {
  let sum = 0;
  for (let value = 1; value < 3000; value += 4) {
    let highest = 0;
    for (let at = write(value) - 1; at >= 0; at--) {
      const part = worth(text[at]);
      sum += part < highest ? -part : part;
      highest = max(highest, part);
    }
  }
  return sum;
}
