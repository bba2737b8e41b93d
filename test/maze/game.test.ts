import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { encodeCard } from "../../host/games/maze/card-format.js";
import { Handset } from "../../host/index.js";
import { seeded } from "../support/random.js";
import { firmware, hTree, mazeOf, mazeWhere, serpentine } from "./mazes.js";
import { firstLevel, golden, mazeOn, resultOf, shortestKeys, TEXTBOOK_PAR } from "./player.js";

const bumps = (handset) => handset.sounds.filter(({ kind, ms }) => kind === "vibration" && ms < 50).length;
const hasWon = (handset) => handset.sounds.some(({ kind, ms }) => kind === "vibration" && ms >= 100);
const hasHinted = (handset) => handset.sounds.some(({ kind, volume }) => kind === "tone" && volume === 30);
const onCard = async (text, moves = "8") =>
  (await Handset.load("maze", { card: encodeCard(mazeOf(text), moves) })).run();

describe("the campaign", () => {
  it("goes from the title to the first win", async () => {
    const handset = await Handset.load("maze");
    handset.run(5).expectScreen(golden("title"));
    handset.play("select select").expectScreen(golden("textbook"));
    handset.play(`${TEXTBOOK_PAR} wait:80`).expectScreen(golden("win"));
    handset.play("soft2").expectScreen(golden("levels"));
    expect(resultOf(handset, 0)).toEqual([3, 7, 1]);
    expect(handset.sounds.filter(({ kind }) => kind === "tone")).toHaveLength(8);
  });

  it("grows through twelve levels, whose par is the oracle's shortest path", async () => {
    const handset = (await firstLevel()).play(TEXTBOOK_PAR);
    const areas = [80];
    for (let level = 1; level < 12; level++) {
      const maze = mazeOn(handset.play("wait:25 select wait:60"));
      if (level === 9) handset.expectScreen(golden("lantern"));
      handset.play(shortestKeys(maze, level === 4 || level === 7 ? "8" : "4"));
      areas.push(maze.width * maze.height);
    }
    handset.run(80).expectScreen(golden("last-win"));
    const results = areas.map((_, level) => resultOf(handset, level));
    expect(results.map(([stars]) => stars)).toEqual(Array(12).fill(3));
    // Saved records belong to these very mazes, so the generators must go on making them.
    expect(results.map(([, steps]) => steps)).toEqual([7, 26, 30, 78, 33, 44, 142, 78, 86, 74, 174, 120]);
    expect(areas).toEqual(areas.toSorted((a, b) => a - b));
    expect(handset.measurements().overruns).toBe(0);
  });

  it("keeps a level locked until the one before is won", async () => {
    const handset = (await Handset.load("maze")).play("select right select wait:30");
    expect(bumps(handset)).toBe(1);
    expect(handset.call("mazeWidth").result).toBe(0);
  });

  it.each([
    ["9 1", 2, 9],
    ["9 1 9 1", 1, 11],
  ])("gives fewer stars after the detour %s", async (detour, stars, steps) => {
    expect(resultOf((await firstLevel()).play(`${detour} ${TEXTBOOK_PAR}`), 0)).toEqual([stars, steps, 1]);
  });

  it("shows a hint, at the price of the record", async () => {
    const handset = (await firstLevel()).play("9 9 5 wait:4").expectScreen(golden("hint"));
    expect(resultOf(handset.play("6 9 9 6 9"), 0)).toEqual([1, 0, 0]);
  });

  it("times a walk from its first step, without the pauses", async () => {
    const handset = (await firstLevel()).play("wait:200 9 wait:75 soft2 wait:500 soft2 9 6 9 9 6 9");
    expect(resultOf(handset, 0)).toEqual([3, 7, 3]);
  });

  it("starts afresh on restart, but remembers a hint", async () => {
    const restarted = async (keys) => (await firstLevel()).play(`${keys} soft2 down select ${TEXTBOOK_PAR}`);
    expect(resultOf(await restarted("9 9 wait:100"), 0)).toEqual([3, 7, 1]);
    expect(resultOf(await restarted("9 9 5"), 0)).toEqual([1, 0, 0]);
  });

  it("can undo a restart until the next step", async () => {
    const handset = await firstLevel();
    const walked = handset.play("9 9 soft2 select wait:25").variable("walk.cell");
    handset.play("soft2 down select soft2 down select wait:5").expectScreen(golden("restarted"));
    expect(["walk.cell", "walk.steps"].map((name) => handset.play("0").variable(name))).toEqual([walked, 2]);
    expect(handset.play("soft2 down select 9 0").variable("walk.steps")).toBe(1);
  });

  it.each([
    ["after giving up", "select select 9 soft2 down down select wait:100 soft2 soft2"],
    ["from the title", "down down select select wait:100 soft2 soft2"],
  ])("counts a search that was watched %s as a hint, until the level is won", async (_, keys) => {
    const handset = (await Handset.load("maze")).play(`${keys} select select ${TEXTBOOK_PAR}`);
    expect(resultOf(handset, 0)).toEqual([1, 0, 0]);
    expect(resultOf(handset.play(`wait:25 soft2 select ${TEXTBOOK_PAR}`), 0)).toEqual([3, 7, 1]);
  });

  it("keeps a walk that was left for the main menu, whatever is looked at there", async () => {
    const handset = (await firstLevel()).play("9 9 soft2 up select").expectScreen(golden("walk-left"));
    expect(resultOf(handset.play("down down select left soft2 0 6 9 9 6 9"), 0)).toEqual([3, 7, 1]);
  });

  it("says when diagonals are needed, and when they are forbidden", async () => {
    const handset = (await firstLevel()).play("down down wait:5").expectScreen(golden("diagonal-needed"));
    handset
      .play("9 6 9 9 6 9 wait:25 select wait:60 down 9 wait:5")
      .expectScreen(golden("diagonal-forbidden"));
    (await onCard("S#/.E", "8-strict")).play("9").expectScreen(golden("diagonal-strict"));
  });

  it("names the two records, which may come from different walks", async () => {
    const handset = (await firstLevel()).play("9 wait:490 9 6 9 9 6 9 wait:30");
    expect(resultOf(handset, 0)).toEqual([3, 7, 20]);
    handset.play(`soft2 select 9 1 9 1 9 1 ${TEXTBOOK_PAR} wait:80`).expectScreen(golden("best-time"));
    expect(resultOf(handset, 0)).toEqual([3, 7, 1]);
  });
});

describe("a slip of the finger", () => {
  it.each([
    ["a level", "select select select"],
    ["Resume", "select select soft2 soft1 soft1"],
    ["Restart", "select select 9 soft2 down 5 5"],
  ])("takes no hint when it chooses %s twice", async (_, keys) => {
    expect(resultOf((await Handset.load("maze")).play(`${keys} ${TEXTBOOK_PAR}`), 0)).toEqual([3, 7, 1]);
  });

  it("takes no hint by doubling any key, from any state reached by play", async () => {
    const below = seeded(1);
    const keys = ["select", "select", "soft2", "down", "up", "9", "6", "wait:30", TEXTBOOK_PAR];
    const handset = await Handset.load("maze");
    const start = handset.snapshot();
    const hintsAfter = (state, presses) => {
      handset.sounds.length = 0;
      return hasHinted(handset.restore(state).play(presses));
    };
    const outcomes = new Set();
    for (let walk = 0; walk < 100; walk++) {
      const path = Array.from({ length: below(10) }, () => keys[below(keys.length)]).join(" ");
      const state = handset.restore(start).play(`${path} wait:40`).snapshot();
      for (const key of ["select", "5", "soft1", "soft2"]) {
        const once = hintsAfter(state, key);
        outcomes.add(once);
        expect(hintsAfter(state, `${key} wait:${below(20)} ${key}`), `${path}, then ${key} twice`).toBe(once);
      }
    }
    expect(outcomes.size).toBe(2);
  });

  it.each(["5", "select", "soft2"])("on %s does not skip the win card", async (key) => {
    (await firstLevel()).play(`${TEXTBOOK_PAR} ${key} wait:10 ${key} wait:80`).expectScreen(golden("win"));
  });

  it("in the frame of the last step does not spoil the win", async () => {
    const handset = (await firstLevel()).play("9 9 6 9 9 6 +9 -9 +5 -5 wait:1");
    expect(resultOf(handset, 0)).toEqual([3, 7, 1]);
  });
});

describe("the store", () => {
  const won = async () => (await firstLevel()).play(`9 1 ${TEXTBOOK_PAR}`).store;

  it("carries progress over power-off, and keeps only what is better", async () => {
    const handset = (await Handset.load("maze", { store: await won() })).play("select left select");
    expect(resultOf(handset.play(`9 1 9 1 ${TEXTBOOK_PAR}`), 0)).toEqual([2, 9, 1]);
    expect(resultOf(handset.play(`wait:25 soft2 select ${TEXTBOOK_PAR}`), 0)).toEqual([3, 7, 1]);
  });

  it("carries the custom maze's settings too", async () => {
    const { store } = (await Handset.load("maze")).play("down select right down left soft2");
    const handset = (await Handset.load("maze", { store })).play("down select select");
    expect(mazeOn(handset)).toMatchObject({ width: 31, height: 15 });
  });

  it("is not overwritten when a later version wrote it", async () => {
    const store = (await won()).with(2, 2);
    const handset = (await firstLevel({ store })).play(TEXTBOOK_PAR);
    expect([hasWon(handset), handset.store]).toEqual([true, store]);
  });
});

describe("the keys", () => {
  it("win the textbook maze on the D-pad alone", async () => {
    const handset = (await firstLevel()).play("right right right right down right right right down");
    expect(resultOf(handset, 0)).toEqual([2, 9, 1]);
  });

  it("make one diagonal of two arrows", async () => {
    // Either arrow alone would only bump here.
    const handset = (await onCard(".#./#S#/.#E")).play("+right +down wait:1");
    expect([hasWon(handset), bumps(handset)]).toEqual([true, 0]);
  });

  it("lose no tap within one frame", async () => {
    expect(hasWon((await onCard("S../##E", "4")).play("+6 -6 +right -right +down -down wait:1"))).toBe(true);
  });

  it("run while held, turn when they can, and bump only once", async () => {
    expect(hasWon((await onCard("S....../#####.#/#####E#", "4")).play("+right wait:2 +down wait:30"))).toBe(
      true,
    );
    expect(bumps((await onCard("S.E")).play("+up wait:50"))).toBe(1);
  });

  it.each(["4", "8-strict"])("cannot squeeze with moves %s", async (moves) => {
    const handset = (await onCard("S#/#E", moves)).play("9 right");
    expect([hasWon(handset), bumps(handset)]).toEqual([false, 2]);
  });

  it("are on the help screen", async () => {
    (await Handset.load("maze")).play("up select").expectScreen(golden("help"));
  });
});

describe("a custom maze", () => {
  it("is the one that `maze generate` makes from the same seed, and the next is new", async () => {
    const handset = (await Handset.load("maze", { seed: 5 })).play("down select right down down left");
    handset.expectScreen(golden("custom")).play("select wait:60");
    const recipe = { width: 31, height: 21, generator: "wilson", braid: 25, seed: 5 };
    expect(mazeOn(handset)).toEqual(firmware.generate(recipe));
    handset.play(shortestKeys(mazeOn(handset), "4")).play("wait:25 select wait:60");
    expect(mazeOn(handset)).toEqual(firmware.generate({ ...recipe, seed: 6 }));
  });
});

describe("the card", () => {
  it("opens a user's maze at once, with a camera that follows", async () => {
    const handset = await Handset.load("maze", { card: encodeCard(serpentine(255), "8") });
    handset.play("wait:20 +right wait:150 -right wait:20").expectScreen(golden("card"));
  });

  it("shows the whole of the goal's marker on the minimap of the largest maze", async () => {
    const card = encodeCard({ ...serpentine(255), exit: [254, 254] }, "8");
    const handset = (await Handset.load("maze", { card })).run();
    const isGoal = (i) => handset.pixel(131 + (i % 45), 145 + Math.floor(i / 45)) >> 8 === 0xffcb;
    expect([...Array(45 * 45).keys()].filter(isGoal)).toHaveLength(9);
  });

  it("takes keys from the very first frame", async () => {
    const card = encodeCard({ ...serpentine(255), exit: [0, 1] }, "8");
    expect(hasWon((await Handset.load("maze", { card })).play("right"))).toBe(true);
  });

  it("says when there is no way out", async () => {
    (await onCard("S#E")).expectScreen(golden("no-way-out"));
  });

  it("can be won by standing still", async () => {
    expect(hasWon(await onCard("0"))).toBe(true);
  });

  it("is playable when finding par outgrows RAM", async () => {
    const card = encodeCard({ ...hTree(), start: [255, 255], exit: [127, 127] }, "4");
    (await Handset.load("maze", { card })).play("wait:30 5").expectScreen(golden("no-par"));
  });

  it("is not trusted", async () => {
    const good = encodeCard(mazeOf("S.#/#.E"), "8");
    // Cut short; a later version; unknown moves; too tall; the start outside; the exit on a wall.
    const cards = [
      good.subarray(0, 13),
      good.with(4, 2),
      good.with(5, 3),
      good.with(7, 9),
      good.with(9, 3),
      good.with(11, 0),
    ];
    for (const card of cards) (await Handset.load("maze", { card })).run().expectScreen(golden("bad-card"));
  });
});

describe("watching", () => {
  const watch = async (setup = "") => (await Handset.load("maze")).play(`down down select ${setup} select`);
  const visited = (handset) => handset.call("visitedCells").result;

  it("pauses, and steps forward and back one cell at a time", async () => {
    const handset = (await watch()).play("5 wait:50");
    const counts = Array.from({ length: 8 }, () => visited(handset.play("right")));
    // The seventh step backs out of the dead end at 3:7.
    expect(counts).toEqual([2, 3, 4, 5, 6, 7, 7, 8]);
    // The golden screen shows the top of the stack, which ends in E E E SW.
    handset.run(10).expectScreen(golden("watch-dfs"));
    handset.play("5 wait:40").expectScreen(golden("watch-found"));
  });

  it("shows a speed that is chosen while paused", async () => {
    (await watch("down right")).play("5 up up up up up").expectScreen(golden("watch-paused-speed"));
  });

  it("runs at the chosen speed", async () => {
    expect(visited((await watch("up left")).run(49))).toBe(1 + 4);
    expect(visited((await watch()).run(24))).toBe(1 + 6);
  });

  it("counts a dead end each time that it turns back", async () => {
    const handset = (await Handset.load("maze", { seed: 5 })).play("down down select left select wait:60");
    // The golden screen says "Dead ends 5".
    handset.play("up up up wait:100").expectScreen(golden("watch-dead-ends"));
  });

  it("keeps the custom maze while other mazes are looked at", async () => {
    const handset = await watch("left");
    const first = mazeOn(handset.run(60));
    expect(first.width).toBe(21);
    expect(mazeOn(handset.play("soft2 right left select wait:60"))).toEqual(first);
  });

  it("says when the handset cannot keep the chosen speed, and when there is no path", async () => {
    const walledIn = mazeWhere(256, 256, (row, column) => row < 254 || (row === 255 && column === 255));
    const handset = await Handset.load("maze", { card: encodeCard(walledIn, "8") });
    handset.play("soft2 down down select up up up up up 0 0 wait:150").expectScreen(golden("watch-no-path"));
  });

  it("shows the frontier, and changes search on 0", async () => {
    const handset = (await watch("down right")).run(30).expectScreen(golden("watch-bfs"));
    expect(visited(handset.play("0 wait:100"))).toBe(
      firmware.solve(firmware.textbook(), "astar", "8").visited,
    );
  });
});

it("the demo wins a level and ends on a finished search", async () => {
  const handset = (await Handset.load("maze")).play(
    readFileSync(packagePath("roms", "maze", "demo.keys"), "utf8"),
  );
  expect(resultOf(handset, 0)[0]).toBe(3);
  handset.expectScreen(golden("demo-end"));
});
