// Breadth-first search: cells leave the queue in order of their steps from the origin.
import { Queue } from "handset-sim/sdk";
import { firstWay, step, withoutFirst } from "../rules/direction";
import { grid } from "../rules/grid";
import { directions, FRONTIER } from "../rules/workspace";
import { Status, search } from "./state";

const CAPACITY = 4096;

export const queue = changetype<Queue<u16>>(FRONTIER);

export function beginBfs(): void {
  Queue.over<u16>(FRONTIER, CAPACITY);
  queue.push(<u16>search.origin);
}

/** A step takes one cell from the queue and adds its unmarked neighbours. */
export function runBfs(steps: i32): Status {
  for (; steps > 0; steps--) {
    if (queue.isEmpty) return Status.NO_PATH;
    const cell = <i32>inline.always(queue.shift());
    grid.finish(cell);
    search.cell = cell;
    search.visited++;
    if (cell === search.goal) return Status.FOUND;

    for (let ways = grid.openWays(cell); ways !== 0; ways = withoutFirst(ways)) {
      if (queue.isFull) return Status.OUT_OF_MEMORY;
      const direction = firstWay(ways);
      const next = cell + step(direction);
      grid.activate(next);
      directions.set(next, direction);
      inline.always(queue.push(<u16>next));
    }
  }
  return Status.RUNNING;
}
