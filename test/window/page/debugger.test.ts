import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { memoryMap } from "../../../host/debug/memory-map.js";
import { packagePath } from "../../../host/files/package.js";
import { findRom } from "../../../host/loader/find-rom.js";
import { buildProject } from "../../../host/toolchain/build.js";
import { describeInBrowser } from "../../support/browser.js";
import { eventually, startHost } from "../host.js";
import { CORRUPT, lineOf, PAINTER, projectOf } from "../projects.js";
import {
  act,
  LAPTOP,
  move,
  openDebugger,
  shownValue,
  stopLine,
  variable,
  visitedLine,
} from "./debugger-tab.js";
import { click, lcdOf, openTab, rewindTo } from "./tab.js";

describeInBrowser("the debugger", (browser) => {
  async function openProject(source, ...flags) {
    const dir = projectOf(source);
    // This process has the compiler loaded already, and the host then finds the ROM built.
    await buildProject(dir);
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
    const enter = async (text) => {
      await page.getByLabel("Address in hex").fill(text);
      await page.keyboard.press("Enter");
    };
    await enter("hero.livez");
    await page.getByText('"hero.livez" is neither a variable nor an address in hex').waitFor();
    await enter("20000");
    await page.getByText("is past the end of memory, 1FFFF").waitFor();
    await enter("shots[1]");
    await page.locator('.dump .selected[title="shots[1]"]').waitFor();
    await enter(ram.find(({ name }) => name === "hero").address.toString(16));
    await page.locator('.dump .selected[title="hero.lives"]').click();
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
    await page.getByRole("img", { name: "Pixel 40, 1" }).last().waitFor();

    await page.getByRole("tab", { name: "Meters" }).click();
    await page.getByText("A GIF and a recording go to the end of that frame").waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Screenshot")]);
    expect(download.suggestedFilename()).toMatch(/^demo-9-cycle-\d+\.png$/);
  });

  it("leads to the maze's hottest line, and stops its search at a chosen cell", async () => {
    const path = "assembly/maze/search/dfs.ts";
    const source = readFileSync(packagePath(path), "utf8");
    const host = await startHost(["run", "maze", "--seed", "1"]);
    const page = await openTab(browser(), host.url, LAPTOP);
    await eventually(() => page.getByLabel("Memory waits").textContent()).toMatch(/^[1-9]\d%$/);
    for (const key of ["Enter", "Enter"]) await page.keyboard.press(key);
    await page.getByRole("button", { name: "handset.flash_read", exact: true }).click();
    await eventually(() => visitedLine(page)).toContain("flash_read(");
    await click(page, "Pause");
    const links = page.getByRole("region", { name: "Hottest lines" }).locator("code > button");
    const shownPlace = async () =>
      `${await page.getByLabel("Source file").inputValue()}:${await page.locator(".listing .visited").getAttribute("value")}`;
    // The ranking may move once more after the pause.
    await eventually(async () => {
      await links.nth(1).click();
      return (await shownPlace()).endsWith(await links.nth(1).textContent());
    }).toBe(true);

    await click(page, "Reset");
    await click(page, "Play");
    await page.getByLabel("Source file").selectOption(`handset-sim/${path}`);
    await page.getByText("export function runDfs").waitFor();
    await click(page, `Breakpoint at line ${lineOf(source, "cell = next")}`);
    const condition = page.getByLabel("Condition");
    await condition.fill("sell == 0x0305");
    await page.keyboard.press("Enter");
    await page.locator(".notice.warning", { hasText: "sell" }).waitFor();
    expect(await condition.getAttribute("aria-invalid")).toBe("true");
    await condition.fill("cell == 0x0305");
    for (const key of ["Enter", "ArrowDown", "ArrowDown", "Enter", "ArrowUp", "Enter"])
      await page.keyboard.press(key);
    expect(await stopLine(page)).toContain("cell = next");
    await click(page, "Remove all");
    const headings = await page.locator(".variables .heading").allTextContents();
    expect(headings).toEqual(["Locals of runDfs", "dfs.ts", "Other files"]);
    await page.locator('.listing [aria-current=step] [data-name="cell"]').hover();
    expect(await page.getByRole("tooltip").textContent()).toBe("cell = 773 i32, 0x305");

    const state = async () => [
      await stopLine(page),
      await shownValue(page, "cell"),
      await shownValue(page, "untried"),
    ];
    const trail = [];
    while (!(await stopLine(page)).includes("cell !== goal")) {
      expect(trail.push(await state())).toBeLessThan(8);
      await move(page, "Next line");
    }
    const [, cell, untried] = await state();
    expect(cell).toBe(String(0x0306));
    expect(untried).not.toBe(trail[0][2]);
    for (const earlier of trail.toReversed()) {
      await move(page, "Previous line");
      expect(await state()).toEqual(earlier);
    }
    await page.getByRole("list", { name: "Call stack" }).getByRole("button").nth(1).click();
    await page.getByText("Locals of runSearch").waitFor();
  });

  it("leads from a function, a variable and a fault to their lines, shows source as text, and follows a rebuild", async () => {
    const { page, dir } = await openProject(PAINTER, "--watch");
    await page.locator(".hottest button").first().click();
    expect(await visitedLine(page)).toMatch(/function (paint|tick)/);
    await page.getByText("<img src=x>").waitFor();
    expect(await page.locator("img").count()).toBe(0);
    const loop = page.locator(".listing > li", { hasText: "store<u16>" });
    await eventually(() => loop.locator(".cycles").textContent()).toMatch(/^\d,\d{3}$/);
    await act(page, "frames", "frames");
    expect(await visitedLine(page)).toBe("let frames = 0;");

    await click(page, `Breakpoint at line ${lineOf(PAINTER, "pen.colour = 1")}`);
    writeFileSync(join(dir, "main.ts"), `// Moved down.\n${PAINTER}`);
    await page.getByText("// Moved down.").waitFor();
    const marked = page.locator(".listing > li:has([aria-pressed=true]) code");
    expect(await marked.textContent()).toContain("pen.colour = 1");

    await page.keyboard.press("Digit4");
    await eventually(() => page.locator(".listing .visited.faulted code").textContent()).toContain("600 /");
    await act(page, "frames", "frames");
    await page.locator(".alert button.place").first().click();
    expect(await visitedLine(page)).toContain("600 /");
  });
});
