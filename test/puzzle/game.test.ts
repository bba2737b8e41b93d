import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { decodePng } from "../../host/files/png.js";
import { Handset } from "../../host/index.js";
import {
  golden,
  load,
  newGame,
  pictureCard,
  romFile,
  rows,
  saved,
  tray,
  WIN,
  WINNING_KEYS,
} from "./player.js";

const titleBar = (handset) => rows(handset, 0, 22);
const records = (handset) => tray(handset.reset().play("up up up select"));
const START_OVER = "soft1 down down down select";

describe("playing", () => {
  test("from the title to the win screen and the records", async () => {
    const handset = await load();
    handset.run().expectScreen(golden("title"));
    handset.play("select").expectScreen(golden("setup"));
    handset.play("select").expectScreen(golden("dealt"));
    handset.play(WIN).expectScreen(golden("won"));
    handset.play("soft2 down select").expectScreen(golden("records"));
    handset.play("soft2 down down select").expectScreen(golden("help"));
    expect(handset.measurements().overruns).toBe(0);
    expect(handset.sounds.filter(({ kind }) => kind === "vibration")).toHaveLength(1);
  });

  test("a tile slides through the places in between", async () => {
    const handset = (await newGame()).keyDown("right");
    const frames = Array.from({ length: 6 }, () => rows(handset.run(), 22, 190));
    expect(new Set(frames).size).toBe(4);
  });

  test("no key is lost, however fast they come", async () => {
    const [slow, fast] = [await newGame(), await newGame()];
    const keys = WINNING_KEYS.slice(0, 20);
    slow.play(keys.join(" wait:5 "));
    fast.play(keys.map((key) => `+${key} -${key}`).join(" ")).run();
    expect(saved(fast).own.moves).toBe(20);
    expect(tray(fast)).toBe(tray(slow));
  });

  test("undo takes back every move, and then does nothing", async () => {
    const handset = await newGame();
    const dealt = tray(handset);
    expect(tray(handset.play("right up right down 8"))).not.toBe(dealt);
    expect(tray(handset.play("clear clear soft2 soft2 clear clear clear"))).toBe(dealt);
  });

  test("undo reaches back 1,024 moves", async () => {
    const handset = await newGame();
    const lap = "right up left down ";
    const early = tray(handset.play(lap));
    expect(tray(handset.play(lap.repeat(256) + "clear ".repeat(1030)))).toBe(early);
  });

  test("the clock waits for the first move, and stops in the menu", async () => {
    const handset = await newGame();
    const still = titleBar(handset);
    expect(titleBar(handset.run(60))).toBe(still);
    const moved = titleBar(handset.play("right"));
    expect(titleBar(handset.play("soft1").expectScreen(golden("paused")).play("wait:100 soft2"))).toBe(moved);
    expect(titleBar(handset.run(25))).not.toBe(moved);
  });

  test("a move into the edge buzzes, unless the sound is off", async () => {
    expect((await newGame()).play("left").sounds).toEqual([{ kind: "vibration", ms: 25 }]);
    const silent = (await load()).play(`down down select up up select select left ${WIN}`);
    expect([saved(silent).own.moves, silent.sounds]).toEqual([WINNING_KEYS.length, []]);
  });
});

describe("throwing moves away", () => {
  const halfPlayed = async () => (await newGame()).play("right up");

  test("by Start over needs a yes", async () => {
    const handset = (await halfPlayed()).play(START_OVER).expectScreen(golden("start-over"));
    expect(saved(handset.play("select")).own.moves).toBe(2);
    expect(saved(handset.play("select down select")).own.moves).toBe(0);
  });

  test("by New game needs a yes, and Back still leads out after a no", async () => {
    const handset = await halfPlayed();
    const { dealt } = saved(handset).own;
    handset.reset().play("down select select").expectScreen(golden("replace-game"));
    expect(saved(handset.play("select soft2 select right")).own).toMatchObject({ dealt, moves: 3 });
    expect(saved(handset.reset().play("down select select down select")).own.moves).toBe(0);
  });
});

describe("the solver in the game", () => {
  test("following hints wins in the fewest moves, and sets no record", async () => {
    const handset = await newGame();
    handset.play("5 wait:30").expectScreen(golden("hint"));
    handset.play(`5 ${"5 5 ".repeat(WINNING_KEYS.length - 1)} wait:90`).expectScreen(golden("won-assisted"));
    expect(records(handset)).toBe(records(await load()));
  });

  test("starting over does not clear the mark of a hint", async () => {
    const handset = (await newGame()).play(`right 5 wait:30 ${START_OVER} down select ${WIN}`);
    expect(saved(handset).own).toMatchObject({ moves: WINNING_KEYS.length, assisted: true });
    expect(records(handset)).toBe(records(await load()));
  });

  test("is started from the pause menu by the key that it lists", async () => {
    expect(saved((await newGame()).play("soft1 0 wait:300")).own.moves).toBe(WINNING_KEYS.length);
  });

  test.each(["+soft2 wait:60 -soft2", "soft2 soft2"])(
    "is cancelled by %s with no move undone",
    async (keys) => {
      const handset = (await newGame()).play("0 wait:60");
      const { moves } = saved(handset).own;
      expect(saved(handset.play(keys)).own.moves).toBe(moves);
      expect(saved(handset.play("wait:25 soft2")).own.moves).toBe(moves - 1);
    },
  );

  test("solves a 5x5 picture, and can be cancelled on the way", async () => {
    const handset = (await load()).play("select right down right down right select hash");
    // How long it thinks depends on the compiler, so the picture is timed by the moves.
    handset.play("0");
    for (let frame = 0; frame < 100 && saved(handset).own.moves < 20; frame++) handset.run();
    handset.expectScreen(golden("solving-5x5"));
    const cancelled = tray(handset.play("soft2"));
    expect(tray(handset.run(50))).toBe(cancelled);
    handset.play("0 wait:700").expectScreen(golden("won-5x5"));
  });

  test("thinks without dropping a frame, and settles for a longer solution after ten seconds", async () => {
    const handset = await load({ open: romFile("boards/half-turn.txt") });
    handset.play("0 wait:100").expectScreen(golden("thinking"));
    handset.run(600).expectScreen(golden("won-own-board"));
    expect(handset.measurements().overruns).toBe(0);
  });
});

describe("pictures", () => {
  test("a peek shows the whole picture while the key is held", async () => {
    const handset = (await load()).play("select down down right right select");
    const shuffled = tray(handset.expectScreen(golden("picture")));
    handset.play("+star wait:60").expectScreen(golden("peek"));
    expect(tray(handset.play("-star"))).toBe(shuffled);
  });

  test("the result card can be put aside", async () => {
    const handset = (await load()).play("select down down right right select");
    const whole = tray(handset.play("star"));
    const withCard = tray(handset.play("0 wait:400"));
    expect(withCard).not.toBe(whole);
    expect(tray(handset.play("star"))).toBe(whole);
    expect(tray(handset.play("star"))).toBe(withCard);
  });

  test("of the user's have numbers on just those tiles that look alike", async () => {
    // The top row is a sky with a little grain; every other tile has a colour of its own.
    const colourAt = (x, y) =>
      y < 40 ? [90, 150 + ((x * y) % 9), 230] : [60 * Math.floor(x / 40), 70 * Math.floor(y / 40), 40];
    const handset = (await load({ card: pictureCard(colourAt) })).run().expectScreen(golden("look-alikes"));
    const labelledCells = () =>
      [...Array(16).keys()].filter((cell) => handset.pixel(8 + 40 * (cell % 4), 26 + 40 * (cell >> 2)) === 0);
    // Tiles 1, 4, 2 and 3 were dealt to these cells.
    expect(labelledCells()).toEqual([1, 3, 11, 14]);
    handset.play("hash");
    expect(labelledCells()).toHaveLength(15);
  });

  test.each(["balloon", "harbour", "rocket"])("no two tiles of the %s look alike, at any size", (name) => {
    const { data, width } = decodePng(romFile(`art/${name}.png`));
    for (const across of [3, 4, 5]) {
      const side = Math.floor(width / across);
      const pixel = (tile, i) =>
        4 *
        ((Math.floor(tile / across) * side + Math.floor(i / side)) * width +
          (tile % across) * side +
          (i % side));
      for (let a = 0; a < across ** 2; a++) {
        for (let b = 0; b < a; b++) {
          let unlike = 0;
          for (let i = 0; i < side ** 2; i++) {
            if ([0, 1, 2].some((c) => Math.abs(data[pixel(a, i) + c] - data[pixel(b, i) + c]) > 40)) unlike++;
          }
          expect(unlike / side ** 2, `${across}x${across}: tiles ${b} and ${a}`).toBeGreaterThan(0.1);
        }
      }
    }
  });
});

describe("the store", () => {
  test("keeps the game in progress, with its moves to undo", async () => {
    const handset = (await newGame()).play("right up right");
    const resumed = (await load({ store: handset.store, seed: 1 })).play("select");
    expect(tray(resumed)).toBe(tray(handset));
    expect(tray(resumed.play("clear clear"))).toBe(tray(handset.play("clear clear")));
  });

  test("keeps the clock between moves", async () => {
    const handset = (await newGame()).play("right up right wait:300");
    expect(Math.floor(saved(handset).own.millis / 1000)).toBe(12);
    expect(titleBar(handset)).toBe(titleBar((await load({ store: handset.store })).play("select")));
  });

  test("keeps a record until it is beaten", async () => {
    const slowWin = `right wait:50 left ${WIN}`;
    const fast = (await newGame()).play(WIN);
    const slow = (await newGame()).play(slowWin);
    const best = records(fast);
    expect(records(slow)).not.toBe(best);
    expect(records((await newGame({ store: slow.store })).play(WIN))).toBe(best);
    expect(records((await newGame({ store: fast.store })).play(slowWin))).toBe(best);
  });

  test("of the first version still opens", async () => {
    const store = readFileSync(new URL("store-v1.bin", import.meta.url));
    const played = (await newGame()).play(`${WIN} soft1 right up`);
    const opened = await load({ store });
    expect(tray(opened.play("select"))).toBe(tray(played));
    expect(records(opened)).toBe(records(played));
    expect(records(opened)).not.toBe(records(await load()));
  });

  test("of the first version keeps both its games, with their goals and their moves to undo", async () => {
    const open = "4 1 3/2 0 5";
    const own = (await load()).play("select up right select down right down right");
    const played = (await load({ store: own.store, open })).play("right down");
    const upgraded = await load({
      store: readFileSync(new URL("store-v1-two-games.bin", import.meta.url)),
      open,
    });
    expect(tray(upgraded)).toBe(tray(played));
    expect(tray(upgraded.play("wait:25 clear"))).toBe(tray(played.play("clear")));
    expect([upgraded.store[0], saved(upgraded).card.moves]).toEqual([3, 1]);
    const resumed = (await load({ store: upgraded.store })).play("select wait:25");
    expect(saved(resumed).own.moves).toBeGreaterThan(1);
    for (const key of ["clear", "clear", "star"]) expect(tray(resumed.play(key))).toBe(tray(own.play(key)));
  });
});

describe("a board on the card", () => {
  test("is resumed, and leaves the player's own game alone", async () => {
    const own = (await newGame()).play("right up");
    const open = "4 1 3/2 0 5";
    const guest = (await load({ store: own.store, open })).play("right");
    expect(tray(guest)).not.toBe(tray(await load({ open })));
    expect(tray(await load({ store: guest.store, open }))).toBe(tray(guest));
    expect(tray((await load({ store: guest.store })).play("select"))).toBe(tray(own));
  });

  test("opens as numbers, whatever tiles the player last chose", async () => {
    const { store } = (await load()).play("select down down right select");
    const open = "4 1 3/2 0 5";
    expect(tray(await load({ store, open }))).toBe(tray(await load({ open })));
  });

  test("is played to the other goal if it can reach only that, and says so", async () => {
    const handset = (await load({ open: "1 0/2 3" })).run().expectScreen(golden("other-goal"));
    handset.play("right wait:90").expectScreen(golden("won-2x2"));
  });

  test("with two tiles swapped is said to be unsolvable", async () => {
    (await load({ open: "1 2 3/4 5 6/8 7 0" })).run().expectScreen(golden("other-goal-spiral"));
  });

  test("is refused if it can reach no named goal", async () => {
    const handset = await load({ open: "2 1/3 4/5 0" });
    handset.run().expectScreen(golden("unsolvable"));
    handset.play("select").expectScreen(golden("title"));
  });
});

test("a store from a later version is left as it is", async () => {
  const storeAfterADeal = async (store) =>
    (await Handset.load("puzzle", { store })).press("select", "select").store;
  const later = Uint8Array.of(4, 0, 0, 0, 9, 9);
  expect(await storeAfterADeal(later)).toEqual(later);
  expect((await storeAfterADeal(Uint8Array.of(2, 7, 7, 7)))[0]).toBe(3);
});
