// A chain of masses on springs, kept as records with methods.
import { Ints, scatter } from "../support";

const MASSES = 200;
const BYTES = 16;
const chain = memory.data(MASSES * BYTES, 4);

@unmanaged
class Mass {
  x: i32;
  y: i32;
  speedX: i32;
  speedY: i32;

  pullTowards(other: Mass): void {
    this.speedX += (other.x - this.x) >> 4;
    this.speedY += (other.y - this.y) >> 4;
  }

  advance(): void {
    this.speedX -= this.speedX >> 5;
    this.speedY += 3 - (this.speedY >> 5);
    this.x += this.speedX;
    this.y = min(this.y + this.speedY, 60_000);
  }
}

function mass(index: i32): Mass {
  return changetype<Mass>(chain + index * BYTES);
}

export function run(): i32 {
  scatter(changetype<Ints>(chain), MASSES * 4, 0xfff);
  for (let step = 0; step < 50; step++) {
    for (let i = 1; i < MASSES - 1; i++) {
      mass(i).pullTowards(mass(i - 1));
      mass(i).pullTowards(mass(i + 1));
    }
    for (let i = 1; i < MASSES - 1; i++) mass(i).advance();
  }
  return mass(77).x + mass(77).y;
}
