// What the second release, commit 4e51c6d, left with its users.
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { Handset } from "../../host/index.js";
import { decodeStore } from "../../host/machine/store-file.js";
import { handset } from "../support/cli.js";
import { fixtures, pixels, pixelsOf } from "./fixtures.js";

const { dir: cwd, read, readJson, copy } = fixtures("files-4e51c6d");
const ROM = join(cwd, "platformer.wasm");
const PLAY = ["--script", "project/keys/play.keys"];
const KEYS = read("project/keys/play.keys").toString();

const storeIn = (name) => decodeStore(read(name));
const screenIn = (name) => pixelsOf(join(cwd, name));

/** That release named a library's file by where it was installed, so only the file's own name is compared. */
const withFileNames = (json) =>
  JSON.parse(JSON.stringify(json), (key, value) =>
    key === "source" && value ? value.replace(/.*[\\/]/, "") : value,
  );

describe("a ROM file with its source map", () => {
  it("has the same counts, profile, lines and map, and passes its baseline", () => {
    const args = ["bench", ROM, ...PLAY, "--functions", "--lines", "--map", "--baseline", "arm920t-1.json"];
    const { status, json } = handset([...args, "--json"], { cwd });
    const { verdict: _, findings: __, ...released } = readJson("arm920t-1.json");
    expect(withFileNames(json[0])).toMatchObject(withFileNames(released));
    expect(json[0]).toMatchObject({ verdict: "passed", differences: [], itemDifferences: [] });
    expect(status).toBe(0);
  });

  it("has the same variables, changed at the same lines", () => {
    const args = [
      "trace",
      ROM,
      ...PLAY,
      "--frames",
      "200",
      "--var",
      "score",
      "--var",
      "fox.speedX",
      "--json",
    ];
    const released = read("trace.json").toString().trim().split("\n").map(JSON.parse);
    expect(withFileNames(handset(args, { cwd }).json)).toMatchObject(withFileNames(released));
  });
});

describe("a recording", () => {
  it("repeats to the cycle", () => {
    const { json } = handset(["bench", ROM, "--script", "bug.keys", "--json"], { cwd });
    const { findings: _, ...released } = readJson("bug.json");
    expect(json).toMatchObject([released]);
  });

  it("repeats to the pixel", async () => {
    expect(pixels((await Handset.replay(ROM, read("bug.keys"))).screen())).toBe(screenIn("bug.png"));
  });
});

describe("a project that uses the game kit", () => {
  const copied = copy();

  it("builds, and plays to the same screen and store", async () => {
    const built = await Handset.load(join(copied, "project"));
    expect(pixels(built.play(KEYS).run(25).screen())).toBe(screenIn("platformer.png"));
    expect([...built.store]).toEqual([...storeIn("platformer.store")]);
  });

  it("keeps its cost model and its budgets, and is compared with its baseline", () => {
    // A later compiler may make other code of it, so the figures get some room.
    const args = ["bench", "project", "--baseline", "project-baseline.json", "--tolerance", "25", "--json"];
    const { status, json } = handset(args, { cwd: copied });
    const compared = { costModel: "arm920t-1", overBudget: [], differences: expect.any(Array) };
    expect(json).toMatchObject([compared, compared]);
    expect(status).toBe(0);
  });
});

describe("a game's store", () => {
  // The first release's keys made these stores too. The screens may change, so today's game plays them again.
  it.each([
    ["maze", "stars", "select wait:5"],
    ["maze", "best steps and time", "select left wait:5"],
    ["puzzle", "game in progress", "select wait:5"],
    ["puzzle", "moves to undo", "select clear clear clear wait:5"],
    ["puzzle", "records", "down down select wait:5"],
  ])("of the %s still has its %s", async (game, _, keys) => {
    const shownBy = async (store) => pixels((await Handset.load(game, { store })).play(keys).screen());
    const script = fixtures("files").read(`${game}.keys`).toString();
    const today = (await Handset.load(game, { seed: 42 })).play(script).run(25);
    const released = await shownBy(storeIn(`${game}.store`));
    expect(released).toBe(await shownBy(today.store));
    expect(released).not.toBe(await shownBy(undefined));
  });

  it("of the puzzle resumes the game on a card with a goal of its own", async () => {
    const card = new Uint8Array(read("own-goal.card"));
    const shownBy = async (store) =>
      pixels((await Handset.load("puzzle", { card, store })).play("wait:30 left wait:60").screen());
    const today = (await Handset.load("puzzle", { card })).play("up wait:55");
    const released = await shownBy(storeIn("own-goal.store"));
    expect(released).toBe(await shownBy(today.store));
    expect(released).not.toBe(await shownBy(undefined));
  });

  it("of the platformer keeps its score when another is added", async () => {
    const store = storeIn("platformer.store");
    const game = await Handset.load(packagePath("examples", "platformer"), { store });
    expect(game.variable("records.best[0]")).toEqual({ score: 3594, name: "Ada" });
    expect(game.play(KEYS).variable("records.best[0]")).toEqual({ score: 3594, name: "Ada" });
    expect(game.variable("records.best[1].score")).toBe(3594);
  });
});
