// Shortens a call stack in which calls repeat, as they do in recursion.
import type { Call } from "./debug-info.js";
import { formatPlace } from "./place.js";

const LONGEST_CYCLE = 16;

/** Calls that follow one another on the stack `times` times over. */
export interface CallGroup {
  calls: Call[];
  times: number;
}

/** A call that is in no cycle is a group by itself. */
export function foldCalls(stack: Call[]): CallGroup[] {
  const keys = stack.map((call) => `${call.function} ${formatPlace(call.place)}`);
  const groups: CallGroup[] = [];
  for (let start = 0; start < stack.length; ) {
    let best = { length: 1, times: 1 };
    for (let length = 1; length <= LONGEST_CYCLE; length++) {
      let end = start + length;
      while (end < keys.length && keys[end] === keys[end - length]) end++;
      const times = Math.floor((end - start) / length);
      if (times > 1 && length * times > best.length * best.times) best = { length, times };
    }
    groups.push({ calls: stack.slice(start, start + best.length), times: best.times });
    start += best.length * best.times;
  }
  return groups;
}
