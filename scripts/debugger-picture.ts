// The picture in docs/find-a-bug.md: the maze's depth-first search, one step back from a chosen cell.
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { packagePath } from "../host/files/package.js";

const FILE = "assembly/maze/search/dfs.ts";

/** `page` shows `handset run maze` at its title screen. */
export async function stopInSearch(page: Page): Promise<void> {
  const lines = readFileSync(packagePath(FILE), "utf8").split("\n");
  const line = lines.findIndex((text) => text.includes("if (cell !== goal)")) + 1;
  await page.getByRole("tab", { name: "Debugger" }).click();
  await page.getByLabel("Source file").selectOption(`handset-sim/${FILE}`);
  await page.getByText("export function runDfs").waitFor();
  await page.getByRole("button", { name: `Breakpoint at line ${line}`, exact: true }).click();
  await page.getByLabel("Condition").fill("cell == 0x0305");
  for (const key of ["Enter", "ArrowDown", "ArrowDown", "Enter", "ArrowUp", "Enter"])
    await page.keyboard.press(key);
  await page.getByText("At a breakpoint").waitFor();
  await page.keyboard.press("Shift+KeyN");
  await page.getByText("Before this line").waitFor();
  await page.locator('.listing [aria-current=step] [data-name="cell"]').hover();
}
