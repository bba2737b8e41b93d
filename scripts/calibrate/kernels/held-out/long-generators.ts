// Two generators of 256 bits each, stepped side by side.
export function run(): i32 {
  let a: u64 = 1;
  let b: u64 = 2;
  let c: u64 = 3;
  let d: u64 = 4;
  let e: u64 = 5;
  let f: u64 = 6;
  let g: u64 = 7;
  let h: u64 = 8;
  let sum: u64 = 0;
  for (let i = 0; i < 6000; i++) {
    sum += (a + d) ^ (e + h);
    const first = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= first;
    d = rotl(d, 45);
    const second = f << 9;
    g ^= e;
    h ^= f;
    f ^= g;
    e ^= h;
    g ^= second;
    h = rotl(h, 11);
  }
  return <i32>(sum >> 16);
}
