import { afterEach, expect, test, vi } from "vitest";
import { Handset } from "../../host/index.js";
import { buildProject } from "../../host/toolchain/build.js";
import { BuildTime } from "../../host/toolchain/compiler/build-time.js";
import { failure, project, TICK } from "./project.js";

afterEach(() => vi.restoreAllMocks());

test("a crash of AssemblyScript's names the line, and is the user's to work around", async () => {
  const dir = project({
    "main.ts": "class A { @inline static f(n?: i32): void {} }\nexport function tick(): void {\n  A.f();\n}",
  });
  expect(await failure(dir)).toMatch(/^main.ts:3:3: AssemblyScript's compiler crashed here .*another way$/);
});

test("a sum too long for a process's stack still builds", async () => {
  const dir = project({
    "main.ts": `${TICK}export function times(n: i32): i32 { return ${"n + ".repeat(899)}n; }`,
  });
  expect((await Handset.load(dir)).call("times", 3).result).toBe(2700);
});

test("source that is nested too deeply is refused", async () => {
  const dir = project({ "main.ts": `${TICK}let n = 1;\nn = ${"n + ".repeat(5000)}n;` });
  expect(await failure(dir)).toMatch(/^main.ts\S* this is nested too deeply/);
});

test("an exception in the toolchain's own code is an internal error, with its line and its stack", async () => {
  vi.spyOn(BuildTime.prototype, "valueOf").mockImplementation(() => {
    throw new TypeError("a slip");
  });
  const dir = project({ "main.ts": "let n = 0;\nexport function tick(): void {\n  n = max(n, 1);\n}" });
  await expect(buildProject(dir)).rejects.toMatchObject({
    name: "TypeError",
    message: expect.stringMatching(/^a slip, while compiling .*main.ts:3:3$/),
    stack: expect.stringContaining("build-time.ts"),
  });
});
