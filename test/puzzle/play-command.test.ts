import { expect, test } from "vitest";
import { encodeCard } from "../../host/games/puzzle/encode-card.js";
import { spawnHandset } from "../support/cli.js";
import { tempDir } from "../support/temp.js";
import { connect, eventually, startHost } from "../window/host.js";
import { shuffled } from "./oracle.js";
import { load, romFile, rows } from "./player.js";

const picture = romFile("art/rocket.png");

test.each([[["x.png"]], [["--file", "x.png"]], [["photo"]]])(
  "puzzle play %j opens the picture",
  async (args) => {
    const dir = tempDir({ [args.at(-1)]: picture });
    const page = await connect((await startHost(["puzzle", "play", ...args, "--seed", "42"], { dir })).url);
    const expected = rows((await load({ open: picture })).run(), 0, 208);
    await eventually(() => Buffer.from(page.lcd ?? []).toString("base64") === expected).toBe(true);
  },
);

test("puzzle play deals a board for a goal that comes without one", async () => {
  const page = await connect(
    (await startHost(["puzzle", "play", "--goal", "spiral", "--size", "3", "--seed", "42"])).url,
  );
  const [board] = shuffled(1, 42, { method: "walk", width: 3, height: 3, goal: "spiral" });
  const expected = rows((await load({ card: encodeCard({ board, goal: "spiral" }) })).run(), 0, 208);
  await eventually(() => Buffer.from(page.lcd ?? []).toString("base64") === expected).toBe(true);
});

test.each([
  [["missing.png"], "cannot read missing.png"],
  [["x.png", "--image", "x.png"], "one picture"],
  [["x.jpg"], "x.jpg: the JPEG is damaged"],
  [["missing.jpeg"], "cannot read missing.jpeg"],
])("puzzle play %j is refused", (args, message) => {
  const cwd = tempDir({ "x.png": picture, "x.jpg": Uint8Array.of(0xff, 0xd8, 0xff, 0xe0) });
  const { status, stderr } = spawnHandset(["puzzle", "play", ...args, "--no-open", "--port", "0"], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
