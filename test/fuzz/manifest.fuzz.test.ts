import { readFileSync } from "node:fs";
import { test } from "vitest";
import { decodeText } from "../../host/base/decode-text.js";
import { packagePath } from "../../host/files/package.js";
import { parseManifest } from "../../host/toolchain/project/manifest.js";
import { fuzz } from "../support/fuzz.js";

const FULL = {
  format: 1,
  id: "a",
  title: "A",
  entry: "a.ts",
  memory: "256K",
  flash: { A: { generator: "g.ts" }, B: "b" },
  scenarios: [{ name: "a", keys: "5", frames: 10, seed: -1, card: "c" }],
};

test("a damaged manifest is read or refused", () => {
  const samples = [readFileSync(packagePath("templates/game/handset.json")), JSON.stringify(FULL)];
  fuzz(samples, (bytes) => parseManifest(decodeText(bytes), "."));
});
