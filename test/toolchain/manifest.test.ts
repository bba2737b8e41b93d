import { resolve } from "node:path";
import { expect, test } from "vitest";
import { parseManifest, readManifest } from "../../host/toolchain/project/manifest.js";
import { tempDir } from "../support/temp.js";

const LEAST = { format: 1, id: "demo", title: "Demo", entry: "src/main.ts" };
const parse = (fields) => parseManifest(JSON.stringify({ ...LEAST, ...fields }), "game");

test("sizes become bytes and paths become absolute", () => {
  const manifest = parse({
    memory: "1M",
    flash: { HERO: "hero.png", MAP: "map.bin", PDB: { generator: "../gen.ts" } },
    budgets: { frameCycles: "4,160,000", ram: "48K", stack: 512 },
    scenarios: [
      { name: "a", script: "keys\\a.keys", seed: -1 },
      { name: "b", keys: "", frames: 0 },
    ],
  });
  expect(manifest).toEqual({
    ...LEAST,
    entry: resolve("game/src/main.ts"),
    memory: 1_048_576,
    flash: {
      HERO: { kind: "sprite", path: resolve("game/hero.png") },
      MAP: { kind: "data", path: resolve("game/map.bin") },
      PDB: { kind: "generator", path: resolve("gen.ts") },
    },
    budgets: { frameCycles: 4_160_000, ram: 49_152, stack: 512 },
    scenarios: [
      { name: "a", script: resolve("game/keys/a.keys"), seed: -1 },
      { name: "b", keys: "", frames: 0 },
    ],
  });
});

test("what is left out is empty", () => {
  expect(parse({})).toMatchObject({ flash: {}, budgets: {}, scenarios: [] });
});

test("it is read however it was saved", () => {
  const text = `\ufeff${JSON.stringify(LEAST, null, "\t").replaceAll("\n", "\r\n")}`;
  for (const encoding of ["utf8", "utf16le"]) {
    expect(readManifest(tempDir({ "handset.json": Buffer.from(text, encoding) })).id).toBe("demo");
  }
});

test.each([
  [{ title: undefined, titel: "x" }, 'unknown field "titel"; did you mean "title"?'],
  [{ entry: undefined }, '"entry": this field is missing'],
  [{ format: 2, newThing: 1 }, "needs a newer handset-sim"],
  [{ id: "../up" }, '"id": must be 1 to 64 letters'],
  [{ title: 7 }, '"title": must be text'],
  [{ memory: "100K" }, '"memory": must be a multiple of 64K'],
  [{ budgets: { RAM: 1 } }, '"budgets": unknown field "RAM"; did you mean "ram"?'],
  [{ budgets: { ram: "lots" } }, '"budgets.ram": "lots" is not a size'],
  [{ budgets: [] }, '"budgets": must be an object'],
  [{ flash: { hero: "a.png" } }, '"flash.hero": an asset\'s name'],
  [{ flash: { A: { generater: "a.ts" } } }, 'did you mean "generator"?'],
  [{ flash: { A: { data: "a", text: "a" } } }, '"flash.A": needs exactly one of'],
  [{ judge: "gcc" }, '"judge": must be "meter" or "arm"'],
  [{ scenarios: [{ name: "a", args: [1] }] }, 'has "args" but no "call"'],
  [{ scenarios: [{ name: "a", call: "f", args: "1,2" }] }, "must be a list of numbers"],
  [{ scenarios: [{ name: "a", call: "f", args: [1, 0.5] }] }, '"scenarios[0].args[1]": "0.5" is not a whole'],
  [{ scenarios: [{ name: "a", frames: 1.5 }] }, '"scenarios[0].frames": "1.5" is not a whole number'],
  [{ scenarios: [{ name: "a", keys: "5", script: "a" }] }, 'both "keys" and "script"'],
  [{ scenarios: [{ name: "a" }, { name: "a" }] }, "two have the same name"],
])("%j is refused", (fields, message) => expect(() => parse(fields)).toThrow(message));

test.each([
  ["", "the file is empty"],
  ["[]", "must be an object"],
  ['{\n  "id": "a",\n}', "at line 3, column 1"],
])("the text %j is refused", (text, message) => expect(() => parseManifest(text, ".")).toThrow(message));

test.each([
  [
    '"budgets": {"frameCycles": 10},\n"budgets": {}',
    '"budgets" is given twice, at line 2, column 1 and at line 3',
  ],
  ['"budgets": {"ram": 1, "r\\u0061m" : 2}', '"ram" is given twice'],
  ['"flash": {"A": {"data": "a"}, "A": "b"}', '"A" is given twice'],
  ['"scenarios": [{"name": "a"}, {"name": "b", "seed": 1, "seed": 1}]', '"seed" is given twice'],
])("a key twice is refused: %s", (fields, message) => {
  expect(() => parseManifest(JSON.stringify(LEAST).replace("}", `,\n${fields}}`), "game")).toThrow(message);
});

test("a key's name may recur in other objects, and in text", () => {
  const scenarios = [{ name: "name", keys: '// {"keys": "}' }, { name: '"name":' }];
  expect(parse({ title: "id", scenarios }).scenarios).toEqual(scenarios);
});
