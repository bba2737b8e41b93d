// The frontier of A*: a binary heap that holds each cell once and lowers its key in place.
//
// There is no RAM for every cell's place in the heap. A small table remembers the place last given to a
// cell of each hash; when another cell has taken that entry, the heap is scanned instead.
import { reserve } from "handset-sim/sdk";
import { FRONTIER, FRONTIER_BYTES } from "../rules/workspace";

const HASH_BITS = 11;
const PLACES_BYTES = 2 << HASH_BITS;
const CAPACITY = (FRONTIER_BYTES - PLACES_BYTES) / 6;

const KEYS = FRONTIER;
const CELLS = KEYS + CAPACITY * 4;
const PLACES = CELLS + CAPACITY * 2;

function keyAt(place: i32): i32 {
  return load<i32>(place << 2, KEYS);
}

function cellIn(place: i32): i32 {
  return load<u16>(place << 1, CELLS);
}

/** Where the place of `cell` is remembered. Multiplying by the golden ratio scatters neighbours. */
function memoOf(cell: i32): usize {
  return PLACES + (((cell * 0x9e3779b1) >>> (32 - HASH_BITS)) << 1);
}

/** Keys wrap, so only their difference has meaning. */
function precedes(key: i32, other: i32): bool {
  return key - other < 0;
}

@unmanaged
class Frontier {
  size: i32;

  @inline get isFull(): bool {
    return this.size === CAPACITY;
  }

  @inline get bestKey(): i32 {
    return keyAt(0);
  }

  add(cell: i32, key: i32): void {
    this.rise(this.size++, cell, key);
  }

  /** Gives a cell in the frontier a new key if that is better than its own, and says whether it was. */
  improve(cell: i32, key: i32): bool {
    const place = this.placeOf(cell);
    if (!precedes(key, keyAt(place))) return false;
    this.rise(place, cell, key);
    return true;
  }

  takeBest(): i32 {
    const best = cellIn(0);
    const last = --this.size;
    const key = keyAt(last);
    let place = 0;
    for (let child = 1; child < last; child = 2 * place + 1) {
      if (precedes(keyAt(child + 1), keyAt(child))) child++;
      if (!precedes(keyAt(child), key)) break;
      this.put(place, cellIn(child), keyAt(child));
      place = child;
    }
    this.put(place, cellIn(last), key);
    return best;
  }

  private rise(place: i32, cell: i32, key: i32): void {
    while (place > 0) {
      const parent = (place - 1) >> 1;
      if (!precedes(key, keyAt(parent))) break;
      this.put(place, cellIn(parent), keyAt(parent));
      place = parent;
    }
    this.put(place, cell, key);
  }

  @inline private placeOf(cell: i32): i32 {
    let place = <i32>load<u16>(memoOf(cell));
    if (place < this.size && cellIn(place) === cell) return place;
    place = 0;
    while (cellIn(place) !== cell) place++;
    store<u16>(memoOf(cell), place);
    return place;
  }

  @inline private put(place: i32, cell: i32, key: i32): void {
    store<i32>(place << 2, key, KEYS);
    store<u16>(place << 1, cell, CELLS);
    store<u16>(memoOf(cell), place);
  }
}

export const frontier = reserve<Frontier>();
