// A solution as a GIF. The game itself draws it: it is given the board, and then the keys that solve it.
import { GifWriter } from "../../capture/gif.js";
import { KEYS, type KeyName } from "../../devices/keys.js";
import { FaultError } from "../../machine/fault.js";
import { Machine } from "../../machine/machine.js";
import { lcdPicture } from "../../machine/screen.js";
import type { Rom } from "../../rom/rom.js";
import type { Board, Goal } from "./board.js";
import { encodeCard } from "./encode-card.js";

const SCALE = 2;
const FRAME_MS = 40;
/** The game takes this long to slide a tile. */
const SLIDE_FRAMES = 4;
/** The rests between moves share this much time, so that a short solution is slow enough to follow. */
const ALL_RESTS_FRAMES = 250;
const LONGEST_REST_FRAMES = 12;
const FIRST_HOLD_MS = 1000;
const LAST_HOLD_MS = 2500;

/** `moves` are the tiles to slide. */
export function animateSolution(rom: Rom, board: Board, goal: Goal, moves: number[]): Uint8Array {
  const keys = keysFor(board, moves);
  const machine = new Machine(rom, { card: encodeCard({ board, goal }) });
  const gif = new GifWriter(SCALE);
  const show = (frames: number) => {
    for (let i = 0; i < frames; i++) {
      machine.runFrame();
      if (machine.fault) throw new FaultError(machine.fault);
      gif.add(lcdPicture(machine.lcd), FRAME_MS);
    }
  };
  const restFrames = Math.min(LONGEST_REST_FRAMES, Math.floor(ALL_RESTS_FRAMES / keys.length));
  show(1);
  gif.hold(FIRST_HOLD_MS);
  for (const key of keys) {
    show(restFrames);
    machine.keyDown(KEYS[key]);
    machine.keyUp(KEYS[key]);
    show(SLIDE_FRAMES);
  }
  gif.hold(LAST_HOLD_MS);
  return gif.finish();
}

/** A key names the way that the tile slides. */
function keysFor(board: Board, moves: number[]): KeyName[] {
  const tiles = [...board.tiles];
  return moves.map((tile) => {
    const [from, to] = [tiles.indexOf(tile), tiles.indexOf(0)];
    [tiles[to], tiles[from]] = [tile, 0];
    if (Math.abs(to - from) === 1) return to > from ? "right" : "left";
    return to > from ? "down" : "up";
  });
}
