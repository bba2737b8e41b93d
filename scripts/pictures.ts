// Makes the manual's pictures with the built command, and Chromium for those that show pages.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { packagePath } from "../host/files/package.js";
import { writeWhole } from "../host/files/write.js";
import { BUNDLED_ROMS } from "../host/loader/find-rom.js";
import { launchChromium } from "./chromium.js";
import { stopInSearch } from "./debugger-picture.js";

const HANDSET = packagePath("dist", "handset.js");
/** A moment of the maze's demo that shows a search. */
const WINDOW_FRAME = 330;

const picturePath = (name: string) => join("docs", "pictures", name);
const demo = (game: string) => [game, "--script", join("roms", game, "demo.keys"), "--seed", "0"];

function handset(...args: string[]): void {
  execFileSync(process.execPath, [HANDSET, ...args], { stdio: "inherit" });
}

function save(name: string, png: Uint8Array): void {
  writeWhole(picturePath(name), png);
  console.log(`wrote ${picturePath(name)}`);
}

/** Serves `handset run` with these arguments, and saves the page as `pose` leaves it. */
async function photographWindow(
  page: Page,
  { name, args, dataDir }: { name: string; args: string[]; dataDir: string },
  pose: (page: Page) => Promise<void>,
): Promise<void> {
  const host = spawn(process.execPath, [HANDSET, "run", ...args, "--no-open", "--port", "0"], {
    env: { ...process.env, HANDSET_DATA_DIR: dataDir },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(host, "close");
  try {
    const [url] = await Promise.race([once(host.stdout, "data"), closed]);
    if (host.exitCode !== null) throw new Error("handset run ended before it served the window");
    await page.goto(String(url).trim());
    await pose(page);
    await page.waitForTimeout(500);
    save(name, await page.screenshot());
  } finally {
    host.kill();
    await closed;
  }
}

async function rewindToSearch(page: Page): Promise<void> {
  const untilFrames = async (wanted: (frames: number) => boolean) => {
    const counter = page.getByLabel("Frames run");
    for (let tries = 0; !wanted(Number((await counter.textContent())?.replaceAll(",", ""))); tries++) {
      if (tries === 600) throw new Error(`the window did not reach frame ${WINDOW_FRAME}`);
      await page.waitForTimeout(100);
    }
  };
  // Rewinding gives the same frame however fast this computer is.
  await untilFrames((frames) => frames > WINDOW_FRAME);
  await page.getByRole("slider", { name: "Rewind" }).fill(String(WINDOW_FRAME));
  await untilFrames((frames) => frames === WINDOW_FRAME);
  await page.getByRole("slider", { name: "Rewind" }).blur();
}

async function photographReport(browser: Browser, scratch: string): Promise<void> {
  const report = join(scratch, "report.html");
  const command = [HANDSET, "bench", "maze", "--scenario", "dig-largest", "--report", report];
  execFileSync(process.execPath, command, { stdio: ["ignore", "ignore", "inherit"] });
  const page = await browser.newPage({ viewport: { width: 1170, height: 900 } });
  await page.goto(pathToFileURL(report).href);
  await page.locator(".frames canvas").waitFor();
  await page.locator(".flame").getByText("The whole run", { exact: true }).waitFor();
  const lastRow = await page.locator(".functions tbody tr").nth(4).boundingBox();
  const clip = lastRow
    ? { x: 0, y: 0, width: 1170, height: Math.round(lastRow.y + lastRow.height) }
    : undefined;
  save("report.png", await page.screenshot({ fullPage: true, clip }));
}

/** Follows the guide to one's own solver, and keeps the top of its report. */
async function photographComparison(browser: Browser, scratch: string): Promise<void> {
  const [project, report] = [join(scratch, "my-solver"), join(scratch, "race.html")];
  execFileSync(process.execPath, [HANDSET, "new", project, "--template", "maze-solver"]);
  const flags = ["--rom", project, "--sizes", "11,31,63,101,127,255", "--report", report];
  // The starter does not fit the largest mazes, so this ends with status 1.
  spawnSync(process.execPath, [HANDSET, "maze", "compare", ...flags], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  const page = await browser.newPage({ viewport: { width: 1170, height: 900 } });
  await page.goto(pathToFileURL(report).href);
  const charts = await page.locator(".charts").boundingBox();
  const clip = charts
    ? { x: 0, y: 0, width: 1170, height: Math.round(charts.y + charts.height) + 13 }
    : undefined;
  save("compare.png", await page.screenshot({ fullPage: true, clip }));
}

process.chdir(packagePath());
for (const game of BUNDLED_ROMS) {
  handset("shot", ...demo(game), "--skin", "--scale", "2", "-o", picturePath(`${game}.gif`));
}
const snake = [join("examples", "snake"), "--scenario", "play"];
handset("shot", ...snake, "--skin", "--scale", "2", "-o", picturePath("snake.gif"));
// Every pixel of a scrolling screen changes in each frame, so this one is kept small.
const platformer = [join("examples", "platformer"), "--scenario", "play", "--frames", "240", "--every", "2"];
handset("shot", ...platformer, "--scale", "2", "-o", picturePath("platformer.gif"));
const browser = await launchChromium();
const scratch = mkdtempSync(join(tmpdir(), "handset-pictures-"));
try {
  const open = (width: number, height: number) => browser.newPage({ viewport: { width, height } });
  const playing = { name: "window.png", args: demo("maze"), dataDir: scratch };
  await photographWindow(await open(1440, 960), playing, rewindToSearch);
  const debugging = { name: "debugger.png", args: ["maze", "--seed", "1"], dataDir: join(scratch, "fresh") };
  await photographWindow(await open(1366, 768), debugging, stopInSearch);
  await photographReport(browser, scratch);
  await photographComparison(browser, scratch);
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
}
