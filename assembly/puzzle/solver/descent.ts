// One depth-first pass of the search. Nearly all of the solver's cycles are spent in `descend`.
// The path is an explicit stack, so that a pass can stop after any node and go on in a later frame.
import { reserveBytes } from "handset-sim/sdk";
import { Board } from "../rules/board";
import { EDGE_BYTES } from "../tables/layout";
import { cellOffsetOf, directionOf, edgeAt, isLast, startState, stateAfter } from "./automaton";
import { detoursOf, patternFor, STEPS_BYTES, scoreAfter, setPatternFor, settled, stepsFor } from "./estimate";
import { addToPlan } from "./plan";

/** No 4x4 board needs more (Brüngger and others, 1999). */
const MAX_DEPTH = 80;

/** A board on the path, and what it takes to undo the move that leaves it. */
@unmanaged
class Level {
  /** The highest score that the next board may have. */
  ceiling: i32;
  edgeOffset: i32;
  blank: i32;
  directScore: i32;
  mirroredScore: i32;
  directPattern: i32;
  mirroredPattern: i32;
}
const LEVEL_BYTES = 28;
const path = reserveBytes((MAX_DEPTH + 1) * LEVEL_BYTES);

function levelAt(depth: i32): Level {
  return changetype<Level>(path + depth * LEVEL_BYTES);
}

function levelBeside(level: Level, depths: i32): Level {
  return changetype<Level>(changetype<usize>(level) + depths * LEVEL_BYTES);
}

// Cells and tiles are held as the offsets for which they are used. The blank's cell keeps a stale tile.
const tiles = reserveBytes(16 * 4);

function tileIn(cellOffset: i32): i32 {
  return load<i32>(cellOffset, tiles);
}

function putTile(cellOffset: i32, tileOffset: i32): void {
  store<i32>(cellOffset, tileOffset, tiles);
}

export enum Outcome {
  PAUSED,
  EXHAUSTED,
  FOUND,
}

let pausedDepth = 0;
let goalDepth = 0;
/** How many boards the last call of `descend` tried. */
export let nodesTried = 0;

export function beginPass(board: Board, directScore: i32, mirroredScore: i32, length: i32): void {
  for (let cell = 0; cell < board.cells; cell++) putTile(cell * 4, board.tileAt(cell) * STEPS_BYTES);
  const root = levelAt(0);
  root.edgeOffset = startState(board.blank);
  root.blank = board.blank * 4;
  root.directScore = directScore;
  root.mirroredScore = mirroredScore;
  pausedDepth = 0;
  goalDepth = length;
}

/** Boards after `depth` moves are cut off if either view's score is above `ceiling`. */
export function setCeiling(depth: i32, ceiling: i32): void {
  levelAt(depth - 1).ceiling = ceiling;
}

/** Tries about `budget` more boards. */
export function descend(budget: i32): Outcome {
  const goal = levelAt(goalDepth);
  let level = levelAt(pausedDepth);
  let edgeOffset = level.edgeOffset;
  let blank = level.blank;
  let directScore = level.directScore;
  let mirroredScore = level.mirroredScore;
  let ceiling = level.ceiling;
  let left = budget;

  while (true) {
    let edge = edgeAt(edgeOffset);
    const from = cellOffsetOf(edge);
    const tile = tileIn(from);
    const steps = stepsFor(edge, tile);
    left--;

    const directStep = steps.direct;
    const directPattern = patternFor(directStep);
    const direct = directPattern + directStep;
    const directDetours = inline.always(detoursOf(direct));
    const nextDirectScore = scoreAfter(directScore, direct, directDetours);
    if (nextDirectScore <= ceiling) {
      const mirroredStep = steps.mirrored;
      const mirroredPattern = patternFor(mirroredStep);
      const mirrored = mirroredPattern + mirroredStep;
      const mirroredDetours = inline.always(detoursOf(mirrored));
      const nextMirroredScore = scoreAfter(mirroredScore, mirrored, mirroredDetours);
      if (nextMirroredScore <= ceiling) {
        level.edgeOffset = edgeOffset;
        level.blank = blank;
        level.directScore = directScore;
        level.mirroredScore = mirroredScore;
        level.directPattern = directPattern;
        level.mirroredPattern = mirroredPattern;
        setPatternFor(directStep, settled(direct, directDetours));
        setPatternFor(mirroredStep, settled(mirrored, mirroredDetours));
        putTile(blank, tile);

        level = levelBeside(level, 1);
        edgeOffset = stateAfter(edge);
        blank = from;
        directScore = nextDirectScore;
        mirroredScore = nextMirroredScore;
        ceiling = level.ceiling;
        if (level !== goal && left > 0) continue;

        level.edgeOffset = edgeOffset;
        level.blank = blank;
        level.directScore = directScore;
        level.mirroredScore = mirroredScore;
        pausedDepth = <i32>(changetype<usize>(level) - path) / LEVEL_BYTES;
        nodesTried = budget - left;
        // The last ceiling admits only an estimate of no moves.
        return level === goal ? Outcome.FOUND : Outcome.PAUSED;
      }
    }

    if (isLast(edge)) {
      do {
        if (level === levelAt(0)) {
          nodesTried = budget - left;
          return Outcome.EXHAUSTED;
        }
        level = levelBeside(level, -1);
        edgeOffset = level.edgeOffset;
        edge = edgeAt(edgeOffset);
        const slid = tileIn(level.blank);
        putTile(blank, slid);
        blank = level.blank;
        const undone = stepsFor(edge, slid);
        setPatternFor(undone.direct, level.directPattern);
        setPatternFor(undone.mirrored, level.mirroredPattern);
      } while (isLast(edge));
      directScore = level.directScore;
      mirroredScore = level.mirroredScore;
      ceiling = level.ceiling;
    }
    edgeOffset += EDGE_BYTES;
  }
}

/** After FOUND, the path is the solution. */
export function planPath(): void {
  for (let depth = 0; depth < goalDepth; depth++) addToPlan(directionOf(edgeAt(levelAt(depth).edgeOffset)));
}
