// Octaves of interpolated noise, from a hash of each lattice point.
function lattice(x: i32, y: i32): i32 {
  let hash = x * 374_761_393 + y * 668_265_263;
  hash = (hash ^ (hash >>> 13)) * 1_274_126_177;
  return hash >>> 24;
}

function blend(from: i32, to: i32, part: i32): i32 {
  return from + (((to - from) * part) >> 8);
}

function noise(x: i32, y: i32): i32 {
  const column = x >> 8;
  const row = y >> 8;
  const upper = blend(lattice(column, row), lattice(column + 1, row), x & 255);
  const lower = blend(lattice(column, row + 1), lattice(column + 1, row + 1), x & 255);
  return blend(upper, lower, y & 255);
}

export function run(): i32 {
  let sum = 0;
  for (let y = 0; y < 48; y++) {
    for (let x = 0; x < 48; x++) {
      for (let octave = 0; octave < 3; octave++) sum += noise(x << (4 + octave), y << (4 + octave)) >> octave;
    }
  }
  return sum;
}
