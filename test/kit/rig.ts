// Pictures, Tiled maps and slow, plain drawing for the tests of the game kit.
import { encodePng } from "../../host/files/png.js";
import { seeded } from "../support/random.js";
import { machineFor, project } from "../toolchain/project.js";

export const [WIDTH, HEIGHT] = [176, 208];
export const CLEAR = -1;
/** Tiled's flip bits. */
export const [ACROSS, DOWN, DIAGONAL] = [2 ** 31, 2 ** 30, 2 ** 29];

/** An image is rows of RGB565 colours and CLEAR. */
export function image(width, height, colorAt) {
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => colorAt(x, y)));
}

/** `holes` in 100 of its pixels are transparent. */
export function noise(seed, width, height, holes = 0, colors = 0x10000) {
  const below = seeded(seed);
  return image(width, height, () => (below(100) < holes ? CLEAR : (below(colors) * 2731) & 0xffff));
}

export function png(rows) {
  const rgba = (c) =>
    c === CLEAR ? [0, 0, 0, 0] : [(c >> 11) << 3, ((c >> 5) & 63) << 2, (c & 31) << 3, 255];
  return encodePng({
    width: rows[0].length,
    height: rows.length,
    data: Uint8Array.from(rows.flat().flatMap(rgba)),
  });
}

export const crop = (rows, left, top, width, height) =>
  image(width, height, (x, y) => rows[top + y][left + x]);
export const mirror = (rows) => rows.map((row) => row.toReversed());
export const transpose = (rows) => image(rows.length, rows[0].length, (x, y) => rows[x][y]);
const turn = (rows) => mirror(transpose(rows));

/** By the names of MIDP's transforms: whether to mirror first, and then how many turns clockwise. */
const STEPS = [
  [0, 0],
  [1, 2],
  [1, 0],
  [0, 2],
  [1, 3],
  [0, 1],
  [0, 3],
  [1, 1],
];

export function transform(rows, which) {
  const [mirrored, turns] = STEPS[which];
  let result = mirrored ? mirror(rows) : rows;
  for (let i = 0; i < turns; i++) result = turn(result);
  return result;
}

/** As Tiled's manual has it: the diagonal flip first. */
export function flipped(rows, cell) {
  let result = cell & DIAGONAL ? transpose(rows) : rows;
  if (cell & ACROSS) result = mirror(result);
  return cell & DOWN ? result.toReversed() : result;
}

export function paint(screen, rows, left, top, clip = [0, 0, WIDTH, HEIGHT]) {
  for (const [dy, row] of rows.entries()) {
    for (const [dx, color] of row.entries()) {
      const [x, y] = [left + dx, top + dy];
      const inClip = x >= clip[0] && y >= clip[1] && x < clip[0] + clip[2] && y < clip[1] + clip[3];
      if (color !== CLEAR && inClip && x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT)
        screen[y * WIDTH + x] = color;
    }
  }
}

export function tiledMap(width, height, tilewidth, tileheight, layers, tileSet = {}, more = {}) {
  return JSON.stringify({
    ...{ type: "map", orientation: "orthogonal", infinite: false, width, height, tilewidth, tileheight },
    tilesets: [{ firstgid: 1, name: "tiles", image: "tiles.png", tilewidth, tileheight, ...tileSet }],
    layers: layers.map((layer) => ({ type: "tilelayer", name: "", width, height, ...layer })),
    ...more,
  });
}

/** Builds a project and switches it on. `call` throws a fault's message. */
export async function rig(files, flash = {}, manifest = {}) {
  const logged = [];
  const onEvent = ({ kind, text }) => kind === "log" && logged.push(text);
  const dir = project(files, { flash, costModel: "arm920t-2", ...manifest });
  const restart = async (options = {}) => {
    const machine = await machineFor(dir, options, { onEvent });
    const outcome = (name, args) => {
      const outcome = machine.call(name, args.map(Number));
      if (!outcome) throw new Error(machine.fault.message);
      return outcome;
    };
    return {
      ...{ dir, machine, logged, restart },
      call: (name, ...args) => outcome(name, args).results[0],
      cost: (name, ...args) => outcome(name, args).cycles,
    };
  };
  return restart();
}

export const screenOf = (machine) => new Uint16Array(machine.lcd.slice().buffer);

export function firstDifference(actual, expected) {
  const at = expected.findIndex((color, i) => color !== actual[i]);
  return at < 0 ? null : { x: at % WIDTH, y: Math.floor(at / WIDTH), is: actual[at], wanted: expected[at] };
}
