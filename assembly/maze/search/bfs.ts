// Breadth-first search: cells leave the queue in order of their steps from the origin.
import { firstWay, step, withoutFirst } from "../rules/direction";
import { grid } from "../rules/grid";
import { directions, FRONTIER } from "../rules/workspace";
import { Status, search } from "./state";

/** The queue is a ring. Its size is a power of two, so that a mask turns a count of bytes into a slot. */
const RING_BYTES = 8192;
const CELL_BYTES = 2;

/** How many cells have entered the queue. Those that have left it are `search.visited`. */
let entered = 0;

function slotOf(bytes: i32): usize {
  return FRONTIER + (bytes & (RING_BYTES - 1));
}

export function queueLength(): i32 {
  return entered - search.visited;
}

export function beginBfs(): void {
  store<u16>(slotOf(0), search.origin);
  entered = 1;
}

/** A step takes one cell from the queue and adds its unmarked neighbours. */
export function runBfs(steps: i32): Status {
  const goal = search.goal;
  const rule = grid.rule;
  let status = Status.RUNNING;
  let cell = search.cell;
  let head = search.visited * CELL_BYTES;
  let tail = entered * CELL_BYTES;
  for (; steps > 0; steps--) {
    if (head === tail) {
      status = Status.NO_PATH;
      break;
    }
    cell = load<u16>(slotOf(head));
    head += CELL_BYTES;
    grid.finish(cell);
    if (cell === goal) {
      status = Status.FOUND;
      break;
    }
    for (let ways = grid.openWays(cell, rule); ways !== 0; ways = withoutFirst(ways)) {
      const direction = firstWay(ways);
      const next = cell + step(direction);
      grid.activate(next);
      directions.set(next, direction);
      store<u16>(slotOf(tail), next);
      tail += CELL_BYTES;
    }
    if (tail - head > RING_BYTES) {
      status = Status.OUT_OF_MEMORY;
      break;
    }
  }
  search.cell = cell;
  search.visited = head / CELL_BYTES;
  entered = tail / CELL_BYTES;
  return status;
}
