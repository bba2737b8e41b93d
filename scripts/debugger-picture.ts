// The picture in docs/find-a-bug.md: the maze's backtracker, stopped at its first pop.
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { packagePath } from "../host/files/package.js";

const FILE = "assembly/maze/generate/backtracker.ts";

/** `page` shows `handset run maze` at its title screen. */
export async function stopInBacktracker(page: Page): Promise<void> {
  const lines = readFileSync(packagePath(FILE), "utf8").split("\n");
  const click = (name: string) => page.getByRole("button", { name, exact: true }).click();
  await page.getByRole("tab", { name: "Debugger" }).click();
  await page.getByLabel("Source file").selectOption({ label: `handset-sim/${FILE}` });
  await page.getByText("export function stepBacktracker").waitFor();
  await click(`Breakpoint at line ${lines.findIndex((line) => line.includes("--depth")) + 1}`);
  for (const key of ["ArrowDown", "Enter", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"])
    await page.keyboard.press(key);
  await page.getByText("At a breakpoint").waitFor();
  for (const name of ["depth", "backtracker/room"]) {
    await page.getByLabel("Search the variables").fill(name);
    const row = page
      .getByRole("list", { name: "All variables" })
      .getByRole("listitem", { name, exact: true });
    await row.hover();
    await row.getByRole("button", { name: "Pin" }).click();
  }
  await page.getByLabel("Search the variables").fill("");
  for (let step = 0; step < 2; step++) {
    await click("Next line");
    await page.waitForTimeout(500);
  }
  await page.mouse.move(0, 0);
}
