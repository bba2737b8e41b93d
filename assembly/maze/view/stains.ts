// What is shown on the floor: the player's trail, or the marks of an algorithm at work.
import { fillRect, reserve } from "handset-sim/sdk";
import { isOnTrail } from "../game/trail";
import { cellAt } from "../rules/direction";
import { grid, Mark } from "../rules/grid";
import { camera } from "./camera";

export const NO_STAIN = -1;

/** A colour, or NO_STAIN, for each kind of cell. */
@unmanaged
class Stains {
  trail: i32;
  active: i32;
  done: i32;

  set(trail: i32, active: i32, done: i32): void {
    this.trail = trail;
    this.active = active;
    this.done = done;
  }

  @inline of(cell: i32, mark: Mark): i32 {
    if (mark === Mark.WALL) return NO_STAIN;
    if (this.trail !== NO_STAIN && isOnTrail(cell)) return this.trail;
    if (mark === Mark.OPEN) return NO_STAIN;
    return mark === Mark.ACTIVE ? this.active : this.done;
  }
}

export const stains = reserve<Stains>();

/** Draws a square on each stained cell in view, `inset` pixels in from its edges. */
export function drawStains(inset: i32): void {
  const side = camera.cellSize - 2 * inset;
  const last = camera.lastColumn;
  for (let row = camera.firstRow; row <= camera.lastRow; row++) {
    for (let column = camera.firstColumn; column <= last; column++) {
      const cell = cellAt(row, column);
      const color = stains.of(cell, grid.markOf(cell));
      if (color === NO_STAIN) continue;
      // Squares that touch are drawn as one rectangle.
      let run = 1;
      while (inset === 0 && column + run <= last && stains.of(cell + run, grid.markOf(cell + run)) === color)
        run++;
      fillRect(camera.xOf(cell) + inset, camera.yOf(cell) + inset, run * side, side, color);
      column += run - 1;
    }
  }
}
