import { drawSoftKeys, drawTitleBar, reserve, TextPage } from "handset-sim/sdk";
import { goBack, isBack, isConfirm, needsDrawing } from "./screen";

const TEXT = `# Playing
1-9\tEight directions
D-pad\tFour; two at once go diagonally
Hold\tRun
5\tHint
* #\tZoom out, in
# Watching
5\tPause, go on
Right\tOne step
Up Down\tSpeed
0\tNext search
* #\tZoom out, in
# Stars
Lead the mouse to the cheese. Par is the fewest steps that will do it.
Par earns three stars, and half as many steps again earns two. After a hint you get one star and set no record, even if you restart. Watching a search counts as a hint.
# Moves
4 ways\tNo diagonals
8 ways\tSqueeze between walls
8 strict\tNever cut a corner`;

const page = reserve<TextPage>();

export function openHelp(): void {
  page.open(TEXT);
}

export function helpKey(code: i32): void {
  if (isBack(code) || isConfirm(code)) goBack();
  else page.navigate(code);
}

export function tickHelp(): void {
  if (!needsDrawing()) return;
  drawTitleBar("Help");
  page.draw();
  drawSoftKeys("", "Back");
}
