// Backtracking with an explicit stack. When it reaches the goal, the stack is the path.
// In hex, a cell is its row and then its column: 0x0305 is row 3, column 5.
import { firstWay, step, Ways, withoutFirst } from "../rules/direction";
import { grid } from "../rules/grid";
import * as stack from "./stack";
import { Status, search } from "./state";

/** The ways from the present cell that were open when the search first came there, and have not been tried. */
let untriedWays: Ways = 0;

export function beginDfs(): void {
  stack.clear();
  untriedWays = grid.openWays(search.origin, grid.rule);
  search.visited = 1;
  if (search.origin === search.goal) search.status = Status.FOUND;
}

/** A step goes one cell forward or one cell back. */
export function runDfs(steps: i32): Status {
  const goal = search.goal;
  const rule = grid.rule;
  let status = Status.RUNNING;
  let cell = search.cell;
  let untried = untriedWays;
  const depthBefore = stack.depth();
  const allowed = min(steps, stack.makeRoom());
  steps = allowed;
  do {
    if (untried !== 0) {
      const next = cell + step(firstWay(untried));
      // The search may have reached that cell by another way since, and then probably others too.
      if (!grid.tryActivate(next)) {
        untried = withoutFirst(untried);
        if (untried !== 0) untried &= grid.openWays(cell, rule);
        continue;
      }
      steps--;
      stack.push(cell, untried);
      cell = next;
      untried = grid.openWays(cell, rule);
      if (cell !== goal) continue;
      status = Status.FOUND;
      break;
    }
    steps--;
    grid.finish(cell);
    const entry = inline.always(stack.pop(cell));
    if (entry === 0) {
      status = Status.NO_PATH;
      break;
    }
    // Resume after the direction by which we left the cell before, not the one by which we entered it.
    cell = stack.cellOf(entry);
    untried = withoutFirst(stack.waysOf(entry));
  } while (steps > 0);
  search.cell = cell;
  // The steps forward and back add up to those taken, and differ by the growth of the stack.
  search.visited += (allowed - steps + stack.depth() - depthBefore) >> 1;
  untriedWays = untried;
  return status;
}
