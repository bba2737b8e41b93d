// `npm run fuzz -- --scale 400` makes each of these runs a million frames.
import { expect, it } from "vitest";
import { encodeCard } from "../../host/apps/maze/card-format.js";
import { mazeOf, mazeWhere, serpentine } from "../maze/mazes.js";
import { FUZZ_SCALE, FUZZ_SEED } from "../support/fuzz.js";
import { monkey } from "../support/monkey.js";
import { seeded } from "../support/random.js";

const FRAMES = 2500 * FUZZ_SCALE;
const below = seeded(FUZZ_SEED);
const rubbish = (length, start = []) => Uint8Array.from({ length }, (_, i) => start[i] ?? below(256));
const rubble = mazeWhere(256, 256, () => below(10) > 2);

it.each(
  Object.entries({
    "nothing saved": {},
    "a large maze on the card": { card: encodeCard(rubble, "8") },
    "a long maze on the card": { card: encodeCard(serpentine(255), "4") },
    "a tiny maze on the card": { card: encodeCard(mazeOf("S./.E"), "8-strict") },
    "rubbish on the card and in the store": { card: rubbish(9000), store: rubbish(8192) },
    "rubbish behind good headers": {
      card: rubbish(
        9000,
        encodeCard(
          mazeWhere(256, 256, () => true, [0, 0], [0, 7]),
          "8",
        ).subarray(0, 13),
      ),
      store: rubbish(200, [0x4d, 0x5a, 1, 0]),
    },
  }),
)(
  "random keys never fault, overrun or break a budget, with %s",
  async (_, options) => {
    expect((await monkey("maze", FRAMES, options)).frames).toBeGreaterThanOrEqual(FRAMES);
  },
  0,
);
