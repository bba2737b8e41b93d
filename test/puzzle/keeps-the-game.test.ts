// No slip of a finger, and no file of the user's, may cost the player a saved game or a record.
import { describe, expect, test } from "vitest";
import { KEY_NAMES } from "../../host/devices/keys.js";
import { encodeCard } from "../../host/games/puzzle/encode-card.js";
import { parseBoard } from "../../host/games/puzzle/read.js";
import { seeded } from "../support/random.js";
import { golden, load, newGame, pictureCard, saved, tray } from "./player.js";

const ARROWS = ["up", "down", "left", "right"];
const BOARD = parseBoard("1 2 3/4 0 5");
const stripes = (x, y) => [x, y, (x * y) % 256];

/** A 3x3 game of two moves, with the balloon for its tiles. */
async function halfPlayed() {
  const handset = (await load()).play("select left down down right select");
  for (let i = 0; saved(handset).own.moves < 2; i++) handset.press(ARROWS[i % 4]);
  return handset;
}

describe("a doubled key", () => {
  test.each([
    ["the pause key", "select select right soft1 soft1"],
    ["select on Start", "select select select wait:50 right"],
    ["5 on Start", "5 5 5 wait:50 right"],
    ["Back in the pause menu", "select select right soft1 soft2 soft2"],
  ])("takes no hint and no move: %s", async (_, keys) => {
    const handset = (await load()).play(keys).run(50);
    expect(saved(handset).own).toMatchObject({ moves: 1, assisted: false });
  });

  test("does take a hint when the second press comes a second later", async () => {
    expect(saved((await newGame()).play("wait:25 select wait:50")).own.assisted).toBe(true);
  });

  test("costs nothing that one press does not, from any state reached by play", async () => {
    const below = seeded(1);
    const walkKeys = [...ARROWS, "down", "down", "soft1", "soft1", "select", "soft2"];
    const doubledKeys = ["select", "5", "soft1", "soft2", "clear", "end", "star", "hash"];
    const handset = (await halfPlayed()).run(30);
    const start = handset.snapshot();
    const after = (state, keys) => saved(handset.restore(state).play(`${keys} wait:4`)).own;
    let atStake = 0;
    for (let walk = 0; walk < 150; walk++) {
      const path = Array.from({ length: below(14) }, () => walkKeys[below(walkKeys.length)]);
      // A third of the walks begin at the title, with the game saved.
      handset.restore(start);
      if (walk % 3 === 0) handset.reset();
      const state = handset.play(`${path.join(" ")} wait:26`).snapshot();
      const before = saved(handset).own;
      if (before.moves > 0 && !before.assisted) atStake++;
      for (const key of doubledKeys) {
        const once = after(state, key);
        const twice = after(state, `${key} wait:${below(12)} ${key}`);
        const label = `walk ${walk}: ${path.join(" ")}, then ${key} twice`;
        // A second Undo takes a second move back, as it should.
        const undoes = once.moves === before.moves - 1;
        if (once.moves > 0) expect(twice.dealt, label).toBe(once.dealt);
        if (!undoes) expect(twice.moves, label).toBeGreaterThanOrEqual(once.moves);
        expect(twice.assisted && !once.assisted, label).toBe(false);
      }
    }
    expect(atStake).toBeGreaterThan(75);
  });
});

test("Back from New game leaves the game, the settings and the menu as they were", async () => {
  const handset = await halfPlayed();
  const [game, { settings }] = [tray(handset), saved(handset)];
  const menu = tray(handset.play("soft1 down down down down select"));
  expect(tray(handset.play("right down down right down right"))).not.toBe(menu);
  expect(tray(handset.play("soft2 select"))).toBe(menu);
  expect(tray(handset.play("down down right soft2 soft2"))).toBe(game);
  expect(saved(handset).settings).toEqual(settings);
});

describe("the games of several files", () => {
  const BOARD_CARD = encodeCard({ board: BOARD });
  const PICTURES = [1, 2, 3].map((n) => pictureCard((x, y) => [x, y, (n * x * y) % 256]));

  /** Opens each card in turn and makes a move or two. Gives the last store, and the screen that each card had. */
  async function playEach(cards) {
    let store = new Uint8Array();
    const trays = [];
    for (const [seed, card] of cards.entries()) {
      const handset = await load({ store, card, seed });
      trays.push(tray(handset.play("right down")));
      store = handset.store;
    }
    return { store, trays };
  }

  test("are all kept: a board's, and each picture's", async () => {
    const cards = [BOARD_CARD, PICTURES[0], PICTURES[1]];
    const { store, trays } = await playEach(cards);
    for (const [i, card] of cards.entries()) expect(tray(await load({ store, card }))).toBe(trays[i]);
  });

  test("begin afresh for a second picture", async () => {
    const { store } = await playEach([PICTURES[0]]);
    expect(tray(await load({ store, card: PICTURES[1] }))).toBe(tray(await load({ card: PICTURES[1] })));
  });

  test("make room for a fourth only after a yes, and then the oldest goes", async () => {
    const { store, trays } = await playEach([BOARD_CARD, PICTURES[0], PICTURES[1]]);
    const fourth = () => load({ store, card: PICTURES[2] });
    const shownFor = async (card, handset) => tray(await load({ store: handset.store, card }));
    const declined = (await fourth())
      .run()
      .expectScreen(golden("make-room"))
      .play("soft2 select select right");
    expect(await shownFor(BOARD_CARD, declined)).toBe(trays[0]);
    const accepted = (await fourth()).play("down select");
    expect(tray(accepted)).toBe(tray(await load({ card: PICTURES[2] })));
    expect(await shownFor(BOARD_CARD, accepted)).not.toBe(trays[0]);
    expect(await shownFor(PICTURES[0], accepted)).toBe(trays[1]);
  });

  test("go on at the size of a resumed game after it is won", async () => {
    const { store } = (await load({ card: PICTURES[0] })).play(
      "soft1 down down down down select left select right down",
    );
    const handset = (await load({ store, card: PICTURES[0] })).play("0 wait:250 soft1");
    expect([saved(handset).card.moves, saved(handset).card.side]).toEqual([0, 3]);
  });
});

describe("the card", () => {
  const kept = (handset) => {
    const { settings, own } = saved(handset);
    return { settings, game: own.bytes };
  };

  test("with a board offers it again after a win", async () => {
    const own = await halfPlayed();
    const handset = await load({ store: own.store, card: encodeCard({ board: BOARD }) });
    const dealt = tray(handset);
    expect(tray(handset.play("left wait:90 select"))).toBe(dealt);
    expect(kept(handset)).toEqual(kept(own));
  });

  test("with a picture has a game of its own, which is resumed", async () => {
    const card = pictureCard(stripes);
    const handset = (await load({ store: (await halfPlayed()).store, card })).play("up left down");
    expect(saved(handset).card.moves).toBeGreaterThan(0);
    expect(tray(await load({ store: handset.store, card, seed: 7 }))).toBe(tray(handset));
  });

  // Through the menus of a board's game, the player can ask for a new game of their own.
  const inPlay = KEY_NAMES.filter((key) => !["soft1", "soft2", "clear", "end"].includes(key));

  test.each([
    ["a picture", pictureCard(stripes), KEY_NAMES],
    ["a board and a picture", pictureCard(stripes, BOARD), KEY_NAMES],
    ["a board", encodeCard({ board: BOARD }), inPlay],
  ])("with %s never changes the saved game or the settings", async (_, card, names) => {
    const below = seeded(2);
    const keys = [...names, ...ARROWS, "select", "select", "0"];
    const own = await halfPlayed();
    const handset = await load({ store: own.store, card });
    const cardGames = new Set();
    for (let press = 0; press < 500; press++) {
      handset.press(keys[below(keys.length)]).run(below(8) ? 0 : 60);
      expect(kept(handset)).toEqual(kept(own));
      cardGames.add(saved(handset).card.bytes);
    }
    expect(cardGames.size).toBeGreaterThan(20);
  });
});
