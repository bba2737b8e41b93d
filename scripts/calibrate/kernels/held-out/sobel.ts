// The strength of edges, from a window of nine pixels that slides along each row.
import { Bytes, digest, scatter } from "../support";

const SIDE = 90;
const source = changetype<Bytes>(memory.data(SIDE * SIDE));
const edges = changetype<Bytes>(memory.data(SIDE * SIDE));

export function boot(): void {
  scatter(source, SIDE * SIDE, 255);
}

export function run(): i32 {
  let strong = 0;
  for (let row = SIDE; row < SIDE * (SIDE - 1); row += SIDE) {
    let topLeft = 0;
    let left = 0;
    let bottomLeft = 0;
    let top = 0;
    let centre = 0;
    let bottom = 0;
    for (let at = row; at < row + SIDE; at++) {
      const topRight: i32 = source[at - SIDE];
      const right: i32 = source[at];
      const bottomRight: i32 = source[at + SIDE];
      const across = topRight + 2 * right + bottomRight - topLeft - 2 * left - bottomLeft;
      const down = bottomLeft + 2 * bottom + bottomRight - topLeft - 2 * top - topRight;
      const strength = min(255, abs(across) + abs(down));
      edges[at] = <u8>strength;
      if (strength > 200) strong++;
      topLeft = top;
      left = centre;
      bottomLeft = bottom;
      top = topRight;
      centre = right;
      bottom = bottomRight;
    }
  }
  return strong + digest(edges, SIDE * SIDE);
}
