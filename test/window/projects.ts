import { project } from "../toolchain/project.js";

/** An overrun of `shots` turns `hero.lives` into 77. */
export const CORRUPT = `import { IntArray, reserve, log, format } from "handset-sim/sdk";
@unmanaged class Hero { lives: i32; }
const shots = IntArray.reserve<i32>(4);
const hero = reserve<Hero>();
let frame = 0;
export function boot(): void { hero.lives = 3; }
export function tick(): void {
  unchecked(shots[frame++ % 6] = 77);
  log(format("lives {}", hero.lives));
}
`;

/** Each frame paints the LCD's first row, then its second. Key 4 divides by zero. */
export const PAINTER = `import { IntArray, reserve } from "handset-sim/sdk";
@unmanaged class Pen { colour: i32; strokes: i32; }
const pen = reserve<Pen>();
const counts = IntArray.reserve<u8>(120);
const WIDTH = 176;
let frames = 0;
let unused = 0;
function paint(row: i32): void {
  for (let x = 0; x < WIDTH; x++) store<u16>(2 * (row * WIDTH + x), pen.colour);
  pen.strokes++;
}
export function boot(): void {
  pen.colour = 1;
}
export function key(code: i32, kind: i32): void {
  pen.colour += 600 / (code - 52);
}
export function tick(): void {
  pen.colour++; // <img src=x>
  paint(0);
  counts[100] = <u8>frames;
  paint(1);
  frames++;
  unused = 1;
}
`;

export const projectOf = (source) => project({ "main.ts": source }, { costModel: "arm920t-2" });

/** The number of the first line that holds `text`. */
export function lineOf(source, text) {
  const index = source.split("\n").findIndex((line) => line.includes(text));
  if (index < 0) throw new Error(`no line holds ${text}`);
  return index + 1;
}
