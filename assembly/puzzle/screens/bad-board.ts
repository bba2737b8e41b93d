import { drawDialog, drawSoftKeys, drawTitleBar, fillScreen } from "handset-sim/sdk";
import { PAPER } from "./screen";

/** Says why the board on the card cannot be played. */
export function drawBadBoard(solved: bool): void {
  fillScreen(PAPER);
  drawTitleBar("Your board");
  if (solved) drawDialog("Nothing to do", "This board is solved already.");
  else drawDialog("No solution", "No moves can put this board in order. Swap any two tiles, and they can.");
  drawSoftKeys("OK", "");
}
