import { cellAt } from "./direction";
import { grid, Mark, Moves } from "./grid";

const WIDTH = 10;
const HEIGHT = 8;
const DRAWING = `\
##########\
#.###.####\
##.#.#####\
#.#.....##\
#.###.####\
##..##...#\
#.##..##.#\
##########`;
const FLOOR = 0x2e;

/** The maze that data-structures courses use to teach the stack. */
export function loadTextbook(): void {
  grid.reset(WIDTH, HEIGHT, Moves.EIGHT);
  for (let row = 0; row < HEIGHT; row++) {
    for (let column = 0; column < WIDTH; column++) {
      if (DRAWING.charCodeAt(row * WIDTH + column) === FLOOR) grid.setMark(cellAt(row, column), Mark.OPEN);
    }
  }
  grid.start = cellAt(1, 1);
  grid.exit = cellAt(6, 8);
}
