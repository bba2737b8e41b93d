// The SDK's page of wrapped text, laid out and drawn.
import { reserve, TextPage } from "handset-sim/sdk";
import { digest, HEIGHT, lcd, WIDTH } from "../support";

const page = reserve<TextPage>();
const TEXT =
  "# The aim\nGuide the snake to the fruit without touching a wall or its own tail. It grows with each bite, and moves faster on every level.\n\n# Keys\n2 4 6 8\tTurn\n5\tPause the game, or go on with it\n\n# Points\nFruit is worth more the sooner it is eaten. A golden apple appears now and then.";

export function run(): i32 {
  for (let i = 0; i < 4; i++) {
    page.open(TEXT);
    page.draw();
  }
  return digest(lcd, WIDTH * HEIGHT);
}
