// The SDK's heap, queue and stack, passing values from one to the next.
import { Heap, Queue, Stack } from "handset-sim/sdk";
import { next } from "../support";

const COUNT = 200;
const heap = Heap.reserve<i32>(COUNT);
const queue = Queue.reserve<i32>(COUNT);
const stack = Stack.reserve<i32>(COUNT);

export function run(): i32 {
  let state = 103;
  let hash = 0;
  for (let round = 0; round < 12; round++) {
    while (!heap.isFull) {
      state = next(state);
      heap.push(state & 0xffff);
    }
    while (!heap.isEmpty) queue.push(heap.pop());
    while (!queue.isEmpty) stack.push(queue.shift());
    while (!stack.isEmpty) hash = hash * 3 + stack.pop();
  }
  return hash;
}
