// The rules. Nothing here draws or reads keys.
import { IntArray, Random, reserve, SCREEN_WIDTH } from "handset-sim/sdk";

export const BASKET_TOP = 168;
const BASKET_REACH = 20;
const BASKET_SPEED = 5;
const GROUND = 184;
const STAR_COUNT = 3;
const STAR_GAP = 68;
const EDGE = 17;

export const enum Outcome {
  NOTHING,
  CAUGHT,
  MISSED,
}

// There is no allocator: all RAM is reserved here, at build time, and starts as zeros.
export const starX = IntArray.reserve<i16>(STAR_COUNT);
export const starY = IntArray.reserve<i16>(STAR_COUNT);
export const random = reserve<Random>();

@unmanaged
export class Game {
  basketX: i32;
  score: i32;
  lives: i32;

  start(): void {
    this.basketX = SCREEN_WIDTH / 2;
    this.score = 0;
    this.lives = 3;
    for (let star = 0; star < STAR_COUNT; star++) drop(star, -star * STAR_GAP);
  }

  /** Plays one frame. `direction` is -1, 0 or 1. */
  step(direction: i32): Outcome {
    this.basketX = max(EDGE, min(this.basketX + direction * BASKET_SPEED, SCREEN_WIDTH - EDGE));
    const speed = min(2 + this.score / 10, 6);
    let outcome = Outcome.NOTHING;
    for (let star = 0; star < STAR_COUNT; star++) {
      const y = starY[star] + speed;
      starY[star] = <i16>y;
      if (y >= BASKET_TOP && abs(starX[star] - this.basketX) <= BASKET_REACH) {
        this.score++;
        outcome = Outcome.CAUGHT;
      } else if (y >= GROUND) {
        this.lives--;
        outcome = Outcome.MISSED;
      } else continue;
      drop(star, y - STAR_COUNT * STAR_GAP);
    }
    return outcome;
  }
}

function drop(star: i32, y: i32): void {
  starX[star] = <i16>(EDGE + random.nextInt(SCREEN_WIDTH - 2 * EDGE));
  starY[star] = <i16>y;
}
