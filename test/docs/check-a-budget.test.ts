import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { blocksOf, linksIn, patched } from "./markdown.js";
import { Terminal } from "./terminal.js";

const EXAMPLE = "../examples/snowfall/";

/** Counts and the SDK's lines move as the compiler and the SDK improve. Names and the game's lines stay. */
const withoutCounts = (text) =>
  text
    .replaceAll("\\", "/")
    .replace(/(?<!snow\.ts:\d*)(0x[\dA-F]+|<?\d[\d,.]*)/g, "N")
    .replace(/ +/g, " ");

test("the guide to checking a budget, followed to the letter, prints what it shows", async () => {
  const terminal = new Terminal();
  cpSync(packagePath("docs", EXAMPLE), terminal.cwd, { recursive: true });
  let [printed, file] = ["", ""];
  for (const { language, code, prose } of blocksOf("docs/check-a-budget.md")) {
    file =
      linksIn(prose)
        .findLast((link) => link.startsWith(EXAMPLE))
        ?.slice(EXAMPLE.length) ?? file;
    const path = join(terminal.cwd, file);
    if (language === "diff") writeFileSync(path, patched(readFileSync(path, "utf8"), code));
    else if (language === "text") {
      for (const line of withoutCounts(code).split("\n")) expect(withoutCounts(printed)).toContain(line);
    } else if (!code.includes("# ends with status 1")) printed = await terminal.run(code);
    else {
      printed = await terminal.run(code).catch(({ message }) => message);
      expect(printed).toContain("ended with status 1");
    }
  }
  expect(readFileSync(join(terminal.cwd, "summary.md"), "utf8")).toMatch(
    /^## The run did worse.*\| flakeX \|/s,
  );
});
