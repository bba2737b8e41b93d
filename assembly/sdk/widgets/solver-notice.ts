import { SMALL_FONT } from "../fonts";
import { Anchor } from "../graphics/anchor";
import { SCREEN_WIDTH } from "../graphics/screen";
import { fillScreen } from "../graphics/shapes";
import { drawText } from "../graphics/text";

/** A solver has no game to show, so its screen tells whoever runs it which command to use instead. */
export function drawSolverNotice(command: string): void {
  fillScreen(0x1c2438);
  drawText("This ROM is a solver. Try", SCREEN_WIDTH / 2, 86, 0xffffff, SMALL_FONT, Anchor.HCENTER);
  drawText(command, SCREEN_WIDTH / 2, 104, 0xffb000, SMALL_FONT, Anchor.HCENTER);
}
