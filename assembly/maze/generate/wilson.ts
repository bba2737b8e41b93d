// Loop-erased random walks: every possible maze is equally likely.
//
// From a room outside the maze, wander until the maze is met, noting in each room the way last taken out
// of it. Following those notes from the start skips every loop of the walk; that route joins the maze.
import { hasWay, NO_CELL } from "../rules/direction";
import { grid, Mark } from "../rules/grid";
import { directions } from "../rules/workspace";
import { carve, FIRST_ROOM, neighbour, random, randomRoom, roomAfter, sidesOf } from "./rooms";

let walkStart = 0;
let room = 0;
let isWandering = false;

export function beginWilson(): void {
  grid.setMark(randomRoom(), Mark.OPEN);
  walkStart = FIRST_ROOM;
  room = walkStart;
  isWandering = true;
}

/** Wanders or digs one room further. Returns false when the maze is whole. */
export function stepWilson(): bool {
  if (!grid.isWall(room)) {
    if (!isWandering) walkStart = roomAfter(walkStart);
    room = walkStart;
    isWandering = !isWandering;
  } else if (isWandering) {
    const direction = 2 * random.nextInt(4);
    if (hasWay(sidesOf(room), direction)) {
      directions.set(room, direction);
      room = neighbour(room, direction);
    }
  } else {
    const direction = directions.get(room);
    carve(room, direction, Mark.OPEN);
    room = neighbour(room, direction);
  }
  return walkStart !== NO_CELL;
}
