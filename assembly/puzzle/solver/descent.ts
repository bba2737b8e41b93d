// One depth-first pass of the search. Nearly all of the solver's cycles are spent in `descend`.
// It makes and undoes moves on one board. The path holds the whole state, so a pass can pause. What is known of a
// move goes into the path as soon as it is worked out, which keeps the loop within an ARM's registers.
import { Board } from "../rules/board";
import { EDGE_BYTES } from "../tables/layout";
import {
  directionOf,
  edgeAt,
  isLast,
  kindOffsetOf,
  loadAutomaton,
  sourceOf,
  startState,
  stateAfter,
} from "./automaton";
import { byteOf, detoursIn, entryOf, patternOf, prepareView, slackAtBest, tables } from "./estimate";
import { addToPlan } from "./plan";
import { boardEnd, Cell, cellAt, FIRST, SECOND, Tile } from "./search-board";

/** No 4x4 board needs more than 80 moves, and a pass looks two further than its bound. */
const MAX_DEPTH = 82;

/** What happens when the path reaches a depth. */
const enum Event {
  NONE,
  /** From here on, depth plus estimate may be two moves more. */
  LOOK_AHEAD,
  /** The board may be the goal. */
  REPORT,
}

/** One depth of the current path from the first board. */
@unmanaged
class Level {
  event: Event;
  /** For each view, by how many pairs of moves depth plus estimate may still grow. */
  firstSlack: i32;
  secondSlack: i32;
  /** The address of the next edge to try from here. */
  nextEdge: i32;
  // A loop that follows these needs fewer registers than one that steps through memory.
  previous: Level;
  next: Level;
  // The move that was made from here, with what it overwrote.
  edge: i32;
  source: Cell;
  tile: Tile;
  firstPattern: i32;
  secondPattern: i32;

  /** The level that many moves deeper. */
  deeper(moves: i32): Level {
    return changetype<Level>(changetype<usize>(this) + moves * offsetof<Level>());
  }

  @inline
  addSlack(pairs: i32): void {
    this.firstSlack += pairs;
    this.secondSlack += pairs;
  }
}

/** It stands for a move of the blank to where it starts. Backing up always stops there, so it needs no other test. */
const sentinel = changetype<Level>(boardEnd);
const NO_EDGE = -1;
const root = changetype<Level>(boardEnd + offsetof<Level>());
let top: Level = root;
let rootState = 0;
/** The root's estimate in each view. */
let firstEstimate = 0;
let secondEstimate = 0;
let passBound = 0;
let lookAheadDepth = 0;

export enum Outcome {
  PAUSED,
  /** The pass has reached a board at its bound or deeper, which may be a solution. */
  DEEP,
  EXHAUSTED,
}

/** How many boards the last call of `descend` tried. */
export let nodesTried = 0;

/** Returns the estimate for `board`. */
export function prepareDescent(board: Board, shape: i32): i32 {
  loadAutomaton(shape);
  let firstDetours = prepareView(board, shape, FIRST, false);
  let secondDetours = prepareView(board, shape, SECOND, true);
  // The view with the higher estimate refuses more moves, and testing it first saves reading the other's table.
  if (secondDetours > firstDetours) {
    firstDetours = prepareView(board, shape, FIRST, true);
    secondDetours = prepareView(board, shape, SECOND, false);
  }
  firstEstimate = board.distance + 2 * firstDetours;
  secondEstimate = board.distance + 2 * secondDetours;
  rootState = <i32>startState(board.blank);
  sentinel.nextEdge = NO_EDGE;
  sentinel.edge = 0;
  sentinel.source = cellAt(board.blank);
  sentinel.tile = sentinel.source.tile;
  return firstEstimate;
}

/**
 * Boards are cut off if depth plus estimate is above `bound`, or past `aheadFrom` moves above `bound + 2`.
 * Any pass before must be exhausted, which leaves the board as it was.
 */
export function beginPass(bound: i32, aheadFrom: i32): void {
  passBound = bound;
  lookAheadDepth = aheadFrom < bound ? aheadFrom : MAX_DEPTH + 1;
  for (let depth = 0; depth <= bound + 2; depth++) {
    const level = root.deeper(depth);
    level.previous = level.deeper(-1);
    level.next = level.deeper(1);
    level.event = depth >= bound ? Event.REPORT : depth === aheadFrom ? Event.LOOK_AHEAD : Event.NONE;
  }
  top = root;
  root.nextEdge = rootState;
  root.firstSlack = (bound - firstEstimate) / 2;
  root.secondSlack = (bound - secondEstimate) / 2;
}

/** Holds the rest of the pass to its bound. */
export function stopLookingAhead(): void {
  if (lookAheadDepth > MAX_DEPTH) return;
  root.deeper(lookAheadDepth).event = Event.NONE;
  for (let depth = lookAheadDepth; depth <= depthReached(); depth++) root.deeper(depth).addSlack(-1);
  lookAheadDepth = MAX_DEPTH + 1;
}

export function depthReached(): i32 {
  return <i32>((changetype<usize>(top) - changetype<usize>(root)) / offsetof<Level>());
}

/** The estimate for the board at which the pass has stopped. */
export function estimateReached(): i32 {
  const limit = passBound + (depthReached() >= lookAheadDepth ? 2 : 0);
  return limit - depthReached() - 2 * min(top.firstSlack, top.secondSlack);
}

export function planPath(): void {
  for (let depth = 0; depth < depthReached(); depth++) addToPlan(directionOf(root.deeper(depth).edge));
}

/** Tries about `budget` more boards. */
export function descend(budget: i32): Outcome {
  const shapeTables = tables;
  let level = top;
  let nextEdge = level.nextEdge;
  let left = budget;
  nodesTried = budget;

  while (true) {
    const edge = edgeAt(nextEdge);
    nextEdge += EDGE_BYTES;
    left--;
    if (inline.always(tryMove(level, edge, shapeTables))) {
      level.nextEdge = nextEdge;
      level = level.next;
      nextEdge = <i32>stateAfter(edge);
      if (level.event === Event.NONE) continue;
      if (level.event === Event.REPORT) return stop(level, nextEdge, left, Outcome.DEEP);
      level.addSlack(1);
    } else if (isLast(edge)) {
      do level = level.previous;
      while (isLast(inline.always(undoMove(level))));
      nextEdge = level.nextEdge;
      // Either the sentinel has been reached, or the budget is spent.
      if ((nextEdge | left) < 0) {
        return stop(level, nextEdge, left, nextEdge === NO_EDGE ? Outcome.EXHAUSTED : Outcome.PAUSED);
      }
    }
  }
}

/** Makes the move, unless that would take either view's estimate past the bound. */
function tryMove(level: Level, edge: i32, tables: i32): bool {
  const next = level.deeper(1);
  const source = cellAt(sourceOf(edge));
  const tile = source.tile;
  level.source = source;
  const steps = tile.stepsAt(kindOffsetOf(edge));

  const firstGroup = tile.firstGroup;
  const firstBefore = firstGroup.pattern;
  const first = firstBefore + steps.first;
  let slack = slackAtBest(level.firstSlack, first);
  if (slack < 0) return false;
  let entry = entryOf(first);
  let byte = byteOf(entry, tables);
  // An ARM9 has this time to spare while it waits for the byte.
  level.firstPattern = firstBefore;
  let detours = detoursIn(byte, entry);
  slack -= detours;
  if (slack < 0) return false;
  next.firstSlack = slack;
  firstGroup.pattern = patternOf(entry, detours);

  const secondGroup = tile.secondGroup;
  const secondBefore = secondGroup.pattern;
  const second = secondBefore + steps.second;
  slack = slackAtBest(level.secondSlack, second);
  if (slack >= 0) {
    entry = entryOf(second);
    byte = byteOf(entry, tables);
    level.secondPattern = secondBefore;
    detours = detoursIn(byte, entry);
    slack -= detours;
  }
  if (slack < 0) {
    firstGroup.pattern = firstBefore;
    return false;
  }
  next.secondSlack = slack;
  secondGroup.pattern = patternOf(entry, detours);

  // The blank is where the move before took its tile from.
  const blank = level.deeper(-1).source;
  level.edge = edge;
  level.tile = tile;
  blank.tile = tile;
  return true;
}

/** Returns the move's edge. */
function undoMove(level: Level): i32 {
  const edge = level.edge;
  const source = level.source;
  const tile = level.tile;
  const firstPattern = level.firstPattern;
  const secondPattern = level.secondPattern;
  const firstGroup = tile.firstGroup;
  const secondGroup = tile.secondGroup;
  source.tile = tile;
  firstGroup.pattern = firstPattern;
  secondGroup.pattern = secondPattern;
  return edge;
}

function stop(level: Level, nextEdge: i32, left: i32, outcome: Outcome): Outcome {
  top = level;
  level.nextEdge = nextEdge;
  nodesTried -= left;
  return outcome;
}
