// What the game has to say about the board on the card before play begins.
import { drawDialog, drawSoftKeys, drawTitleBar, fillScreen } from "handset-sim/sdk";
import { Goal } from "../rules/board";
import { Opening, opening } from "../session";
import { PAPER, Screen, show } from "./screen";

/** Goes to the card's game, or to what must be said first. */
export function showOpening(): void {
  if (opening === Opening.GAME) show(Screen.PLAY);
  else if (opening === Opening.GAME_WITH_OTHER_GOAL) show(Screen.OTHER_GOAL);
  else if (opening !== Opening.NOTHING) show(Screen.BAD_BOARD);
}

/** Says why the board on the card cannot be played. */
export function drawBadBoard(solved: bool): void {
  fillScreen(PAPER);
  drawTitleBar("Your board");
  if (solved) drawDialog("Nothing to do", "This board is solved already.");
  else
    drawDialog("Unsolvable", "No moves can put this board in order. Swapping any two tiles would mend it.");
  drawSoftKeys("OK", "");
}

/** Says that the board cannot be solved as it stands, and to which goal it can be played instead. */
export function drawOtherGoal(goal: Goal): void {
  fillScreen(PAPER);
  drawTitleBar("Your board");
  drawDialog("Unsolvable", otherGoalText(goal));
  drawSoftKeys("Play", "");
}

function otherGoalText(goal: Goal): string {
  if (goal === Goal.SPIRAL) {
    return "No moves can put this board in order. Swapping any two tiles would mend it.\n\nAs it is, you can wind it into a spiral. Press * to see how.";
  }
  return goal === Goal.FIRST
    ? "This board cannot end with the gap last. Swapping any two tiles would mend it.\n\nAs it is, you can finish with the gap at the top left."
    : "This board cannot end with the gap first. Swapping any two tiles would mend it.\n\nAs it is, you can finish with the gap at the bottom right.";
}
