// Timers in doubly linked lists, which are cancelled, restarted and fired.
import { next } from "../support";

const TIMERS = 400;
const SLOTS = 32;
const BYTES = 12;
const pool = memory.data((TIMERS + SLOTS) * BYTES, 4);

@unmanaged
class Timer {
  before: usize;
  after: usize;
  period: i32;

  unlink(): void {
    changetype<Timer>(this.before).after = this.after;
    changetype<Timer>(this.after).before = this.before;
  }

  start(now: i32): void {
    const head = timer(TIMERS + ((now + this.period) & (SLOTS - 1)));
    this.before = changetype<usize>(head);
    this.after = head.after;
    changetype<Timer>(head.after).before = changetype<usize>(this);
    head.after = changetype<usize>(this);
  }
}

function timer(index: i32): Timer {
  return changetype<Timer>(pool + index * BYTES);
}

export function run(): i32 {
  for (let i = TIMERS; i < TIMERS + SLOTS; i++) timer(i).before = timer(i).after = pool + i * BYTES;
  for (let i = 0; i < TIMERS; i++) {
    timer(i).period = 1 + (i % 29);
    timer(i).start(0);
  }
  let fired = 0;
  let state = 3;
  for (let now = 1; now < 300; now++) {
    const head = timer(TIMERS + (now & (SLOTS - 1)));
    for (; head.after !== changetype<usize>(head); fired++) {
      const due = changetype<Timer>(head.after);
      due.unlink();
      due.start(now);
    }
    state = next(state);
    timer(state & 255).unlink();
    timer(state & 255).start(now);
  }
  return fired;
}
