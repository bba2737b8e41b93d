// The steps of a search, as seen by stopping the firmware after each. Nothing here decides where it goes.
import type { Cell } from "./maze.js";

/** In the order of the firmware's numbering. */
export const DIRECTIONS = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"] as const;
export type CompassDirection = (typeof DIRECTIONS)[number];

/** The rows down and the columns across that a move goes. */
export function stepOf(direction: CompassDirection): Cell {
  const has = (letter: string) => Number(direction.includes(letter));
  return [has("S") - has("N"), has("E") - has("W")];
}

export interface TraceEvent {
  /** `dfs` pushes and pops. The others add a cell to the frontier, visit it, or find a shorter way to it. */
  event: "push" | "pop" | "add" | "visit" | "improve";
  row: number;
  col: number;
  /** The cells on the stack or in the frontier afterwards. */
  depth: number;
  /** The move by which the search reached the cell; null for the start. */
  direction: CompassDirection | null;
}

/** A search that has begun on the firmware. */
export interface Stepper {
  step(): "running" | "found" | "no-path" | "out-of-memory";
  cell(): Cell;
  /** The moves on the stack, or the cells in the frontier. */
  held(): number;
  isWaiting(cell: Cell): boolean;
  wayInto(cell: Cell): CompassDirection;
}

export function traceStack(search: Stepper): TraceEvent[] {
  // The firmware's stack holds moves, so the start is one more than it counts.
  const top = (): TraceEvent => {
    const [cell, moves] = [search.cell(), search.held()];
    const direction = moves > 0 ? search.wayInto(cell) : null;
    return { event: "push", row: cell[0], col: cell[1], depth: moves + 1, direction };
  };
  let before = top();
  const events = [before];
  for (let status = "running"; status === "running"; ) {
    status = search.step();
    const after = top();
    if (after.depth > before.depth) events.push(after);
    else if (status !== "found") events.push({ ...before, event: "pop", depth: before.depth - 1 });
    before = after;
  }
  return events;
}

export function traceFrontier(search: Stepper): TraceEvent[] {
  const events: TraceEvent[] = [];
  const waiting = new Map<string, CompassDirection | null>();
  const record = (event: TraceEvent["event"], [row, col]: Cell, direction: CompassDirection | null) => {
    if (event === "visit") waiting.delete(`${row}:${col}`);
    else waiting.set(`${row}:${col}`, direction);
    events.push({ event, row, col, depth: waiting.size, direction });
  };
  record("add", search.cell(), null);
  for (let status = "running"; status === "running"; ) {
    status = search.step();
    if (status === "no-path") break;
    const [row, col] = search.cell();
    record("visit", [row, col], waiting.get(`${row}:${col}`) ?? null);
    for (const direction of DIRECTIONS) {
      const [down, across] = stepOf(direction);
      const next: Cell = [row + down, col + across];
      // A waiting neighbour whose way in leads from this cell has just been given it.
      if (!search.isWaiting(next) || search.wayInto(next) !== direction) continue;
      record(waiting.has(next.join(":")) ? "improve" : "add", next, direction);
    }
  }
  return events;
}

/** A path as if it had been walked with no wrong turn, for a solver whose steps cannot be seen. */
export function tracePath(path: Cell[]): TraceEvent[] {
  return path.map(([row, col], index) => {
    const before = path[index - 1];
    const leadsHere = (direction: CompassDirection) => {
      const [down, across] = stepOf(direction);
      return before[0] + down === row && before[1] + across === col;
    };
    const direction = index > 0 ? (DIRECTIONS.find(leadsHere) ?? null) : null;
    return { event: "push", row, col, depth: index + 1, direction };
  });
}
