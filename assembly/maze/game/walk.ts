// One attempt at a maze: where the player is, and how well it is going.
import { reserve } from "handset-sim/sdk";
import { Direction, hasWay, step } from "../rules/direction";
import { grid } from "../rules/grid";
import { wasWatched } from "./course";
import { NO_PAR, par } from "./flow-field";
import { Best, offerBest, saveStore } from "./saved";
import { addToTrail, clearTrail } from "./trail";

export const FEWEST_STEPS = 1;
export const BEST_TIME = 2;

// The walk that a restart has set aside. It and its trail are kept until the next step.
let keptSteps = 0;
let keptCell = 0;
let keptMillis = 0;

@unmanaged
class Walk {
  cell: i32;
  steps: i32;
  millis: i32;
  usedHint: bool;

  begin(): void {
    this.usedHint = wasWatched();
    this.restart();
    this.beginTrail();
  }

  /** A player who has seen a hint still knows it, so a restart does not clear `usedHint`. */
  restart(): void {
    if (this.steps > 0) {
      keptSteps = this.steps;
      keptCell = this.cell;
      keptMillis = this.millis;
    }
    this.cell = grid.start;
    this.steps = 0;
    this.millis = 0;
  }

  get canUndoRestart(): bool {
    return keptSteps > 0;
  }

  undoRestart(): void {
    this.cell = keptCell;
    this.steps = keptSteps;
    this.millis = keptMillis;
    keptSteps = 0;
  }

  private beginTrail(): void {
    keptSteps = 0;
    clearTrail();
    addToTrail(this.cell);
  }

  get isWon(): bool {
    return this.cell === grid.exit;
  }

  get seconds(): i32 {
    return this.millis / 1000;
  }

  /** Three for par, two for up to one and a half times par, and one for any other win or after a hint. */
  get stars(): i32 {
    if (this.usedHint || par === NO_PAR) return 1;
    if (this.steps <= par) return 3;
    return 2 * this.steps <= 3 * par ? 2 : 1;
  }

  /** Returns false if the rules forbid the move. */
  move(direction: Direction): bool {
    if (!hasWay(grid.ways(this.cell), direction)) return false;
    if (this.canUndoRestart) this.beginTrail();
    this.cell += step(direction);
    this.steps++;
    addToTrail(this.cell);
    return true;
  }

  /** Saves a won walk as a result of `level`. Returns the records that it broke, as bits. */
  record(level: i32): i32 {
    offerBest(level, Best.STARS, this.stars);
    let broken = 0;
    if (!this.usedHint && offerBest(level, Best.STEPS, this.steps)) broken |= FEWEST_STEPS;
    if (!this.usedHint && offerBest(level, Best.SECONDS, this.seconds)) broken |= BEST_TIME;
    saveStore();
    return broken;
  }
}

export const walk = reserve<Walk>();
