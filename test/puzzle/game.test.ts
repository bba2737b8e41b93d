import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseBoard } from "../../host/apps/puzzle/read.js";
import { packagePath } from "../../host/files/package.js";
import { decodePng } from "../../host/files/png.js";
import { Handset } from "../../host/index.js";
import { keysFor, solve } from "./oracle.js";

const golden = (name) => new URL(`golden/${name}.png`, import.meta.url);
const romFile = (path) => readFileSync(packagePath("roms/puzzle", path));
const load = (options) => Handset.load("puzzle", { seed: 42, ...options });
const newGame = async (options) => (await load(options)).play("select select");

/** What seed 42 deals with the settings as they come. */
const DEALT = parseBoard("8 1 6 4 10 5 12 0 14 13 7 2 15 9 3 11");
const WINNING_KEYS = keysFor(DEALT, (await solve(DEALT)).moves);
const WIN = `${WINNING_KEYS.join(" ")} wait:90`;

/** Rows of the screen, as text that is quick to compare. */
const rows = (handset, from, to) =>
  Buffer.from(handset.read(from * 352, (to - from) * 352)).toString("base64");
const tray = (handset) => rows(handset.run(5), 22, 190);
const titleBar = (handset) => rows(handset, 0, 22);
const records = (handset) => tray(handset.reset().play("up up up select"));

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
    expect((await load()).play(`down down select up up select select left ${WIN}`).sounds).toEqual([]);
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
    const handset = (await newGame()).play(`5 wait:30 soft1 down down select ${WIN}`);
    expect(records(handset)).toBe(records(await load()));
  });

  test("solves a 5x5 picture, and can be cancelled on the way", async () => {
    const handset = (await load()).play("select right down right down right select hash");
    handset.play("0 wait:100").expectScreen(golden("solving-5x5"));
    const cancelled = tray(handset.play("soft2"));
    expect(tray(handset.run(50))).toBe(cancelled);
    handset.play("0 wait:700").expectScreen(golden("won-5x5"));
  });

  test("thinks without dropping a frame, and settles for the quick solution after ten seconds", async () => {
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
    expect(tray(opened.play("soft1 up select down down select"))).toBe(
      tray(played.play("soft1 up select down down select")),
    );
  });
});

describe("a board on the card", () => {
  test("is resumed, and leaves the player's own game alone", async () => {
    const own = (await newGame()).play("right up");
    const open = "4 1 3/2 0 5";
    const guest = (await load({ store: own.store, open })).play("right");
    expect(tray(await load({ store: guest.store, open }))).toBe(tray(guest));
    expect(tray((await load({ store: guest.store })).play("select"))).toBe(tray(own));
  });

  test("is played to the other goal if it can reach only that", async () => {
    const handset = await load({ open: "1 0/2 3" });
    handset.play("right wait:90").expectScreen(golden("won-2x2"));
  });

  test("is refused if it can reach neither", async () => {
    const handset = await load({ open: "1 2 3/4 5 6/8 7 0" });
    handset.run().expectScreen(golden("unsolvable"));
    handset.play("select").expectScreen(golden("title"));
  });
});

test("a store from a later version is left as it is", async () => {
  const storeAfterADeal = async (store) =>
    (await Handset.load("puzzle", { store })).press("select", "select").store;
  const later = Uint8Array.of(2, 0, 0, 0, 9, 9);
  expect(await storeAfterADeal(later)).toEqual(later);
  expect((await storeAfterADeal(Uint8Array.of(2, 7, 7, 7)))[0]).toBe(1);
});
