import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { findRom } from "../../host/loader/find-rom.js";
import { loadRom } from "../../host/rom/rom.js";
import { buildProject, writeFlashHeader } from "../../host/toolchain/build.js";
import { romBytes } from "../support/wat.js";
import { failure, project } from "./project.js";

const GAME = romBytes("", { handset: '{ "id": "old", "ramReserved": 12 }', flash: "abc" });
const built = async (dir) => loadRom(readFileSync((await buildProject(dir)).wasmPath));

test("a .wasm entry gets the manifest's id, title and cost model, and keeps the rest", async () => {
  const rom = await built(project({ "game.wasm": GAME }, { entry: "game.wasm", costModel: "arm920t-1" }));
  expect(rom).toMatchObject({ id: "demo", title: "Demo", costModel: "arm920t-1", ramReserved: 12 });
  expect(Buffer.from(rom.flash).toString()).toBe("abc");
});

test("it is built again when it changes, and is among the files to watch even before it exists", async () => {
  const dir = project({}, { entry: "game.wasm" });
  const entry = join(dir, "game.wasm");
  await expect(buildProject(dir)).rejects.toMatchObject({ inputs: expect.arrayContaining([entry]) });
  writeFileSync(entry, GAME);
  expect(await buildProject(dir)).toMatchObject({ wasmPath: join(dir, "demo.wasm"), rebuilt: true });
  expect(await buildProject(dir)).toMatchObject({ rebuilt: false, inputs: expect.arrayContaining([entry]) });
  writeFileSync(entry, romBytes("", { flash: "wxyz" }));
  expect(await built(dir)).toMatchObject({ costModel: "arm9-2", ramReserved: null, sizes: { flash: 4 } });
});

test.each(["demo.wasm", "link.wasm"])(
  "the entry %s, which is ID.wasm, is never overwritten",
  async (entry) => {
    const dir = project({ "demo.wasm": GAME }, { entry });
    symlinkSync("demo.wasm", join(dir, "link.wasm"));
    expect(basename((await buildProject(dir, { force: true })).wasmPath)).toBe("demo.rom.wasm");
    expect(readFileSync(join(dir, "demo.wasm")).equals(GAME)).toBe(true);
    expect((await built(dir)).id).toBe("demo");
  },
);

test("a source map beside the entry still gives lines and variables, until it is removed", async () => {
  const dir = project({ "main.ts": "let count = 0;\nexport function tick(): void {\n  count++;\n}\n" });
  const outer = project({}, { id: "outer", entry: "inner/demo.wasm" });
  await buildProject(dir);
  cpSync(dir, join(outer, "inner"), { recursive: true });
  const debug = (await findRom(outer)).debug();
  expect(debug.placeOf(debug.variables.all[0].place)).toEqual({ file: "inner/main.ts", line: 1 });
  expect(debug.table.lines).toEqual((await findRom(dir)).debug().table.lines);
  rmSync(join(outer, "inner/demo.wasm.map"));
  expect((await findRom(outer)).debug().table.files).toEqual([]);
});

test("the header of its assets is written before there is an entry, and each address holds its asset", async () => {
  const flash = { TABLE: { data: "table.bin" }, WORDS: { text: "words.txt" } };
  const dir = project({ "table.bin": "12345", "words.txt": "héllo" }, { entry: "game.wasm", flash });
  await writeFlashHeader(dir);
  const header = readFileSync(join(dir, ".handset/flash.h"), "utf8");
  const defined = (name) => Number(new RegExp(`#define ${name} (\\d+)u`).exec(header)[1]);
  writeFileSync(join(dir, "game.wasm"), romBytes(""));
  const bytes = Buffer.from((await built(dir)).flash);
  const textOf = (name) => bytes.toString("utf8", defined(name), defined(name) + defined(`${name}_SIZE`));
  expect(["TABLE", "WORDS"].map(textOf)).toEqual(["12345", "héllo"]);
});

test.each([
  ["text", {}, /^game.wasm: this is not a ROM/],
  [romBytes("", { pages: 4 }), {}, /^game.wasm has 256 KiB of memory, and the project has 128 KiB/],
  [GAME, { flash: { A: "game.wasm" } }, /^game.wasm: it has a section "flash" of its own/],
  [GAME, { costModel: "arm9-3" }, /is not a cost model/],
])("mistake %# is explained", async (file, manifest, message) => {
  expect(await failure(project({ "game.wasm": file }, { entry: "game.wasm", ...manifest }))).toMatch(message);
});
