import { Game } from "./game";

export const BEST_MOVES = 1;
export const BEST_TIME = 2;

/** The records for one size and level. Both are 0 until a game is won. */
@unmanaged
export class Best {
  moves: i32;
  millis: i32;

  get isSet(): bool {
    return this.moves > 0 && this.millis >= 0;
  }

  /** Takes a won game into account, and returns the records that it set, as bits. */
  consider(game: Game): i32 {
    if (game.assisted) return 0;
    const beaten =
      (!this.isSet || game.moves < this.moves ? BEST_MOVES : 0) |
      (!this.isSet || game.millis < this.millis ? BEST_TIME : 0);
    if (beaten & BEST_MOVES) this.moves = game.moves;
    if (beaten & BEST_TIME) this.millis = game.millis;
    return beaten;
  }
}
