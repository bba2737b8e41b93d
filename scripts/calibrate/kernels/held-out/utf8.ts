// Encodes code points as UTF-8, and decodes them again.
import { Bytes, Halves, scatter } from "../support";

const COUNT = 2500;
const points = changetype<Halves>(memory.data(COUNT * 2, 2));
const bytes = changetype<Bytes>(memory.data(COUNT * 3));

export function boot(): void {
  scatter(points, COUNT, 0xffff);
}

export function run(): i32 {
  let hash = 0;
  for (let pass = 0; pass < 5; pass++) {
    let length = 0;
    for (let i = 0; i < COUNT; i++) {
      const point = <i32>points[i] >> ((i + pass) & 15);
      if (point < 0x80) bytes[length++] = <u8>point;
      else {
        if (point < 0x800) bytes[length++] = <u8>(0xc0 | (point >> 6));
        else {
          bytes[length++] = <u8>(0xe0 | (point >> 12));
          bytes[length++] = <u8>(0x80 | ((point >> 6) & 63));
        }
        bytes[length++] = <u8>(0x80 | (point & 63));
      }
    }
    for (let at = 0; at < length; ) {
      let point: i32 = bytes[at++];
      let more = point >= 0xe0 ? 2 : point >= 0xc0 ? 1 : 0;
      if (more > 0) point &= 63 >> more;
      for (; more > 0; more--) point = (point << 6) | (bytes[at++] & 63);
      hash = hash * 5 + point;
    }
  }
  return hash;
}
