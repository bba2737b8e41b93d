import { describe, expect, it } from "vitest";
import { lineStartsOf } from "../../host/debug/replay/line-starts.js";
import { findRom } from "../../host/loader/find-rom.js";
import { project } from "../toolchain/project.js";

const counter = (name) => `let n = 0;\nexport function ${name}(): i32 { return ++n; }`;
const found = await findRom(
  project({
    "main.ts": `import { fillRect } from "handset-sim/sdk";
      import { a } from "./assembly/sdk/mine";
      import { b } from "./std/assembly/mine";
      const SIZES: StaticArray<i32> = [1, 2, 3];
      export function tick(): void { fillRect(0, 0, SIZES[a()], SIZES[b()], SIZES[a()]); }`,
    "assembly/sdk/mine.ts": counter("a"),
    "std/assembly/mine.ts": counter("b"),
  }),
);
const { files } = found.debug().table;

describe("a source file", () => {
  it("is the author's own whatever its folder is called", () => {
    const own = lineStartsOf(found.debug()).lines.flatMap(({ file, isOwn }) => (isOwn ? [file] : []));
    expect(new Set(own)).toEqual(new Set(["main.ts", "assembly/sdk/mine.ts", "std/assembly/mine.ts"]));
  });

  it("of a library is named from its package, wherever that is installed", () => {
    const names = files.flatMap(({ name, isLibrary }) => (isLibrary ? [name] : []));
    expect(names).toContain("handset-sim/assembly/sdk/graphics/shapes.ts");
    expect(names).toContain("node_modules/assemblyscript/std/assembly/staticarray.ts");
    expect(names.filter((name) => !/^(handset-sim|node_modules)\//.test(name))).toEqual([]);
  });
});
