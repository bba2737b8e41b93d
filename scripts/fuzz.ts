// The long run of every seeded test that scales: npm run fuzz [-- --seed N --scale K]
import { parseArgs } from "node:util";
import { runNode } from "./build/run-node.js";

const { values } = parseArgs({
  options: { seed: { type: "string", default: "2" }, scale: { type: "string", default: "50" } },
});
const NO_TIME_LIMIT = ["--testTimeout", "0"];

runNode(["node_modules/vitest/vitest.mjs", "run", ...NO_TIME_LIMIT, "fuzz", "differential"], {
  FUZZ_SEED: values.seed,
  FUZZ_SCALE: values.scale,
});
