// The RAM that searches, generators and the player's trail take turns to use.
//
//                  DIRECTIONS (24 KiB)        FRONTIER (13.4 KiB)
//   dfs            the bottom of the stack    the top of the stack
//   bfs            each cell's way in         the queue
//   astar          each cell's way in         the heap and its index
//   backtracker    the stack                  -
//   prim           the rooms on the edge      -
//   wilson         each room's way out        -
//   playing        each cell's way in         the trail
import { reserveBytes } from "handset-sim/sdk";
import { Direction, MAX_SIDE } from "./direction";

const DIRECTIONS_BYTES = (MAX_SIDE * MAX_SIDE * 3) / 8;
/** The spare byte is there because a direction is always read as two bytes. */
export const DIRECTIONS = reserveBytes(DIRECTIONS_BYTES + 1);

export const FRONTIER_BYTES = 13_700;
export const FRONTIER = reserveBytes(FRONTIER_BYTES);
/** The trail lies at the start of FRONTIER. */
export const TRAIL_BYTES = (MAX_SIDE * MAX_SIDE) / 8;

/** 65,536 directions at three bits each, indexed by cell or by depth. */
@unmanaged
class PackedDirections {
  @inline get(index: i32): Direction {
    const bit = index * 3;
    return (this.bytesAt(bit) >> (bit & 7)) & 7;
  }

  @inline set(index: i32, direction: Direction): void {
    const bit = index * 3;
    const bytes = (this.bytesAt(bit) & ~(7 << (bit & 7))) | (direction << (bit & 7));
    store<u8>(bit >> 3, bytes, DIRECTIONS);
    store<u8>(bit >> 3, bytes >> 8, DIRECTIONS + 1);
  }

  @inline private bytesAt(bit: i32): i32 {
    return <i32>load<u8>(bit >> 3, DIRECTIONS) | ((<i32>load<u8>(bit >> 3, DIRECTIONS + 1)) << 8);
  }
}

export const directions = changetype<PackedDirections>(DIRECTIONS);
