import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { parseManifest } from "../../host/toolchain/project/manifest.js";
import { machineFor, project, TICK } from "./project.js";

const read = (path) => readFileSync(packagePath(path), "utf8");
const blocksOf = (page) => [...read(page).matchAll(/^```\w*\n(.*?)^```/gms)].map(([, code]) => code);
const exported = [...read("assembly/sdk/index.ts").matchAll(/\{(.*?)\}/gs)].flatMap(([, list]) =>
  list.match(/\w+(?=\s*(,|$))/g),
);

test("the manual names every export of the SDK", () => {
  const words = new Set(
    ["sdk", "game-kit", "projects"].flatMap((page) => read(`docs/reference/${page}.md`).match(/\w+/g)),
  );
  expect(exported.length).toBeGreaterThan(60);
  expect(exported.filter((name) => !words.has(name))).toEqual([]);
});

test.each(blocksOf("docs/reference/sdk.md"))("example %# of the SDK's page builds and runs", async (code) => {
  const imports = code.includes("import")
    ? ""
    : `import { ${exported.join(", ")} } from "handset-sim/sdk";\n`;
  const machine = await machineFor(
    project({ "main.ts": imports + code + (code.includes("tick") ? "" : TICK) }),
  );
  machine.runFrame();
  expect(machine.fault).toBeNull();
});

test("the manifest, generator and font of the projects page work", async () => {
  const [manifest, , generator, font] = blocksOf("docs/reference/projects.md");
  expect(parseManifest(manifest, ".").id).toBe("my-game");
  const main = `import { SINES, TINY } from "handset-sim/flash"; import { flashRead16 } from "handset-sim/sdk";
    export function sum(): i32 { return flashRead16(SINES + 2 * 64) + TINY.widthOf("10"); }\n${TICK}`;
  const flash = { SINES: { generator: "sines.ts" }, TINY: { font: "tiny.font" } };
  const machine = await machineFor(
    project({ "main.ts": main, "sines.ts": generator, "tiny.font": font }, { flash }),
  );
  expect(machine.call("sum").result).toBe(256 + 6);
});
