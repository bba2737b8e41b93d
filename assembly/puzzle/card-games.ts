// Each board or picture that is opened has a saved game of its own, so that opening one erases no other.
import { Board } from "./rules/board";
import { GAME_BYTES, Game, Level } from "./rules/game";
import { CARD_SLOTS, cardGame, SLOT_BYTES } from "./save";

export const NO_SLOT = -1;
export const OLDEST_SLOT = CARD_SLOTS - 1;

function addressOf(slot: i32): usize {
  return changetype<usize>(cardGame) + slot * SLOT_BYTES;
}

export function gameIn(slot: i32): Game {
  return changetype<Game>(addressOf(slot));
}

export function slotWithBoard(board: Board): i32 {
  for (let slot = 0; slot < CARD_SLOTS; slot++) {
    const game = gameIn(slot);
    if (game.isInProgress && game.level === Level.CUSTOM && game.dealt.equals(board)) return slot;
  }
  return NO_SLOT;
}

/** Stores of earlier versions did not note the picture, so their game goes to the first that is opened. */
export function slotWithPicture(hash: u32): i32 {
  for (let slot = 0; slot < CARD_SLOTS; slot++) {
    const game = gameIn(slot);
    const noted = load<u32>(addressOf(slot), GAME_BYTES);
    if (game.isInProgress && game.level !== Level.CUSTOM && (noted === hash || noted === 0)) return slot;
  }
  return NO_SLOT;
}

/** The oldest slot that has no moves to lose. */
export function freeSlot(): i32 {
  let slot = OLDEST_SLOT;
  while (slot > NO_SLOT && gameIn(slot).hasMovesToLose) slot--;
  return slot;
}

export function emptySlot(slot: i32): void {
  memory.fill(addressOf(slot), 0, SLOT_BYTES);
}

/** Makes a slot's game `cardGame`, with this picture. The later games each move down a slot. */
export function bringToFront(slot: i32, pictureHash: u32): void {
  for (let at = 0; at < SLOT_BYTES; at += 4) {
    const word = load<u32>(addressOf(slot) + at);
    for (let to = slot; to > 0; to--) store<u32>(addressOf(to) + at, load<u32>(addressOf(to - 1) + at));
    store<u32>(addressOf(0) + at, word);
  }
  store<u32>(addressOf(0), pictureHash, GAME_BYTES);
}
