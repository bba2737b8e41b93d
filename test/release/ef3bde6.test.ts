// What the first release, commit ef3bde6, left with its users.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { Handset } from "../../host/index.js";
import { decodeStore } from "../../host/machine/store-file.js";
import { describeInBrowser } from "../support/browser.js";
import { handset } from "../support/cli.js";
import { tempDir } from "../support/temp.js";
import { connect, eventually, startHost } from "../window/host.js";
import { lcdOf, openTab } from "../window/page/tab.js";
import { fixtures, pixels, pixelsOf } from "./fixtures.js";

const { dir: FILES, read, readJson, copy: copyOfFiles } = fixtures("files");
const MAZE_STORE = "maze-45a9f31cff14.store";
const PLAY = ["--script", "project/keys/play.keys", "--frames", "234"];

describe("a ROM file", () => {
  it.each(["arm9-1", "arm9-2"])("has the same counts and profile under %s", (model) => {
    const args = ["bench", "snake.wasm", ...PLAY, "--cost-model", model, "--functions", "--json"];
    const [now] = handset(args, { cwd: FILES }).json;
    for (const fn of now.functions) {
      fn.source &&= fn.source
        .replaceAll("\\", "/")
        .replace(/.*(?=assembly\/sdk|node_modules)/, "handset-sim/");
    }
    expect(now).toMatchObject(readJson(`${model}.json`));
  });

  it("draws the same screen and writes the same store file", () => {
    const cwd = copyOfFiles();
    const args = ["shot", "snake.wasm", ...PLAY, "-o", "now.png", "--save-store", "now.store"];
    expect(handset(args, { cwd }).status).toBe(0);
    expect(pixelsOf(join(cwd, "now.png"))).toBe(pixelsOf(join(FILES, "snake.png")));
    expect(readFileSync(join(cwd, "now.store"))).toEqual(read("snake.store"));
  });
});

describe("a recording", () => {
  it("repeats to the cycle, with its own clock, seed, store and card", () => {
    const { json, stderr } = handset(["bench", "snake.wasm", "--script", "bug.keys", "--json"], {
      cwd: FILES,
    });
    expect(json).toMatchObject([readJson("bug.json")]);
    expect(stderr).toBe("");
  });

  it("repeats to the pixel in the library", async () => {
    const replayed = await Handset.replay(join(FILES, "snake.wasm"), read("bug.keys").toString());
    expect(pixels(replayed.screen())).toBe(pixelsOf(join(FILES, "bug.png")));
  });
});

describe("a baseline", () => {
  const compare = (cwd) =>
    handset(["bench", "snake.wasm", ...PLAY, "--baseline", "arm9-2.json", "--json"], { cwd });

  it("passes the run that it was made of", () => {
    expect(compare(FILES)).toMatchObject({ status: 0, json: [{ differences: [], overBudget: [] }] });
  });

  it("fails a run that takes more", () => {
    const cheaper = readJson("arm9-2.json");
    cheaper.cycles.total--;
    const cwd = tempDir({
      "arm9-2.json": JSON.stringify(cheaper),
      "snake.wasm": read("snake.wasm"),
      "project/keys/play.keys": read("project/keys/play.keys"),
    });
    const { status, json } = compare(cwd);
    expect(status).toBe(1);
    expect(json[0].overBudget).toMatchObject([{ budget: "baseline:cycles.total" }]);
  });
});

describe("a project", () => {
  it("builds, and plays to the same screen and store", async () => {
    const built = await Handset.load(join(copyOfFiles(), "project"));
    built.play(read("project/keys/play.keys").toString()).run(234 - built.frame);
    expect(pixels(built.screen())).toBe(pixelsOf(join(FILES, "snake.png")));
    expect([...built.store]).toEqual([...decodeStore(read("snake.store"))]);
  });

  it("keeps its cost model and its budgets, and is compared with its baseline", () => {
    // A later compiler may make other code of it, so the figures get some room.
    const args = ["bench", "project", "--baseline", "project-baseline.json", "--tolerance", "25", "--json"];
    const { status, json } = handset(args, { cwd: copyOfFiles() });
    const compared = { costModel: "arm9-2", overBudget: [], differences: expect.any(Array) };
    expect(json).toMatchObject([compared, compared]);
    expect(status).toBe(0);
  });
});

describe("a game's store", () => {
  // The keys are those that made the store. The screens may change, so today's game plays them again.
  it.each([
    ["maze", MAZE_STORE, "stars", "select wait:5"],
    ["maze", MAZE_STORE, "best steps and time", "select left wait:5"],
    ["puzzle", "puzzle.store", "game in progress", "select wait:5"],
    ["puzzle", "puzzle.store", "moves to undo", "select clear clear clear wait:5"],
    ["puzzle", "puzzle.store", "records", "down down select wait:5"],
  ])("of the %s (%s) still has its %s", async (game, file, _, keys) => {
    const shownBy = async (store) => pixels((await Handset.load(game, { store })).play(keys).screen());
    const today = (await Handset.load(game, { seed: 42 })).play(read(`${game}.keys`).toString()).run(25);
    const released = await shownBy(decodeStore(read(file)));
    expect(released).toBe(await shownBy(today.store));
    expect(released).not.toBe(await shownBy(undefined));
  });

  it("is found by the window where the release left it", async () => {
    const dir = tempDir({ [`data/stores/${MAZE_STORE}`]: read(MAZE_STORE) });
    const page = await connect((await startHost(["run", "maze"], { dir })).url);
    const expected = await Handset.load("maze", { store: decodeStore(read(MAZE_STORE)) });
    const titleBar = (lcd) => Buffer.from(lcd?.subarray(0, 20 * 352) ?? []).toString("base64");
    page.tap("select");
    await eventually(() => titleBar(page.lcd)).toBe(titleBar(expected.press("select").read(0, 20 * 352)));
  });
});

describeInBrowser("the save of an exported page", (browser) => {
  it("opens in a new export of the game", async () => {
    const cwd = copyOfFiles();
    expect(handset(["export", "snake.wasm", "--seed", "0", "-o", "snake.html"], { cwd }).status).toBe(0);
    const before = `Object.assign(localStorage, ${read("local-storage.json")})`;
    const page = await openTab(browser(), pathToFileURL(join(cwd, "snake.html")).href, { before });
    const withSave = await Handset.load(join(cwd, "snake.wasm"), { store: decodeStore(read("snake.store")) });
    await eventually(() => lcdOf(page)).toBe(pixels(withSave.run().screen()));
  });
});
