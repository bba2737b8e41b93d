// One run through the level: the fox, and all that it meets.
import { BEETLE, COIN, FLAG, MEADOW, SPARK } from "handset-sim/flash";
import { Actor, Fixed, Pool, playMelody, reserve, Side, Sprite, Transform, vibrate } from "handset-sim/sdk";
import { Fox } from "./fox";
import { drawScenery, ground, spikes, view, water } from "./level";

const BEETLE_SPEED = Fixed.ONE / 2;
const SPARKS_IN_A_BURST = 6;
/** The flag is worth this, less one for each frame that it took to get there. */
const FLAG_BONUS = 2000;

export const fox = reserve<Fox>();
const flag = reserve<Actor>();
const coins = Pool.reserve<Actor>(24);
const beetles = Pool.reserve<Actor>(8);
const sparks = Pool.reserve<Actor>(3 * SPARKS_IN_A_BURST);

export let score = 0;
/** The part of the score that came from the flag. */
export let bonus = 0;
export let lives = 0;
export let hasWon = false;
let frames = 0;
let home = MEADOW.object(0);

export function startGame(): void {
  score = frames = 0;
  lives = 3;
  hasWon = false;
  coins.clear();
  beetles.clear();
  for (let i = 0; i < MEADOW.objectCount; i++) {
    const object = MEADOW.object(i);
    if (object.type === "fox") home = object;
    if (object.type === "flag") place(flag, FLAG, 20, 32, object.x, object.y);
    if (object.type === "coin") place(coins.add(), COIN, 12, 12, object.x, object.y + 6);
    if (object.type === "beetle") place(beetles.add(), BEETLE, 16, 16, object.x, object.y);
  }
  fox.start(home.x, home.y);
}

/** Stands an actor on `x`, `y`, and has it go through all its frames. */
function place(actor: Actor, sheet: Sprite, width: i32, height: i32, x: i32, y: i32): Actor {
  actor.setSheet(sheet, width, height);
  actor.setReferencePoint(width / 2, height);
  actor.setSequence(null, 3);
  actor.x = x;
  actor.y = y;
  return actor;
}

/** Plays one frame. */
export function updateGame(keys: i32): void {
  frames++;
  if (fox.isHurt) fox.tumble();
  else {
    const wasFalling = fox.speedY > 0;
    fox.run(keys);
    meetThings(wasFalling);
  }
  if (fox.top > ground.height + 32 && lives > 0 && --lives > 0) fox.start(home.x, home.y);
  for (let i = 0; i < beetles.length; i++) patrol(beetles[i]);
  for (let i = 0; i < coins.length; i++) coins[i].animate();
  for (let i = sparks.length - 1; i >= 0; i--) {
    const spark = sparks[i];
    spark.move();
    spark.animate();
    if (spark.frame === spark.frameCount - 1) sparks.remove(spark);
  }
  flag.animate();
  view.follow(fox.x + 16, fox.y - 24, 12, 32);
  view.keepWithin(ground.width, ground.height);
}

function meetThings(wasFalling: bool): void {
  for (let i = coins.length - 1; i >= 0; i--) {
    if (fox.collidesWith(coins[i])) take(coins, coins[i], 100, "B5 E6:2");
  }
  for (let i = beetles.length - 1; i >= 0; i--) {
    const beetle = beetles[i];
    if (!fox.collidesWith(beetle, true)) continue;
    if (wasFalling) {
      take(beetles, beetle, 250, "G4 C5 G5");
      fox.leap(Fixed.ONE * 6);
    } else hurt();
  }
  if (fox.collidesWithTiles(spikes, true) || fox.collidesWithTiles(water, true)) hurt();
  if (!hasWon && fox.collidesWith(flag)) {
    hasWon = true;
    bonus = max(0, FLAG_BONUS - frames);
    score += bonus;
    burst(flag);
    playMelody("C5 E5 G5 C6:2 G5 C6:4", 80);
  }
}

function take(pool: Pool<Actor>, thing: Actor, points: i32, notes: string): void {
  score += points;
  burst(thing);
  playMelody(notes, 40);
  pool.remove(thing);
}

function hurt(): void {
  fox.hurt();
  playMelody("E4 D#4 D4 C#4:3", 80);
  vibrate(150);
}

function burst(from: Actor): void {
  for (let i = 0; i < SPARKS_IN_A_BURST && !sparks.isFull; i++) {
    const spark = place(sparks.add(), SPARK, 5, 5, from.x, (from.top + from.bottom) / 2);
    const angle = (i * Fixed.ONE) / SPARKS_IN_A_BURST;
    spark.speedX = 2 * Fixed.cos(angle);
    spark.speedY = 2 * Fixed.sin(angle);
  }
}

/** A beetle turns round at a wall, and at an edge. */
function patrol(beetle: Actor): void {
  const way = beetle.transform === Transform.NONE ? 1 : -1;
  beetle.speedX = way * BEETLE_SPEED;
  const isBlocked = beetle.move(ground) !== Side.NONE;
  const hasFloorAhead = ground.isSolid(ground.columnAt(beetle.x + way * 8), ground.rowAt(beetle.y));
  if (isBlocked || !hasFloorAhead) beetle.transform ^= Transform.MIRROR;
  beetle.animate();
}

export function drawGame(): void {
  view.begin();
  drawScenery();
  flag.draw();
  drawAll(coins);
  drawAll(beetles);
  fox.draw();
  water.draw();
  drawAll(sparks);
  view.end();
}

function drawAll(actors: Pool<Actor>): void {
  for (let i = 0; i < actors.length; i++) actors[i].draw();
}
