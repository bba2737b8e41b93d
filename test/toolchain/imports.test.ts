import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { buildProject } from "../../host/toolchain/build.js";
import { failure, machineFor, project, TICK } from "./project.js";

const answer = async (dir) => (await machineFor(dir)).call("answer").results[0];
const answering = (imports, value) => `${imports}\n${TICK}export function answer(): i32 { return ${value}; }`;

describe("a package in node_modules", () => {
  const packages = {
    "node_modules/tiny-lib/assembly/index.ts":
      'export { twice } from "./twice";\nexport function half(n: i32): i32 {\n return <i32>(<f32>n * 0.5); }',
    "node_modules/tiny-lib/assembly/twice.ts":
      'import { add } from "@us/sums";\nexport function twice(n: i32): i32 { return add(n, n); }',
    "node_modules/@us/sums/assembly/index.ts": "export function add(a: i32, b: i32): i32 { return a + b; }",
  };

  test("is built in, with the packages that it imports, and is an input of the build", async () => {
    const dir = project({
      ...packages,
      "main.ts": answering('import { twice } from "tiny-lib/assembly";', "twice(21)"),
    });
    expect(await answer(dir)).toBe(42);
    writeFileSync(
      join(dir, "node_modules/@us/sums/assembly/index.ts"),
      "export function add(a: i32, b: i32): i32 { return a / b; }",
    );
    expect(await answer(dir)).toBe(1);
    expect(readFileSync(join(dir, "demo.wasm.map"), "utf8")).not.toContain(dir);
  });

  test("keeps the handset's rules, and is blamed at its own line", async () => {
    const dir = project({ ...packages, "main.ts": answering('import { half } from "tiny-lib";', "half(4)") });
    expect(await failure(dir)).toMatch(
      /^node_modules\/tiny-lib\/assembly\/index\.ts:3:\d+: error: the handset has no floating point/,
    );
  });

  test("is named if it is missing", async () => {
    const dir = project({ "main.ts": answering('import { twice } from "tiny-lib/assembly";', "twice(1)") });
    expect(await failure(dir)).toContain('node_modules has no AssemblyScript file for "tiny-lib/assembly"');
  });
});

test("a program may have a Math of its own", async () => {
  const own = "export namespace Math { export function sign(n: i32): i32 { return n < 0 ? -1 : 1; } }";
  expect(await answer(project({ "main.ts": answering(own.slice("export ".length), "Math.sign(-5)") }))).toBe(
    -1,
  );
  expect(
    await answer(
      project({ "own.ts": own, "main.ts": answering('import { Math } from "./own";', "Math.sign(5)") }),
    ),
  ).toBe(1);
});

test("a program may use the SDK's names for things of its own", async () => {
  const names = [
    "Actor",
    "Side",
    "TileLayer",
    "TileMap",
    "MapObject",
    "View",
    "Fixed",
    "Pool",
    "RecordArray",
    "readFile",
  ];
  const dir = project({
    "all.ts": `export * from "handset-sim/sdk";\n${names.map((name) => `export function ${name}(): i32 { return 1; }`).join("\n")}`,
    "main.ts": answering(
      `import { SCREEN_WIDTH, ${names} } from "./all";`,
      `SCREEN_WIDTH + ${names.join("() + ")}()`,
    ),
  });
  expect(await answer(dir)).toBe(176 + names.length);
});

describe("readFile", () => {
  const reading = (path) =>
    project(
      {
        "levels/é.txt": "AB",
        "make.ts": `import { readFile } from "handset-sim/sdk";
          export function generate(): StaticArray<u8> { const bytes = readFile("${path}"); bytes.reverse(); return bytes; }`,
        "main.ts": answering(
          'import { MADE, MADE_SIZE } from "handset-sim/flash"; import { flashRead8 } from "handset-sim/sdk";',
          "flashRead8(MADE) * 10 + MADE_SIZE",
        ),
      },
      { flash: { MADE: { generator: "make.ts" } } },
    );

  test("gives a generator a file of the project, and the generator runs again when that changes", async () => {
    const dir = reading("levels/é.txt");
    expect(await answer(dir)).toBe(662);
    expect(await buildProject(dir)).toMatchObject({
      rebuilt: false,
      inputs: expect.arrayContaining([join(dir, "levels/é.txt")]),
    });
    writeFileSync(join(dir, "levels/é.txt"), "ABC");
    expect(await answer(dir)).toBe(673);
  });

  test("says what it cannot read", async () => {
    expect(await failure(reading("none.txt"))).toMatch(
      /^make\.ts:\d+: the generator failed: cannot read none\.txt/,
    );
    expect(await failure(reading("../beside.txt"))).toContain(
      '"../beside.txt" is not a file in the project\'s folder',
    );
  });

  test("is not for firmware", async () => {
    const dir = project({
      "main.ts": answering('import { readFile } from "handset-sim/sdk";', 'readFile("a").length'),
    });
    expect(await failure(dir)).toContain("only a generator can read files");
  });
});
