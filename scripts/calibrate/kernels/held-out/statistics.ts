// Fourteen running totals over pairs of samples, for a fit of a curve.
import { Halves, scatter } from "../support";

const COUNT = 3000;
const samples = changetype<Halves>(memory.data(COUNT * 4, 2));

export function boot(): void {
  scatter(samples, COUNT * 2, 1023);
}

export function run(): i32 {
  let sumX = 0;
  let sumY = 0;
  let sumXX = 0;
  let sumXY = 0;
  let sumYY = 0;
  let sumXXX = 0;
  let sumXXY = 0;
  let lowX = 1023;
  let highX = 0;
  let lowY = 1023;
  let highY = 0;
  let rises = 0;
  let travel = 0;
  let last = 0;
  for (let i = 0; i < COUNT; i++) {
    const x: i32 = samples[2 * i];
    const y: i32 = samples[2 * i + 1];
    const square = x * x;
    sumX += x;
    sumY += y;
    sumXX += square;
    sumXY += x * y;
    sumYY += y * y;
    sumXXX += (square * x) >> 10;
    sumXXY += (square * y) >> 10;
    lowX = min(lowX, x);
    highX = max(highX, x);
    lowY = min(lowY, y);
    highY = max(highY, y);
    if (y > last) rises++;
    travel += abs(y - last);
    last = y;
  }
  return (
    (sumX + sumY + sumXX + sumXY + sumYY + sumXXX + sumXXY) ^ (highX - lowX + highY - lowY + rises + travel)
  );
}
