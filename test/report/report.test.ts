import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, expect, test } from "vitest";
import { runBench } from "../../host/bench/run.js";
import { judgeAll, judgeRun } from "../../host/bench/verdict.js";
import { decodePng } from "../../host/files/png.js";
import { findRom } from "../../host/loader/find-rom.js";
import { parseScript } from "../../host/machine/script.js";
import { renderReport } from "../../host/report/render.js";
import { describeInBrowser } from "../support/browser.js";
import { handset } from "../support/cli.js";
import { tempDir } from "../support/temp.js";
import { romBytes } from "../support/wat.js";

const HOSTILE = "</script><img/src=x/onerror=document.title='broken'><!--";

/** The colours of the bars, as a canvas holds them. */
const [BLUE, AMBER, RED] = [0xffed7d3b, 0xff2ea2f0, 0xff2a2fc9];

/** Frame 7 is slow and marks the screen; any key panics; RAM bytes 600 to 609 are written. */
const GAME = romBytes(`
  (global $frame (mut i32) (i32.const 0))
  (data (i32.const 0) "${HOSTILE}")
  (func $spin (export "spin") (param $n i32) (result i32)
    (loop (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1))))) (i32.const 42))
  (func $${HOSTILE} (drop (call $spin (i32.const 10))))
  (func $key (export "key") (param i32 i32) (call $panic (i32.const 0) (i32.const ${HOSTILE.length})))
  (func $tick (export "tick")
    (call $${HOSTILE})
    (memory.fill (i32.const ${0x11e00 + 600}) (i32.const 0) (i32.const 10))
    (i32.store16 (i32.const 1000) (i32.const 0))
    (if (i32.eq (global.get $frame) (i32.const 7))
      (then (i32.store16 (i32.const 1000) (i32.const 0xffff)) (drop (call $spin (i32.const 400000)))))
    (global.set $frame (i32.add (global.get $frame) (i32.const 1))))`);

function bench(args, cwd = tempDir({ "game.wasm": GAME })) {
  const { status, json } = handset(["bench", ...args.split(" "), "--json", "--report", "r.html"], { cwd });
  return { status, results: json, file: join(cwd, "r.html") };
}

const count = (text) => Number(text.replaceAll(",", ""));

test("the same run gives the same bytes", () => {
  const [one, other] = [1, 2].map(() => readFileSync(bench("game.wasm").file));
  expect(one.equals(other)).toBe(true);
});

test("a run of no cycles has a screen, and nothing to chart", () => {
  const body = readFileSync(bench("game.wasm --frames 0").file, "utf8").match(/<main>.*<\/main>/s)[0];
  expect(body).toContain("At the end");
  expect(body).not.toMatch(/class="(flame|frames)"|NaN|undefined/);
});

describeInBrowser("the report", (browser) => {
  let page = null;
  const trouble = [];

  async function open({ file }, viewport = { width: 1280, height: 720 }) {
    page = await browser().newPage({ viewport });
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => trouble.push(message.text()));
    const url = pathToFileURL(file).href;
    page.on("request", (request) => request.url().startsWith(url) || trouble.push(request.url()));
    await page.goto(url);
    await page.waitForSelector(".flame svg");
  }

  afterEach(async () => {
    await page?.close();
    expect(trouble.splice(0)).toEqual([]);
  });

  const texts = (selector) => page.locator(`${selector}:visible`).allTextContents();
  const picture = async (selector) =>
    decodePng(
      Buffer.from((await page.locator(selector).first().getAttribute("src")).split(",")[1], "base64"),
    );

  /** How many of the chart's pixels, in its first columns, have this colour. */
  const chartPixels = (colour, columns = 2000) =>
    page.locator(".frames canvas").evaluate(
      (canvas, [wanted, width]) => {
        // Chromium logs a complaint if one canvas is read twice.
        const copy = new OffscreenCanvas(width, canvas.height).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        const { data } = copy.getImageData(0, 0, width, canvas.height);
        return new Uint32Array(data.buffer).filter((pixel) => pixel === wanted).length;
      },
      [colour, columns],
    );

  test("names the broken budget, and shows the worst frame and the RAM touched", async () => {
    const run = bench("game.wasm --max-frame-cycles 1000000");
    await open(run);
    const { frameMax } = run.results[0].cycles;
    expect(await texts(".badge")).toEqual(["Over budget"]);
    expect((await texts(".findings"))[0].replaceAll(",", "")).toContain(
      `frameCycles is ${frameMax} which is ${frameMax - 1_000_000} over`,
    );
    expect((await texts("figcaption b"))[0]).toBe("Frame 7");
    expect((await picture(".screens img")).data[500 * 4]).toBe(255);
    const { data } = await picture(".ram img");
    const touched = [...data.keys()].filter((i) => i % 4 === 3 && data[i] === 255).map((i) => i >> 2);
    expect(touched).toEqual(Array.from({ length: 10 }, (_, i) => 600 + i));
  });

  test("opens on the frame that broke the budget, unless another was asked for", async () => {
    for (const [flags, title] of [
      ["--max-frame-cycles 1000000", "Frame 7"],
      ["--max-frame-cycles 1000000 --frame 2", "Frame 2"],
      ["--max-ram 1", "The whole run"],
    ]) {
      await page?.close();
      await open(bench(`game.wasm ${flags}`));
      expect(await page.locator("option:checked").textContent()).toContain(title);
      expect((await texts(".d3-flame-graph-label"))[0]).toBe(title);
    }
  });

  test("gives the excess as such, and says what each percentage is of", async () => {
    const run = bench("game.wasm --max-frame-cycles 1000000");
    await open(run);
    const excess = (run.results[0].cycles.frameMax - 1_000_000).toLocaleString("en");
    expect(await texts(".gauge.bad .excess")).toEqual([`Over by ${excess}`]);
    const plot = page.locator(".u-over");
    await plot.hover({ position: { x: ((await plot.boundingBox()).width * 7.5) / 25, y: 50 } });
    await expect.poll(async () => (await texts(".u-series")).at(-1)).toBe(`Over budget by${excess}`);
    const prose = (await texts(":is(.gauge, figcaption, .legend, .flame)")).join("\n");
    expect(new Set(prose.match(/%.{0,3}/g))).toEqual(new Set(["% of"]));
    expect(await texts(".functions th:nth-child(2n+4)")).toEqual(["Of frame", "Of frame"]);
  });

  test.each([
    ["--max-frame-cycles 9000000", "Passed", false],
    ["--max-frame-cycles 1000000", "Over budget", true],
  ])("with an overrun and %s is %s, and red only if it failed", async (flags, badge, failed) => {
    await open(bench(`game.wasm --clock 10 ${flags}`));
    await expect.poll(() => chartPixels(failed ? RED : AMBER), { timeout: 30_000 }).toBeGreaterThan(0);
    expect((await chartPixels(RED)) > 0).toBe(failed);
    expect([await texts(".badge"), (await texts(".bad")).length > 0]).toEqual([[badge], failed]);
  });

  test("on a phone, fits the width, and names a budget and a slot that are close without overlap", async () => {
    await open(bench("game.wasm --max-frame-cycles 4150000"), { width: 390, height: 844 });
    const [one, other] = await Promise.all(
      ["Budget: 4,150,000", "One 40 ms slot: 4,160,000"].map((text) => page.getByText(text).boundingBox()),
    );
    expect(one.x + one.width <= other.x || one.y + one.height <= other.y).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  test("a column with empty cells sorts them as 0", async () => {
    await open(bench("game.wasm --cost-model arm920t-2"));
    const shares = async () =>
      (await texts(".functions td:nth-child(5)")).map((text) => Number(text.replace(/[<%]/g, "")));
    const before = await shares();
    expect(before).toContain(0);
    await page.getByRole("button", { name: "Waiting" }).click();
    expect(await shares()).toEqual(before.toSorted((a, b) => b - a));
  });

  test("functions add up to the run or the chosen frame, and can be sorted and found", async () => {
    const run = bench("game.wasm");
    await open(run);
    const selfCycles = async () => (await texts(".functions td:nth-child(3)")).map(count);
    const sum = (values) => values.reduce((a, b) => a + b);
    expect(sum(await selfCycles())).toBe(run.results[0].cycles.total);
    await page.selectOption("select", { index: 1 });
    expect(sum(await selfCycles())).toBe(run.results[0].cycles.frameMax);
    await page.waitForSelector(".flame g[name='Frame 7']");

    const descending = await selfCycles();
    await page.getByRole("button", { name: "Self" }).click();
    expect(await selfCycles()).toEqual(descending.reverse());
    await page.fill("input[type=search]", "SPIN");
    expect(await texts(".functions code")).toEqual(["spin"]);
    await page.fill("input[type=search]", "(");
    expect(await texts(".functions code")).toEqual([]);
  });

  test("a fault is shown with its calls, and the ROM's text stays text", async () => {
    const cwd = tempDir({ "game.wasm": GAME, "play.keys": "wait:3 5" });
    await open(bench("game.wasm --script play.keys", cwd));
    expect(await texts(".badge")).toEqual(["Faulted"]);
    expect((await texts(".findings"))[0]).toContain(`panic fault in key, at frame 3: ${HOSTILE}`);
    expect(await texts(".functions code")).toContain(HOSTILE);
    await page.locator(".flame .d3-flame-graph-label", { hasText: HOSTILE }).waitFor();
    expect(await page.locator("img[src^=x]").count()).toBe(0);
    expect(await page.title()).toBe("game.wasm: benchmark report");
  });

  test("a call has its result, and no chart of frames", async () => {
    await open(bench("game.wasm --call spin --args 100"));
    expect((await texts(".gauge"))[0]).toMatch(/spin\(100\)\s+returned 42/);
    expect(await page.locator(".frames").count()).toBe(0);
  });

  test.each([100_000, 250_000])("one slow frame among %i shows in the chart", async (frames) => {
    await open(bench(`game.wasm --frames ${frames}`));
    await expect.poll(() => chartPixels(BLUE, 100), { timeout: 30_000 }).toBeGreaterThan(100);
  });

  test("the chart zooms to single frames, and the flame graph to one function", async () => {
    const run = bench("game.wasm --frames 1000");
    await open(run);
    const plot = page.locator(".u-over");
    await plot.scrollIntoViewIfNeeded();
    const { x, y, width } = await plot.boundingBox();
    await page.mouse.move(x + width * 0.004, y + 50);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.0112, y + 50, { steps: 4 });
    await page.mouse.up();
    await page.mouse.move(x + width * 0.5, y + 50);
    const legend = async () => (await texts(".u-value")).slice(0, 2).map(count);
    await expect.poll(legend).toEqual([7, run.results[0].cycles.frameMax]);

    const narrow = page.locator(".flame g[name*='script'] rect").first();
    await narrow.click();
    const widthOf = async (locator) => Math.round((await locator.boundingBox()).width / 10);
    await expect.poll(() => widthOf(narrow)).toBe(await widthOf(page.locator(".flame svg").first()));
  });

  test("growth since the baseline is listed", async () => {
    const cwd = tempDir({ "game.wasm": GAME });
    const [before] = bench("game.wasm", cwd).results;
    before.cycles.frameMax--;
    writeFileSync(join(cwd, "before.json"), JSON.stringify(before));
    await open(bench("game.wasm --baseline before.json", cwd));
    expect(await texts(".badge")).toEqual(["Worse than baseline"]);
    expect(await texts("td.bad code")).toEqual(["cycles.frameMax"]);
  });

  test("of several scenarios, the one that failed is shown first, and the others on request", async () => {
    const dir = tempDir({ "game.wasm": GAME });
    const found = await findRom(join(dir, "game.wasm"));
    const plan = {
      found,
      options: {},
      script: parseScript(""),
      call: null,
      probes: { calls: true, lines: true },
      frame: null,
    };
    const runs = Object.entries({ calm: 5, busy: 10 }).map(([scenario, frames]) =>
      runBench({ ...plan, scenario, frames, budgets: { frameCycles: 10_000 } }),
    );
    writeFileSync(join(dir, "r.html"), renderReport(judgeAll(runs.map((run) => judgeRun(run, null)))));
    await open({ file: join(dir, "r.html") });
    expect((await texts(".overview h2"))[0]).toContain("1 of 2 runs went over budget; 1 passed");
    expect(await texts(".run h2")).toEqual(["game.wasm: busy"]);
    await page.getByRole("link", { name: "calm" }).click();
    await page.waitForSelector("#run-1 .frames canvas");
    expect(await texts(".run .badge")).toEqual(["Passed"]);
  });
});
