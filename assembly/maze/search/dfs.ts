// Backtracking with an explicit stack. When it reaches the goal, the stack is the path.
import { ALL_WAYS, firstWay, step, Ways, waysAfter } from "../rules/direction";
import { grid } from "../rules/grid";
import { stack } from "../rules/workspace";
import { Status, search } from "./state";

/** The directions that have not been tried from the present cell. */
let untriedWays: Ways = ALL_WAYS;

export function beginDfs(): void {
  stack.depth = 0;
  untriedWays = ALL_WAYS;
  search.visited = 1;
  if (search.origin === search.goal) search.status = Status.FOUND;
}

/** A step goes one cell forward or one cell back. */
export function runDfs(steps: i32): Status {
  let status = Status.RUNNING;
  let cell = search.cell;
  let visited = search.visited;
  let untried = untriedWays;
  for (; steps > 0; steps--) {
    const ways = grid.openWays(cell) & untried;
    if (ways !== 0) {
      const direction = firstWay(ways);
      stack.push(direction);
      cell += step(direction);
      grid.activate(cell);
      untried = ALL_WAYS;
      visited++;
      if (cell === search.goal) {
        status = Status.FOUND;
        break;
      }
    } else {
      grid.finish(cell);
      if (stack.depth === 0) {
        status = Status.NO_PATH;
        break;
      }
      // Resume after the direction by which we left the cell before, not the one by which we entered it.
      const left = stack.pop();
      cell -= step(left);
      untried = waysAfter(left);
    }
  }
  search.cell = cell;
  search.visited = visited;
  untriedWays = untried;
  return status;
}
