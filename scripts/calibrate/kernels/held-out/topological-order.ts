// Orders the tasks of a graph that is kept as lists of edges, and finds its longest path.
import { Halves, scatter } from "../support";

const TASKS = 1024;
const FAN = 4;
const jumps = changetype<Halves>(memory.data(TASKS * FAN * 2, 2));
const waiting = changetype<Halves>(memory.data(TASKS * 2, 2));
const ready = changetype<Halves>(memory.data(TASKS * 2, 2));
const starts = changetype<Halves>(memory.data(TASKS * 2, 2));

export function boot(): void {
  scatter(jumps, TASKS * FAN, 63);
}

export function run(): i32 {
  for (let pass = 0; pass < 4; pass++) {
    for (let edge = 0; edge < TASKS * FAN; edge++) {
      const to = (edge >> 2) + 1 + jumps[edge];
      if (to < TASKS) waiting[to] = waiting[to] + 1;
    }
    let count = 0;
    for (let task = 0; task < TASKS; task++) if (waiting[task] === 0) ready[count++] = <u16>task;
    for (let done = 0; done < count; done++) {
      const task: i32 = ready[done];
      for (let edge = task * FAN; edge < (task + 1) * FAN; edge++) {
        const to = task + 1 + jumps[edge];
        if (to >= TASKS) continue;
        if (starts[to] <= starts[task]) starts[to] = starts[task] + 1;
        waiting[to] = waiting[to] - 1;
        if (waiting[to] === 0) ready[count++] = <u16>to;
      }
    }
  }
  return starts[TASKS - 1];
}
