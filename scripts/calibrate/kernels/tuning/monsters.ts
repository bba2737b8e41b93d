// Monsters that idle, chase, flee and rest: a `switch` over records of bytes.
import { Bytes, digest, scatter } from "../support";

const COUNT = 64;
const fields = changetype<Bytes>(memory.data(COUNT * 4));

@unmanaged
class Monster {
  mood: u8;
  timer: u8;
  x: u8;
  y: u8;

  think(x: i32, y: i32): void {
    const distance = abs(x - this.x) + abs(y - this.y);
    switch (this.mood & 3) {
      case 0:
        if (distance < 90) this.mood = 1;
        break;
      case 1:
        this.x += <u8>(x > <i32>this.x ? 1 : -1);
        this.y += <u8>(y > <i32>this.y ? 1 : -1);
        if (distance < 20) this.mood = 2;
        break;
      case 2:
        this.x -= <u8>(x > <i32>this.x ? 2 : -2);
        if (++this.timer > 30) this.mood = 3;
        break;
      default:
        if (--this.timer === 0) this.mood = 0;
    }
  }
}

export function run(): i32 {
  scatter(fields, COUNT * 4, 255);
  for (let frame = 0; frame < 300; frame++) {
    for (let i = 0; i < COUNT; i++) changetype<Monster>(fields.address(i * 4)).think(frame & 255, 100);
  }
  return digest(fields, COUNT * 4);
}
