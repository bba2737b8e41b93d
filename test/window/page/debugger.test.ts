import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { memoryMap } from "../../../host/debug/memory-map.js";
import { packagePath } from "../../../host/files/package.js";
import { findRom } from "../../../host/loader/find-rom.js";
import { describeInBrowser } from "../../support/browser.js";
import { eventually, startHost } from "../host.js";
import { CORRUPT, lineOf, PAINTER, projectOf } from "../projects.js";
import { click, lcdOf, openTab, rewindTo } from "./tab.js";

const LAPTOP = { viewport: { width: 1366, height: 768 } };

const openDebugger = (page) => page.getByRole("tab", { name: "Debugger" }).click();
const variable = (page, name) => page.getByRole("listitem", { name, exact: true });
const shownValue = (page, name) => variable(page, name).first().locator("output").textContent();
const stopLine = (page) => page.locator(".listing [aria-current=step] code").textContent();
const visitedLine = (page) => page.locator(".listing .visited code").textContent();

async function act(page, name, button) {
  await variable(page, name).hover();
  await variable(page, name).getByRole("button", { name: button }).click();
}

/** Clicks a button that moves to another stop, and waits until that is shown. */
async function move(page, button) {
  const stop = page.getByRole("region", { name: "Stop" });
  const before = await stop.textContent();
  await click(page, button);
  await eventually(() => stop.textContent()).not.toBe(before);
}

describeInBrowser("the debugger", (browser) => {
  async function openProject(source, ...flags) {
    const dir = projectOf(source);
    const page = await openTab(browser(), (await startHost(["run", ".", ...flags], { dir })).url, LAPTOP);
    return { dir, page };
  }

  it("finds the overrun that spoils a variable", async () => {
    const { page, dir } = await openProject(CORRUPT);
    await rewindTo(page, 9);
    await openDebugger(page);
    await act(page, "hero", "Expand");
    expect(await shownValue(page, "hero.lives")).toBe("77");
    await act(page, "hero.lives", "Who wrote this?");
    expect(await stopLine(page)).toContain("unchecked(shots[frame++ % 6] = 77)");
    expect(await page.getByRole("region", { name: "Stop" }).textContent()).toMatch(
      /frame 4 .*After a write to hero\.lives.*tick main\.ts:8/,
    );
    await move(page, "Previous line");
    expect(await shownValue(page, "hero.lives")).toBe("3");
    expect(await variable(page, "hero.lives").locator(".changed").count()).toBe(1);

    await page.getByRole("tab", { name: "Meters" }).click();
    const { ram } = memoryMap((await findRom(dir)).debug());
    await page
      .getByLabel("Address in hex")
      .fill(ram.find(({ name }) => name === "hero").address.toString(16));
    await page.keyboard.press("Enter");
    await page.locator('.dump [title="hero.lives"]').first().click();
    await click(page, "Who wrote this?");
    await eventually(() => stopLine(page)).toContain("hero.lives = 3");
  });

  it("finds the line that drew a pixel, and shows the row half drawn", async () => {
    const { page } = await openProject(PAINTER);
    await rewindTo(page, 9);
    await openDebugger(page);
    await click(page, "Who drew this?");
    const box = await page.locator(".stage canvas").last().boundingBox();
    await page.mouse.click(box.x + (box.width * 40.5) / 176, box.y + (box.height * 1.5) / 208);
    expect(await stopLine(page)).toContain("store<u16>");
    await page.getByText("After a write to pixel (40, 1)").waitFor();
    const lcd = Buffer.from(await lcdOf(page), "base64");
    expect([40, 41].map((x) => lcd[4 * (176 + x) + 2] >> 3)).toEqual([10, 9]);
    await page.getByRole("list", { name: "Call stack" }).getByRole("button").last().click();
    expect(await visitedLine(page)).toContain("paint(1)");
  });

  it("steps the maze's backtracker through a pop, and back again", async () => {
    const path = "assembly/maze/generate/backtracker.ts";
    const source = readFileSync(packagePath(path), "utf8");
    const host = await startHost(["run", "maze", "--seed", "1"]);
    const page = await openTab(browser(), host.url, LAPTOP);
    await eventually(() => page.getByLabel("Memory waits").textContent()).toMatch(/^[1-9]\d%$/);
    await openDebugger(page);
    await page.getByLabel("Source file").selectOption({ label: `handset-sim/${path}` });
    await page.getByText("export function stepBacktracker").waitFor();
    await click(page, `Breakpoint at line ${lineOf(source, "--depth")}`);
    for (const key of ["ArrowDown", "Enter", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"])
      await page.keyboard.press(key);
    expect(await stopLine(page)).toContain("--depth");
    await click(page, "Remove all");
    await page.getByLabel("Search the variables").fill("depth");
    const state = async () => [await stopLine(page), Number(await shownValue(page, "depth"))];
    const [, depth] = await state();
    const trail = [];
    while (!(await stopLine(page)).includes("room = neighbour(room, back)")) {
      expect(trail.push(await state())).toBeLessThan(8);
      await move(page, "Next line");
    }
    expect((await state())[1]).toBe(depth - 1);
    for (const earlier of trail.toReversed()) {
      await move(page, "Previous line");
      expect(await state()).toEqual(earlier);
    }
  });

  it("leads from a function, a variable and a fault to their lines, shows source as text, and follows a rebuild", async () => {
    const { page, dir } = await openProject(PAINTER, "--watch");
    await page.locator(".hottest button").first().click();
    expect(await visitedLine(page)).toMatch(/function (paint|tick)/);
    await page.getByText("<img src=x>").waitFor();
    expect(await page.locator("img").count()).toBe(0);
    const loop = page.locator(".listing > div", { hasText: "store<u16>" });
    await eventually(() => loop.locator(".cycles").textContent()).toMatch(/^\d,\d{3}$/);
    await act(page, "frames", "frames");
    expect(await visitedLine(page)).toBe("let frames = 0;");

    await click(page, `Breakpoint at line ${lineOf(PAINTER, "pen.colour = 1")}`);
    writeFileSync(join(dir, "main.ts"), `// Moved down.\n${PAINTER}`);
    await page.getByText("// Moved down.").waitFor();
    const marked = page.locator(".listing > div:has([aria-pressed=true]) code");
    expect(await marked.textContent()).toContain("pen.colour = 1");

    await page.keyboard.press("Digit4");
    await page.locator(".alert button.place").first().click();
    expect(await visitedLine(page)).toContain("600 /");
  });
});
