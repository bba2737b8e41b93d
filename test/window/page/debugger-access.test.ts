// The debugger without a mouse, on a small screen, and across restarts.
import { expect, it } from "vitest";
import { buildProject } from "../../../host/toolchain/build.js";
import { describeInBrowser } from "../../support/browser.js";
import { eventually, startHost } from "../host.js";
import { lineOf, PAINTER, projectOf } from "../projects.js";
import { act, LAPTOP, move, openDebugger, stopLine } from "./debugger-tab.js";
import { click, openTab, rewindTo } from "./tab.js";

const SOURCE = `${PAINTER}// ${"A very long line. ".repeat(20)}\n`;
const BREAKPOINT = `Breakpoint at line ${lineOf(SOURCE, "paint(0)")}`;

const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

async function tabTo(page, name, key = "Tab") {
  let presses = 0;
  for (; !name.test(await focused(page)); presses++) {
    expect(presses).toBeLessThan(60);
    await page.keyboard.press(key);
  }
  return presses;
}

/** The lowest ratio of contrast, by WCAG's formula, between any text in the source and what lies behind it. */
function lowestContrast(listing) {
  const luminance = (colour) =>
    colour
      .match(/\d+/g)
      .slice(0, 3)
      .map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4)
      .reduce((sum, level, channel) => sum + level * [0.2126, 0.7152, 0.0722][channel], 0.05);
  const ratios = [...listing.querySelectorAll("span.number, code span")].map(
    (text) =>
      luminance(getComputedStyle(text).color) /
      luminance(getComputedStyle(text.closest("li")).backgroundColor),
  );
  return Math.min(...ratios);
}

describeInBrowser("the debugger", (browser) => {
  const dir = projectOf(SOURCE);
  async function open(options) {
    await buildProject(dir);
    const host = await startHost(["run", "."], { dir });
    return { host, page: await openTab(browser(), host.url, options) };
  }

  it("works by keyboard alone", async () => {
    const { page } = await open(LAPTOP);
    const { keyboard } = page;
    await tabTo(page, /^Debugger$/);
    await keyboard.press("Enter");
    await page.locator(".listing .token-keyword").first().waitFor();
    expect(await page.locator(".listing").evaluate(lowestContrast)).toBeGreaterThan(4.5);
    await tabTo(page, /^Wrap long lines$/);
    await keyboard.press("Enter");
    await tabTo(page, /^Breakpoint at line/);
    await tabTo(page, new RegExp(`^${BREAKPOINT}$`), "ArrowDown");
    await keyboard.press("Enter");
    expect(await stopLine(page)).toContain("paint(0)");
    await keyboard.press("ArrowRight");
    await eventually(() => page.locator(".listing").evaluate((list) => list.scrollLeft)).toBeGreaterThan(0);
    expect(await tabTo(page, /^Condition$/)).toBe(2);
    expect(await tabTo(page, /^Next line$/, "Shift+Tab")).toBe(6);

    for (const [key, line] of [
      ["n", /counts\[100]/],
      ["Shift+N", /paint\(0\)/],
      ["i", /function paint|WIDTH/],
      ["c", /paint\(0\)/],
    ]) {
      await keyboard.press(key);
      await eventually(() => stopLine(page)).toMatch(line);
    }

    await tabTo(page, /^Who drew this/);
    await keyboard.press("Enter");
    await page.getByRole("img", { name: "Pixel 88, 104" }).last().waitFor();
    await keyboard.press("Escape");
    await page.getByRole("button", { name: "Who drew this?", pressed: false }).waitFor();
    await keyboard.press("Enter");
    for (const key of [...Array(13).fill("Shift+ArrowUp"), "ArrowDown", "ArrowLeft", "Enter"])
      await keyboard.press(key);
    await page.getByText("After a write to pixel (87, 1)").waitFor();
    expect(await page.getByText("Waiting key").count()).toBe(0);
  });

  it("keeps its buttons and the present line in view together on a phone, large enough for a finger", async () => {
    const { page } = await open({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
    await click(page, "Workbench");
    await openDebugger(page);
    await click(page, BREAKPOINT);
    expect(await stopLine(page)).toContain("paint(0)");
    await move(page, "Next line");
    const panel = await page.locator(".side").boundingBox();
    const boxOf = (name) => page.getByRole("button", { name, exact: true }).boundingBox();
    const [button, number] = [await boxOf("Next line"), await boxOf(BREAKPOINT)];
    for (const { y, height } of [button, await page.locator("[aria-current=step]").boundingBox()]) {
      expect(y).toBeGreaterThanOrEqual(panel.y);
      expect(y + height).toBeLessThanOrEqual(844);
    }
    expect(Math.min(button.width, button.height)).toBeGreaterThanOrEqual(44);
    expect(Math.min(number.width, number.height)).toBeGreaterThanOrEqual(32);
    expect(await page.locator(".listing").evaluate((list) => list.scrollWidth - list.clientWidth)).toBe(0);
    expect((await page.getByLabel("Condition").boundingBox()).y).toBeLessThan(844);
    expect(await page.getByRole("log").count()).toBe(0);
  });

  it("keeps a waiting key across a move, and breakpoints, pins and its tab across a restart", async () => {
    const { page, host } = await open(LAPTOP);
    await rewindTo(page, 5);
    await click(page, "Go to the latest frame");
    await openDebugger(page);
    await act(page, "frames", "Pin");
    await click(page, BREAKPOINT);
    await page.getByLabel("Condition").fill("frames > 1");
    await page.keyboard.press("Enter");
    await click(page, "Continue");
    expect(await stopLine(page)).toContain("paint(0)");
    await page.keyboard.press("Digit7");
    await page.getByText("The next frame gets the press.").waitFor();
    await move(page, "Continue backwards");
    await page.getByText("Waiting key: 7. A step or playing on deletes the frame ahead.").waitFor();

    await host.stop();
    await page.getByText("The host has stopped").waitFor();
    await startHost(["run", "."], { dir, flags: ["--no-open", "--port", new URL(host.url).port] });
    await page.getByText("The host has stopped").waitFor({ state: "detached" });
    await page.reload();
    await page.getByText("At a breakpoint").waitFor();
    expect(await page.getByLabel("Condition").inputValue()).toBe("frames > 1");
    expect(await page.getByRole("list", { name: "Pinned" }).textContent()).toContain("frames");
  });
});
