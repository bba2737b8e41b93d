// Multiplies points by a matrix that is held in twelve variables, and keeps their bounding box.
import { Ints, scatter } from "../support";

const POINTS = 900;
const points = changetype<Ints>(memory.data(POINTS * 12, 4));
const matrix = changetype<Ints>(memory.data(16 * 4, 4));

function extent(first: i32): i32 {
  const xx = matrix[first];
  const xy = matrix[first + 1];
  const xz = matrix[first + 2];
  const yx = matrix[first + 3];
  const yy = matrix[first + 4];
  const yz = matrix[first + 5];
  const zx = matrix[first + 6];
  const zy = matrix[first + 7];
  const zz = matrix[first + 8];
  const dx = matrix[first + 9];
  const dy = matrix[first + 10];
  const dz = matrix[first + 11];
  let left = i32.MAX_VALUE;
  let right = 0;
  let top = i32.MAX_VALUE;
  let bottom = 0;
  let far = 0;
  for (let i = 0; i < POINTS * 3; i += 3) {
    const x = points[i];
    const y = points[i + 1];
    const z = points[i + 2];
    const u = ((xx * x + xy * y + xz * z) >> 12) + dx;
    const v = ((yx * x + yy * y + yz * z) >> 12) + dy;
    left = min(left, u);
    right = max(right, u);
    top = min(top, v);
    bottom = max(bottom, v);
    far = max(far, ((zx * x + zy * y + zz * z) >> 12) + dz);
  }
  return right - left + bottom - top + far;
}

export function boot(): void {
  scatter(points, POINTS * 3, 0x3fff);
  scatter(matrix, 16, 0xfff);
}

export function run(): i32 {
  let sum = 0;
  for (let pass = 0; pass < 8; pass++) sum += extent(pass & 3);
  return sum;
}
