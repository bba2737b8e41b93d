import { BASKET, STAR } from "handset-sim/flash";
import {
  Anchor,
  drawPixel,
  drawSprite,
  drawTitleBar,
  fillGradient,
  fillRect,
  fillRoundRect,
  format,
  SCREEN_HEIGHT,
  SCREEN_WIDTH,
  SOFT_KEYS_HEIGHT,
  TITLE_HEIGHT,
} from "handset-sim/sdk";
import { BASKET_TOP, Game, starX, starY } from "./game";

const HORIZON = 176;

export function drawGame(game: Game): void {
  drawNight();
  for (let star = 0; star < starX.length; star++) {
    drawSprite(STAR, starX[star], starY[star], Anchor.HCENTER | Anchor.VCENTER);
  }
  drawSprite(BASKET, game.basketX, BASKET_TOP, Anchor.HCENTER | Anchor.TOP);
  drawTitleBar(format("Stars {}", game.score), format("Lives {}", game.lives));
}

function drawNight(): void {
  fillGradient(0, TITLE_HEIGHT, SCREEN_WIDTH, HORIZON - TITLE_HEIGHT, 0x0c1030, 0x584888);
  for (let i = 1; i < 24; i++) drawPixel((i * i * 37) % SCREEN_WIDTH, TITLE_HEIGHT + i * 5, 0x9098c8);
  fillRoundRect(136, 34, 22, 22, 11, 0xe8e8d8);
  fillRoundRect(-40, 152, 120, 120, 60, 0x283058);
  fillRoundRect(70, 160, 150, 150, 75, 0x202848);
  fillRect(0, HORIZON, SCREEN_WIDTH, SCREEN_HEIGHT - SOFT_KEYS_HEIGHT - HORIZON, 0x184030);
}
