// What a key script has done to a bundled game. Nothing here depends on how fast the firmware is, or how it looks.
const hex = (bytes) => Buffer.from(bytes).toString("hex");

/** The puzzle's own game and the card's game, as every version of its store lays them out. */
function puzzleGames(store) {
  const bytes = Buffer.concat([store], 1016);
  return [104, 560].map((at) => ({
    dealt: hex(bytes.subarray(at + 24, at + 112)),
    board: hex(bytes.subarray(at + 112, at + 200)),
    isAssisted: bytes[at + 20] === 1,
  }));
}

export const OUTCOMES = {
  maze: (handset) => ({
    screen: handset.variable("screen"),
    course: handset.variable("course"),
    size: ["mazeWidth", "mazeHeight"].map((name) => handset.call(name).result),
    steps: handset.variable("walk.steps"),
    store: hex(handset.store),
  }),
  puzzle: (handset) => ({
    screen: handset.variable("screen"),
    settings: hex(handset.store.subarray(4, 22)),
    games: puzzleGames(handset.store),
  }),
  platformer: (handset) => ({
    score: handset.variable("score"),
    lives: handset.variable("lives"),
    store: hex(handset.store),
  }),
};
