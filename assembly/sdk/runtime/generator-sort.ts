// In a generator, the build calls these in place of the standard library's. Its sort reorders equal items, and its
// default order subtracts one i32 from another, which can overflow.
import { COMPARATOR } from "util/sort";

export function defaultOrder<T>(): (a: T, b: T) => i32 {
  if (isInteger<T>()) return (a: T, b: T): i32 => i32(a > b) - i32(a < b);
  return COMPARATOR<T>();
}

/** Sorts the `length` items at the address `items`, and keeps equal ones in their order. */
export function sort<T>(items: usize, length: i32, order: (a: T, b: T) => i32): void {
  const size = <usize>length * sizeof<T>();
  const spare = heap.alloc(size);
  mergeSort<T>(items, items + size, spare, order);
  heap.free(spare);
}

function mergeSort<T>(start: usize, end: usize, spare: usize, order: (a: T, b: T) => i32): void {
  const step = sizeof<T>();
  const half = ((end - start) / step / 2) * step;
  if (half === 0) return;
  let right = start + half;
  mergeSort<T>(start, right, spare, order);
  mergeSort<T>(right, end, spare, order);
  memory.copy(spare, start, half);
  // Once the left half has run out, the rest of the right half is in place already.
  for (let left = spare, to = start; left < spare + half; to += step) {
    const takesRight = right < end && order(load<T>(left), load<T>(right)) > 0;
    store<T>(to, load<T>(takesRight ? right : left));
    if (takesRight) right += step;
    else left += step;
  }
}
