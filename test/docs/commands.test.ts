import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { blocksOf, linksIn, patched } from "./markdown.js";
import { Terminal } from "./terminal.js";

const EXAMPLE = "../examples/snake/";

const exampleFilesIn = (prose) =>
  linksIn(prose).flatMap((link) => (link.startsWith(EXAMPLE) ? [link.slice(EXAMPLE.length)] : []));

/** A listing replaces, and a diff changes, the file last linked before it. Prose may copy and delete files. */
function edit(dir, { language, code, prose }) {
  for (const [link] of prose.matchAll(/Copy\s+\[[^)]+\)/g)) {
    const [file] = exampleFilesIn(link);
    copyFileSync(packagePath("docs", EXAMPLE, file), join(dir, file));
  }
  for (const [, files] of prose.matchAll(/[Dd]elete((?:\s+(?:and\s+)?`[^`]+`)+)/g)) {
    for (const [, file] of files.matchAll(/`(.+?)`/g)) rmSync(join(dir, file));
  }
  if (language === "sh") return;
  const path = join(dir, exampleFilesIn(prose).at(-1));
  writeFileSync(path, language === "diff" ? patched(readFileSync(path, "utf8"), code) : code);
}

function filesOf(dir) {
  const read = (path) => readFileSync(join(dir, path), path.endsWith(".png") ? "base64" : "utf8");
  const paths = ["art", "keys", "src", "test"]
    .flatMap((folder) =>
      readdirSync(join(dir, folder), { recursive: true }).map((name) => join(folder, name)),
    )
    .filter((path) => /(?<!\.diff)\.\w+$/.test(path));
  return Object.fromEntries(
    ["handset.json", ...paths].map((path) => [path, read(path).replaceAll("\r\n", "\n")]),
  );
}

test("the README's commands work, and write the files that they name", async () => {
  const terminal = new Terminal();
  const blocks = blocksOf("README.md").filter(({ language }) => language === "sh");
  const commands = blocks.map(({ code }) => code).join("");
  await terminal.run(commands);
  const named = commands.match(/\S+\.(png|gif|html|txt|json)\b/g);
  expect(named.filter((file) => !existsSync(join(terminal.cwd, file)))).toEqual([]);
});

test("the tutorial, followed to the letter, ends with examples/snake", async () => {
  const terminal = new Terminal();
  let printed = "";
  for (const block of blocksOf("docs/first-rom.md")) {
    edit(terminal.cwd, block);
    if (block.language === "sh") printed += await terminal.run(block.code);
  }
  expect(filesOf(terminal.cwd)).toEqual(filesOf(packagePath("examples/snake")));
  // What the page says of the profile and the gain.
  expect(printed).toMatch(/Hottest functions.*\n +fillRect /);
  const gain = Number(/frameMean.* -([\d.]+)%/.exec(printed)?.[1]);
  expect(Math.abs(gain - 25)).toBeLessThan(5);
  expect(readFileSync(join(terminal.cwd, "snake.gif"), "latin1")).toMatch(/^GIF89a/);
  expect(readFileSync(join(terminal.cwd, "snake.html"), "utf8")).toContain("Snake");
});

test("the library's example passes", async () => {
  const terminal = new Terminal();
  const devDependencies = { "handset-sim": `file:${packagePath()}`, vitest: "*" };
  writeFileSync(join(terminal.cwd, "package.json"), JSON.stringify({ type: "module", devDependencies }));
  writeFileSync(join(terminal.cwd, "example.test.ts"), blocksOf("docs/reference/library.md")[0].code);
  expect(await terminal.run("npm install\nvitest run")).toContain("1 passed");
});

test("a command that fails, or that only some shells understand, is noticed", async () => {
  await expect(new Terminal().run("handset run nothing")).rejects.toThrow("status 2");
  await expect(new Terminal().run("handset puzzle check 1 | handset --version")).rejects.toThrow("status 2");
  await expect(new Terminal().run("handset shot maze --keys *")).rejects.toThrow("not every shell");
});
