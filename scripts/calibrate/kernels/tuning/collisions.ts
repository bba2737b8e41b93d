// Tests every pair of boxes for overlap, and pushes those apart that do.
import { digest, Ints, scatter } from "../support";

const COUNT = 90;
const fields = changetype<Ints>(memory.data(COUNT * 5 * 4, 4));

@unmanaged
class Box {
  x: i32;
  y: i32;
  width: i32;
  height: i32;
  hits: i32;

  overlaps(other: Box): bool {
    return (
      this.x < other.x + other.width &&
      other.x < this.x + this.width &&
      this.y < other.y + other.height &&
      other.y < this.y + this.height
    );
  }
}

function box(index: i32): Box {
  return changetype<Box>(fields.address(index * 5));
}

export function run(): i32 {
  scatter(fields, COUNT * 5, 255);
  for (let i = 0; i < COUNT; i++) {
    box(i).width = 8 + (box(i).width & 31);
    box(i).height = 8 + (box(i).height & 31);
  }
  for (let frame = 0; frame < 10; frame++) {
    for (let i = 0; i < COUNT; i++) {
      const one = box(i);
      for (let j = i + 1; j < COUNT; j++) {
        const other = box(j);
        if (!one.overlaps(other)) continue;
        one.hits++;
        other.x += other.x < one.x ? -1 : 1;
      }
    }
  }
  return digest(fields, COUNT * 5);
}
