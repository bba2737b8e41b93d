import { Grid, Heap, IntArray, Queue, reserveBytes, Stack } from "handset-sim/sdk";

const stack = Stack.reserve<i16>(5);
const queue = Queue.reserve<i16>(5);
const heap = Heap.reserve<i16>(40);
const array = IntArray.reserve<i16>(5);
const fixedGrid = Grid.reserve(7, 3, 2);
const SHARED = reserveBytes(max(Grid.sizeFor(7, 3, 8), Stack.sizeFor<u8>(3) + Queue.sizeFor<i64>(2)));
let grid = fixedGrid;

export function stackPush(value: i16): void {
  stack.push(value);
}

export function stackTake(): i32 {
  return stack.pop();
}

export function stackPeek(): i32 {
  return stack.peek();
}

export function stackAt(index: i32): i32 {
  return stack[index];
}

export function stackLength(): i32 {
  return stack.length;
}

export function queuePush(value: i16): void {
  queue.push(value);
}

export function queueTake(): i32 {
  return queue.shift();
}

export function queuePeek(): i32 {
  return queue.peek();
}

export function queueAt(index: i32): i32 {
  return queue[index];
}

export function queueLength(): i32 {
  return queue.length;
}

export function heapPush(value: i16): void {
  heap.push(value);
}

export function heapTake(): i32 {
  return heap.pop();
}

export function heapPeek(): i32 {
  return heap.peek();
}

export function heapAt(index: i32): i32 {
  return heap[index];
}

export function heapLength(): i32 {
  return heap.length;
}

export function arrayAt(index: i32): i32 {
  return array[index];
}

export function arraySet(index: i32, value: i16): void {
  array[index] = value;
}

export function arrayFill(value: i16): void {
  array.fill(value);
}

export function arraySwap(i: i32, j: i32): void {
  array.swap(i, j);
}

export function layGrid(bits: i32): void {
  grid = Grid.over(SHARED, 7, 3, bits);
}

export function gridGet(x: i32, y: i32): i32 {
  return grid.get(x, y);
}

export function gridSet(x: i32, y: i32, value: i32): void {
  grid.set(x, y, value);
}

export function gridCell(cell: i32): i32 {
  return grid.getCell(cell);
}

export function gridFill(value: i32): void {
  grid.fill(value);
}

/** Fills two containers that lie end to end, and adds up what comes back out. */
export function sumOfOverlaid(): i64 {
  const bytes = Stack.over<u8>(SHARED, 3);
  const longs = Queue.over<i64>(SHARED + Stack.sizeFor<u8>(3), 2);
  while (!longs.isFull) longs.push(1 << 40);
  while (!bytes.isFull) bytes.push(255);
  let sum: i64 = 0;
  while (!longs.isEmpty) sum += longs.shift();
  while (!bytes.isEmpty) sum += bytes.pop();
  return sum;
}
