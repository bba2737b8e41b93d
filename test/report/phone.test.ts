import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { gccVersion } from "../../host/arm/compile/gcc.js";
import { MAIN, project } from "../bench/project.js";
import { describeInBrowser } from "../support/browser.js";
import { handset } from "../support/cli.js";
import { tempDir } from "../support/temp.js";

describeInBrowser("the report on a phone", (browser) => {
  const arm = gccVersion() ? ["--arm"] : [];
  let page = null;

  beforeAll(async () => {
    const cwd = project({ main: MAIN.replaceAll("churn", "churnTheSumUntilTheFrameIsSlow") });
    const env = { HANDSET_CACHE_DIR: tempDir() };
    const bench = (...flags) => handset(["bench", ".", "--frames", "200", "--json", ...flags], { cwd, env });
    const [saved] = bench("--functions").json;
    saved.cycles.total += 900_000_000;
    saved.functions[0].self += 900_000_000;
    writeFileSync(join(cwd, "b.json"), JSON.stringify(saved));
    bench("--baseline", "b.json", "--report", "r.html", ...arm);
    page = await browser().newPage({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
    await page.goto(pathToFileURL(join(cwd, "r.html")).href);
    await page.waitForSelector(".listing table");
  });

  test("has every ARM and baseline figure in view, and none over another", async () => {
    const hidden = await page.$$eval(".changes .number:not(.extra)", (cells) =>
      cells.map(
        (cell) =>
          cell.scrollWidth > cell.clientWidth ||
          cell.getBoundingClientRect().right > cell.closest(".table").getBoundingClientRect().right + 1,
      ),
    );
    expect(new Set(hidden)).toEqual(new Set([false]));
    expect(await page.locator(".changes").count()).toBe(1 + arm.length);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  test("keeps the line numbers in view while the source scrolls sideways", async () => {
    const view = page.locator(".listing .scroll:visible");
    expect(
      await view.evaluate((element) => Object.assign(element, { scrollLeft: 9999 }).scrollLeft),
    ).toBeGreaterThan(200);
    const [number, frame] = [
      await view.locator("[aria-current] .line-number").boundingBox(),
      await view.boundingBox(),
    ];
    expect(Math.abs(number.x - frame.x)).toBeLessThan(2);
  });

  test("zooms by touch, keeps the zoom when the scale is changed, and zooms out again", async () => {
    const plot = page.locator(".u-over");
    const touch = await page.context().newCDPSession(page);
    const pointAt = async (share) => {
      await plot.scrollIntoViewIfNeeded();
      const { x, y, width } = await plot.boundingBox();
      return { x: x + share * width, y: y + 100 };
    };
    // The figure is read at the tap, since this browser also has a mouse, whose leaving soon clears it.
    await plot.evaluate((over) =>
      over.addEventListener("click", () => {
        over.dataset.tapped = document.querySelector(".u-value").textContent;
      }),
    );
    const frameAt = async (share) => {
      const { x, y } = await pointAt(share);
      await page.touchscreen.tap(x, y);
      return Number(await plot.getAttribute("data-tapped"));
    };
    const expectFrameAt = (share, frame) =>
      expect
        .poll(async () => Math.abs((await frameAt(share)) - frame), { interval: 600, timeout: 30_000 })
        .toBeLessThan(3);

    for (const [type, share] of [
      ["touchStart", 0.5],
      ["touchMove", 0.6],
      ["touchMove", 0.75],
    ])
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [await pointAt(share)] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expectFrameAt(0.1, 105);
    await page.getByLabel("Scale to the frames").tap();
    await expectFrameAt(0.9, 145);
    await page.getByRole("button", { name: "Zoom out" }).tap();
    await expectFrameAt(0.1, 20);
    expect(await page.getByRole("button", { name: "Zoom out" }).count()).toBe(0);
  });
});
