// The key scripts of release 4e51c6d, from its scenarios and its manual, each with what it did in that release.
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { Handset } from "../../host/index.js";
import { fixtures } from "./fixtures.js";
import { OUTCOMES } from "./key-outcomes.js";

it.each(fixtures("files-4e51c6d").readJson("key-scripts.json"))(
  "the $game's script $name does what it did",
  async ({ game, open, board, keys, outcome }) => {
    const rom = game === "platformer" ? packagePath("examples", game) : game;
    const handset = await Handset.load(rom, {
      seed: 0,
      open: open ? readFileSync(packagePath(open)) : board,
    });
    expect(OUTCOMES[game](handset.play(keys).run(25))).toEqual(outcome);
  },
);
