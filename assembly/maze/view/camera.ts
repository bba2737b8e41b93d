import { reserve, SCREEN_WIDTH } from "handset-sim/sdk";
import { columnOf, rowOf } from "../rules/direction";
import { grid } from "../rules/grid";

export const VIEW_WIDTH = SCREEN_WIDTH;
export const VIEW_HEIGHT = 144;

/** A cell is `1 << zoom` pixels wide. */
export const FARTHEST_ZOOM = 1;
export const NEAREST_ZOOM = 4;

/** Positions in the maze are in sixteenths of a cell, whatever the zoom. */
export const UNIT_BITS = 4;

@unmanaged
class Camera {
  zoom: i32;
  /** The pixel of the maze that is at the view's top left. */
  left: i32;
  top: i32;

  @inline get cellSize(): i32 {
    return 1 << this.zoom;
  }

  /** The nearest zoom that shows the whole maze, or else the farthest. */
  zoomToFit(): void {
    this.zoom = NEAREST_ZOOM;
    while (
      this.zoom > FARTHEST_ZOOM &&
      (grid.width << this.zoom > VIEW_WIDTH || grid.height << this.zoom > VIEW_HEIGHT)
    ) {
      this.zoom--;
    }
  }

  zoomBy(change: i32): void {
    this.zoom = min(max(this.zoom + change, FARTHEST_ZOOM), NEAREST_ZOOM);
  }

  jumpTo(x: i32, y: i32): void {
    this.left = this.edgeFor(x, grid.width, VIEW_WIDTH);
    this.top = this.edgeFor(y, grid.height, VIEW_HEIGHT);
  }

  glideTo(x: i32, y: i32): void {
    this.left += easeBy(this.edgeFor(x, grid.width, VIEW_WIDTH) - this.left);
    this.top += easeBy(this.edgeFor(y, grid.height, VIEW_HEIGHT) - this.top);
  }

  @inline xOf(cell: i32): i32 {
    return (columnOf(cell) << this.zoom) - this.left;
  }

  @inline yOf(cell: i32): i32 {
    return (rowOf(cell) << this.zoom) - this.top;
  }

  @inline toPixels(units: i32): i32 {
    return units >> (UNIT_BITS - this.zoom);
  }

  @inline get firstRow(): i32 {
    return max(0, this.top >> this.zoom);
  }

  @inline get lastRow(): i32 {
    return min(grid.height - 1, (this.top + VIEW_HEIGHT - 1) >> this.zoom);
  }

  @inline get firstColumn(): i32 {
    return max(0, this.left >> this.zoom);
  }

  @inline get lastColumn(): i32 {
    return min(grid.width - 1, (this.left + VIEW_WIDTH - 1) >> this.zoom);
  }

  /** Centres a position along one axis without showing what is beyond the maze; a small maze is centred. */
  private edgeFor(position: i32, cells: i32, view: i32): i32 {
    const spare = (cells << this.zoom) - view;
    if (spare <= 0) return spare >> 1;
    return min(max(this.toPixels(position) + ((this.cellSize - view) >> 1), 0), spare);
  }
}

/** A quarter of the way, and at least a pixel. */
function easeBy(distance: i32): i32 {
  return distance > 0 ? (distance + 3) >> 2 : distance >> 2;
}

export const camera = reserve<Camera>();
