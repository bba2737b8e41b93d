// The frontier of A*: a binary heap that holds each cell once and lowers its key in place.
//
// There is no RAM for every cell's place in the heap. A small table remembers a place for a cell of each hash.
// Replacing the best cell moves others up without telling the table, so a cell is at that place or above it.
// When another cell has taken its entry, the heap is scanned instead.
import { reserve } from "handset-sim/sdk";
import { rowOf } from "../rules/direction";
import { FRONTIER, FRONTIER_BYTES } from "../rules/workspace";

const HASH_BITS = 11;
const PLACES_BYTES = 2 << HASH_BITS;
/** A cell takes six bytes, and there is a spare key after the last. */
const CAPACITY = (FRONTIER_BYTES - PLACES_BYTES - 4) / 6;

const KEYS = FRONTIER;
const CELLS = KEYS + (CAPACITY + 1) * 4;
const PLACES = CELLS + CAPACITY * 2;

/** A place in the heap is the address of its key, which saves working that out at each level. */
type Place = usize;

const ROOT: Place = KEYS;
const NEXT = 4;

function leftChildOf(place: Place): Place {
  return (place << 1) + (NEXT - ROOT);
}

function parentOf(place: Place): Place {
  return ((place + (ROOT - NEXT)) >> 1) & ~(NEXT - 1);
}

function keyAt(place: Place): i32 {
  return load<i32>(place);
}

function cellIn(place: Place): i32 {
  return load<u16>(place >> 1, CELLS - KEYS / 2);
}

/** Where the place of `cell` is remembered. With rows 270 entries apart, cells that share one are over 40 apart. */
function memoOf(cell: i32): usize {
  return PLACES + (((cell + rowOf(cell) * 14) & ((1 << HASH_BITS) - 1)) << 1);
}

/** Keys wrap, so only their difference has meaning. */
function precedes(key: i32, other: i32): bool {
  return key - other < 0;
}

@unmanaged
class Frontier {
  /** The place after the last. */
  private end: Place;

  clear(): void {
    this.end = ROOT;
  }

  get size(): i32 {
    return <i32>((this.end - ROOT) / NEXT);
  }

  @inline get isEmpty(): bool {
    return this.end === ROOT;
  }

  @inline get isFull(): bool {
    return this.end === ROOT + CAPACITY * NEXT;
  }

  @inline get bestKey(): i32 {
    return keyAt(ROOT);
  }

  @inline get bestCell(): i32 {
    return cellIn(ROOT);
  }

  @inline add(cell: i32, key: i32): void {
    const place = this.end;
    this.end = place + NEXT;
    this.rise(place, cell, key);
  }

  /** Gives a cell in the frontier a new key if that is better than its own, and says whether it was. */
  improve(cell: i32, key: i32): bool {
    const place = this.placeOf(cell);
    if (!precedes(key, keyAt(place))) return false;
    this.rise(place, cell, key);
    return true;
  }

  @inline removeBest(): void {
    const last = this.end - NEXT;
    this.end = last;
    this.replaceBest(cellIn(last), keyAt(last));
  }

  @inline replaceBest(cell: i32, key: i32): void {
    const end = this.end;
    // A last child has no sibling. The new key stands in for that, since it never precedes itself.
    store<i32>(end, key);
    let place = ROOT;
    for (let child = leftChildOf(place); child < end; child = leftChildOf(place)) {
      const rightKey = load<i32>(child, NEXT);
      let childKey = keyAt(child);
      if (precedes(rightKey, childKey)) {
        child += NEXT;
        childKey = rightKey;
      }
      if (!precedes(childKey, key)) break;
      this.write(place, cellIn(child), childKey);
      place = child;
    }
    this.put(place, cell, key);
  }

  @inline private rise(place: Place, cell: i32, key: i32): void {
    while (place > ROOT) {
      const parent = parentOf(place);
      const parentKey = keyAt(parent);
      if (!precedes(key, parentKey)) break;
      this.put(place, cellIn(parent), parentKey);
      place = parent;
    }
    this.put(place, cell, key);
  }

  @inline private placeOf(cell: i32): Place {
    let place = <Place>load<u16>(memoOf(cell)) * NEXT;
    for (; place >= ROOT; place = parentOf(place)) {
      if (place < this.end && cellIn(place) === cell) return place;
    }
    place = ROOT;
    while (cellIn(place) !== cell) place += NEXT;
    store<u16>(memoOf(cell), place / NEXT);
    return place;
  }

  @inline private put(place: Place, cell: i32, key: i32): void {
    this.write(place, cell, key);
    store<u16>(memoOf(cell), place / NEXT);
  }

  @inline private write(place: Place, cell: i32, key: i32): void {
    store<i32>(place, key);
    store<u16>(place >> 1, cell, CELLS - KEYS / 2);
  }
}

export const frontier = reserve<Frontier>();
