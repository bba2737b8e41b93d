// Mazes for tests, and the firmware to run them on.

import { withEnds } from "../../host/games/maze/ends.js";
import { MazeFirmware } from "../../host/games/maze/firmware.js";
import { readMaze } from "../../host/games/maze/read.js";
import { findRom } from "../../host/loader/find-rom.js";

const { rom } = await findRom("maze");
export const firmware = new MazeFirmware(rom);
/** Counts no waits for memory, so a cost does not depend on what the cache holds. */
export const uncachedFirmware = new MazeFirmware(rom, { costModel: "arm9-2" });

export const TEXTBOOK = `1,1,1,1,1,1,1,1,1,1
1,0,1,1,1,0,1,1,1,1
1,1,0,1,0,1,1,1,1,1
1,0,1,0,0,0,0,0,1,1
1,0,1,1,1,0,1,1,1,1
1,1,0,0,1,1,0,0,0,1
1,0,1,1,0,0,1,1,0,1
1,1,1,1,1,1,1,1,1,1
`;

/** `/` separates rows. */
export function mazeOf(text, from, to) {
  return withEnds(readMaze(Buffer.from(text.replaceAll("/", "\n"))).maze, from, to);
}

export function mazeWhere(width, height, isOpen, from, to) {
  const walls = Uint8Array.from(
    { length: width * height },
    (_, i) => !isOpen(Math.floor(i / width), i % width),
  );
  return withEnds({ width, height, walls }, from, to);
}

/** One corridor that winds through every other row. */
export function serpentine(side) {
  return mazeWhere(side, side, (row, column) => row % 2 === 0 || column === (row % 4 === 1 ? side - 1 : 0));
}

/**
 * Corridors run toward a walled-in exit, with `stubs` one-cell passages that point away from it.
 * With four moves, A* leaves every stub in its frontier until it has been down all the corridors.
 */
export function combs(stubs) {
  let left = stubs;
  return mazeWhere(256, 256, (row, column) => {
    if (row > 252 || column > 252) return row === 255 && column === 255;
    return row === 0 || column % 4 === 0 || (column % 4 === 3 && row % 2 === 0 && left-- > 0);
  });
}

/** Forks again and again into twigs all equally far from the middle, so that they reach a queue together. */
export function hTree() {
  const open = new Set();
  const tips = [];
  const grow = (row, column, reach) => {
    for (let i = -reach; i <= reach; i++) {
      open.add(row * 256 + column + i);
      for (const side of [-reach, reach]) open.add((row + i) * 256 + column + side);
    }
    for (const down of [-reach, reach]) {
      for (const across of [-reach, reach]) {
        if (reach > 2) grow(row + down, column + across, reach / 2);
        else tips.push((row + down) * 256 + column + across);
      }
    }
  };
  grow(127, 127, 64);
  const around = (cell) => [cell + 1, cell + 256, cell - 1, cell - 256];
  // A twig that touched a second corridor would be a short cut.
  for (const twig of tips.flatMap(around)) {
    if (around(twig).filter((cell) => open.has(cell)).length === 1) open.add(twig);
  }
  open.add(255 * 256 + 255);
  return mazeWhere(256, 256, (row, column) => open.has(row * 256 + column), [127, 127], [255, 255]);
}
