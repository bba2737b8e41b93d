// What a container says when it panics: "IntArray index is out of range: shots, index 4, length 4".
// These functions are never inlined, so a range check carries one short call and none of the wording.
import { SCRATCH, SCRATCH_BYTES } from "../scratch";
import { TextBuffer } from "../text-buffer";

// Where the containers keep their sizes, in bytes from their addresses.
const CAPACITY = 0;
const LENGTH = 4;
const GRID_HEIGHT = 2;
const ARRAY_LENGTH = 12;
/** A StaticArray's size in bytes lies this far before its first item. */
const STATIC_ARRAY_SIZE = 4;

/** The variable that holds the container at `address`, or "". The build adds a test for each container that it places. */
function nameAt(_address: usize): string {
  return "";
}

/** Starts a message in the scratch area, since no RAM is set aside for it. */
function begin(problem: string, container: usize): TextBuffer {
  // A buffer starts with its capacity.
  store<u16>(SCRATCH, SCRATCH_BYTES - offsetof<TextBuffer>());
  const message = changetype<TextBuffer>(SCRATCH).clear().add(problem).add(": ");
  const name = nameAt(container);
  return name.length > 0 ? message.add(name).add(", ") : message;
}

function indexMessage(problem: string, container: usize, index: i32, length: i32): string {
  return begin(problem, container).add("index ").addNumber(index).add(", length ").addNumber(length).text;
}

/** Words the panic of a stack, a queue, a heap or a pool that is full or empty. */
export function capacityMessage(problem: string, container: usize): string {
  return begin(problem, container).add("capacity ").addNumber(load<i32>(container, CAPACITY)).text;
}

/** For a stack, a queue, a heap or a pool, or for the number of a grid's cell. */
export function itemIndexMessage(problem: string, container: usize, index: i32): string {
  return indexMessage(problem, container, index, load<i32>(container, LENGTH));
}

export function intArrayIndexMessage(array: usize, index: i32): string {
  return indexMessage("IntArray index is out of range", array, index, load<i32>(array));
}

export function recordArrayIndexMessage(array: usize, index: i32): string {
  return indexMessage("RecordArray index is out of range", array, index, load<i32>(array));
}

export function gridPositionMessage(grid: usize, x: i32, y: i32): string {
  const message = begin("Grid position is out of range", grid)
    .add("x ")
    .addNumber(x)
    .add(", y ")
    .addNumber(y);
  return message
    .add(", width ")
    .addNumber(load<u16>(grid))
    .add(", height ")
    .addNumber(load<u16>(grid, GRID_HEIGHT)).text;
}

/** The build calls this function, and the next, in place of the standard library's range message. */
export function staticArrayIndexMessage(array: usize, index: i32, log2OfItemBytes: i32): string {
  return indexMessage(
    "Index out of range",
    array,
    index,
    load<i32>(array - STATIC_ARRAY_SIZE) >>> log2OfItemBytes,
  );
}

export function arrayIndexMessage(array: usize, index: i32): string {
  return indexMessage("Index out of range", array, index, load<i32>(array, ARRAY_LENGTH));
}
