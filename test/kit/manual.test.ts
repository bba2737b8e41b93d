import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { noise, png, rig, tiledMap } from "./rig.js";
// The platformer's own tests.
import "../../examples/platformer/test/game.test.js";

test("the examples of the kit's page build and run", async () => {
  const page = readFileSync(packagePath("docs/reference/game-kit.md"), "utf8");
  const blocks = [...page.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code);
  const around = `import { Pool, RecordArray, Saved, TextBuffer, writeSaved } from "handset-sim/sdk";
    const shots = Pool.reserve<Actor>(2);`;
  const use =
    "export function use(): i32 { writeSaved(reserve<Records>(), 1); return SHAPES[1][2] + hero.bottom; }";
  const { machine, call } = await rig(
    {
      "main.ts": [blocks[0], around, ...blocks.slice(1), use].join("\n"),
      "hero.png": png(noise(1, 48, 16)),
      "tiles.png": png(noise(2, 16, 16)),
      "level.tmj": tiledMap(3, 3, 16, 16, [{ name: "ground", data: [0, 0, 0, 0, 0, 0, 1, 1, 1] }]),
    },
    { HERO: "hero.png", LEVEL: { tilemap: "level.tmj" } },
  );
  for (let frame = 0; frame < 15; frame++) machine.runFrame();
  expect(call("use")).toBe(6 + 32);
});
