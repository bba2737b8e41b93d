import { readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, expect, test } from "vitest";
import { MAIN, project } from "../bench/project.js";
import { describeInBrowser } from "../support/browser.js";
import { handset } from "../support/cli.js";

const cwd = project();
const file = join(cwd, "r.html");
const bench = (args) => handset(["bench", ...args.split(" "), "--json", "--report", file], { cwd }).json[0];
const count = (text) => Number(text.replaceAll(",", ""));

test("a file is in the page once however many scenarios run it, and no path of this computer is", () => {
  const manifest = JSON.parse(readFileSync(join(cwd, "handset.json"), "utf8"));
  manifest.scenarios = ["a", "b", "c"].map((name) => ({ name, frames: 6 }));
  writeFileSync(join(cwd, "handset.json"), JSON.stringify(manifest));
  bench(". --max-ram 1 --max-frame-cycles 1");
  const page = readFileSync(file, "utf8");
  expect([page.split("function churn(turns").length - 1, page.includes(basename(cwd))]).toEqual([1, false]);
});

describeInBrowser("the report's source and names", (browser) => {
  let page = null;
  const trouble = [];

  async function open(width = 1280) {
    page = await browser().newPage({ viewport: { width, height: 800 } });
    page.on("pageerror", (error) => trouble.push(error.message));
    await page.goto(pathToFileURL(file).href);
    await page.waitForSelector(".listing table");
  }

  afterEach(async () => {
    await page?.close();
    expect(trouble.splice(0)).toEqual([]);
  });

  const texts = (selector) => page.locator(`${selector}:visible`).allTextContents();
  const shownFile = () => page.locator(".listing select:visible option:checked").textContent();

  test("opens on the hottest line of the frame that broke the budget, with the source as text", async () => {
    const { lines } = bench(". --frames 6 --max-frame-cycles 1000 --lines --frame worst");
    await open();
    const [cycles, , , number, text] = await texts(".listing [aria-current=true] td");
    expect([count(cycles), number, text]).toEqual([lines[0].cycles, "9", MAIN.split("\n")[8]]);
    expect((await page.locator(".listing:visible .text").allTextContents()).join("\n")).toBe(MAIN.trimEnd());
    const inMain = lines.filter(({ source }) => source?.includes("main.ts")).map((line) => line.cycles);
    const sum = (values) => values.reduce((a, b) => a + b);
    expect(sum((await texts(".listing .heat")).map(count))).toBe(sum(inMain));
    expect(await page.title()).toBe("demo: benchmark report");
  });

  test("is reached from the table of functions and from the flame graph", async () => {
    bench(". --frames 6");
    await open();
    await page.locator(".functions button:visible", { hasText: "churn" }).click();
    expect(await shownFile()).toMatch(/^src\/main.ts/);
    await page.locator(".flame g[name=fillRect] rect:visible").click();
    await expect.poll(shownFile).toMatch(/^handset-sim\/assembly\/sdk\//);
  });

  test("names blocks and assets, gives the bound and the waits, and fits a phone", async () => {
    const { memory } = bench(". --frames 6");
    await open(390);
    expect(await texts(".map code")).toEqual(["trail"]);
    expect(await texts(".items td:first-child code")).toEqual(
      expect.arrayContaining(["trail", "shots", "TABLE"]),
    );
    expect(await texts(".split span")).toContain("TABLE");
    expect((await texts(".remark")).join()).toMatch(
      new RegExp(`waits for memory,At most ${memory.stackBound} `),
    );
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  test.each([
    [
      "was modified after the ROM was built",
      (path) => {
        writeFileSync(path, `// A new first line.\n${MAIN}`);
        utimesSync(path, new Date(), new Date(Date.now() + 5000));
      },
    ],
    ["was not found", rmSync],
  ])("says that a file %s, and lists its lines without text", async (problem, change) => {
    bench(". --frames 0");
    change(join(cwd, "src/main.ts"));
    bench("demo.wasm --frames 6 --frame 3");
    writeFileSync(join(cwd, "src/main.ts"), MAIN);
    await open();
    expect((await texts(".listing .warn"))[0]).toContain(problem);
    expect((await texts(".listing [aria-current=true] td"))[3]).toBe("9");
    expect(readFileSync(file, "utf8")).not.toContain("function churn(turns");
  });
});
