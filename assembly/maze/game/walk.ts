// One attempt at a maze: where the player is, and how well it is going.
import { reserve } from "handset-sim/sdk";
import { Direction, hasWay, step } from "../rules/direction";
import { grid } from "../rules/grid";
import { Best, offerBest, saveStore } from "./saved";
import { NO_PAR, par } from "./survey";
import { addToTrail, clearTrail } from "./trail";

@unmanaged
class Walk {
  cell: i32;
  steps: i32;
  millis: i32;
  usedHint: bool;

  begin(): void {
    this.cell = grid.start;
    this.steps = 0;
    this.millis = 0;
    this.usedHint = false;
    clearTrail();
    addToTrail(this.cell);
  }

  get isWon(): bool {
    return this.cell === grid.exit;
  }

  get seconds(): i32 {
    return this.millis / 1000;
  }

  /** Three for par, two for at most half as much again, one for getting out at all or with a hint. */
  get stars(): i32 {
    if (this.usedHint || par === NO_PAR) return 1;
    if (this.steps <= par) return 3;
    return 2 * this.steps <= 3 * par ? 2 : 1;
  }

  /** Returns false if the rules forbid the move. */
  move(direction: Direction): bool {
    if (!hasWay(grid.ways(this.cell), direction)) return false;
    this.cell += step(direction);
    this.steps++;
    addToTrail(this.cell);
    return true;
  }

  /** Saves a won walk as a result of `level`, and says whether it broke a record. */
  record(level: i32): bool {
    offerBest(level, Best.STARS, this.stars);
    const fewerSteps = !this.usedHint && offerBest(level, Best.STEPS, this.steps);
    const faster = !this.usedHint && offerBest(level, Best.SECONDS, this.seconds);
    saveStore();
    return fewerSteps || faster;
  }
}

export const walk = reserve<Walk>();
