import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GifReader } from "omggif";
import { expect, it } from "vitest";
import { scalePicture } from "../../../host/capture/pixels.js";
import { decodePng, encodePng } from "../../../host/files/png.js";
import { loadRom } from "../../../host/rom/rom.js";
import { describeInBrowser } from "../../support/browser.js";
import { tempDir } from "../../support/temp.js";
import { romBytes } from "../../support/wat.js";
import { eventually, startHost } from "../host.js";
import { probeRom } from "../probe.js";
import { replayed } from "../session/rig.js";
import { click, drop, figure, lcdOf, openTab, pressesShown, rewindTo, saved } from "./tab.js";

const NOISE = `(func (export "boot") (local $at i32)
  (loop $next
    (i32.store16 (local.get $at) (i32.shr_u (i32.mul (local.get $at) (i32.const 0x9e3779b1)) (i32.const 16)))
    (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 2))) (i32.const 0x11e00)))))`;

describeInBrowser("the page", (browser) => {
  it.each([
    [1920, 960, 1, 2],
    [1365, 651, 1, 2],
    [1280, 600, 1, 2],
    [800, 600, 1, 1],
    [844, 350, 3, 4],
    [1531, 781, 1.25, 2],
    [1440, 790, 2, 3],
    [412, 780, 2.625, 4],
    [1700, 860, 1.1, 2],
    [375, 650, 2, 3],
    [390, 664, 3, 4],
  ])(
    "in %ix%i at density %f, gives each LCD pixel exactly %i device pixels a side",
    async (width, height, density, scale) => {
      const host = await startHost(undefined, { dir: tempDir({ "probe.wasm": romBytes(NOISE) }) });
      const page = await openTab(browser(), host.url, {
        viewport: { width, height },
        deviceScaleFactor: density,
      });
      const lcd = { width: 176, height: 208, data: new Uint8Array(Buffer.from(await lcdOf(page), "base64")) };
      const wanted = scalePicture(lcd, scale);
      const screen = decodePng(await page.screenshot());
      const row = (picture, at) => Buffer.from(picture.data.subarray(at, at + 4 * wanted.width));
      const corner = Buffer.from(screen.data).indexOf(row(wanted, 0));
      const rows = Array.from({ length: wanted.height }, (_, y) => y);
      const wrong = rows.filter(
        (y) => !row(screen, corner + 4 * y * screen.width).equals(row(wanted, 4 * y * wanted.width)),
      );
      expect(wrong.length).toBe(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width + 1);
    },
  );

  it("sounds tones unless muted, and shakes", async () => {
    const before = () => {
      window.tones = [];
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (when) {
        window.tones.push(this.frequency.value);
        start.call(this, when);
      };
    };
    const page = await openTab(browser(), (await startHost()).url, { before });
    await click(page, "Mute");
    await page.keyboard.press("Digit3");
    await page.locator(".phone.shaking").waitFor();
    expect(await page.evaluate(() => window.tones)).toEqual([]);
    await page.keyboard.press("KeyM");
    await page.keyboard.press("Digit3");
    await eventually(() => page.evaluate(() => window.tones)).toEqual([440]);
  });

  it("shows the meters, and a fault with a way back", async () => {
    const page = await openTab(browser(), (await startHost()).url);
    await page.keyboard.press("Digit1");
    await eventually(() => page.locator(".dump").textContent()).toMatch(/^11E000100/);
    expect(await page.getByRole("meter", { name: "RAM" }).getAttribute("aria-valuenow")).toBe("20");
    expect(await page.locator(".hottest code").first().textContent()).toBe("tick");

    await page.keyboard.press("Digit4");
    await eventually(() => page.getByRole("alert").textContent()).toMatch(/divide-by-zero.*crash key/);
    const frames = await figure(page, "Frames run");
    await click(page, "Step back to before the fault");
    await eventually(() => figure(page, "Frames run")).toBe(frames - 1);
    expect([await page.getByRole("alert").count(), await pressesShown(page)]).toEqual([0, 1]);

    await click(page, "Workbench");
    await page.reload();
    await page.getByText("Rewound", { exact: true }).waitFor();
    expect(await page.getByRole("complementary", { name: "Workbench" }).count()).toBe(0);
  });

  it("saves a screenshot, a GIF and a recording of the frame rewound to", async () => {
    const page = await openTab(browser(), (await startHost()).url);
    await rewindTo(page, 10);
    expect(Buffer.from(decodePng(await saved(page, "Screenshot")).data).toString("base64")).toBe(
      await lcdOf(page),
    );
    expect(new GifReader(await saved(page, "GIF")).numFrames()).toBe(10);
    const { cycles } = replayed(loadRom(probeRom()), String(await saved(page, "Recording")));
    expect(cycles).toBe(await figure(page, "Since reset"));
  });

  it("switches ROMs, and opens a dropped maze, board, picture or ROM", async () => {
    const page = await openTab(browser(), (await startHost(["run"])).url);
    const running = () => page.locator(".switcher [aria-current=true]").getAttribute("value");
    await page.locator(".switcher [value=puzzle]").click();
    await eventually(running).toBe("puzzle");
    const photo = {
      width: 300,
      height: 300,
      data: Uint8Array.from({ length: 360_000 }, (_, i) => (i % 4 === 3 ? 255 : i >> 4)),
    };
    for (const [name, content, rom] of [
      ["maze.txt", "S.#\r\n#.G\r\n", "maze"],
      ["board.txt", "1 2 3\n4 5 6\n7 0 8\n", "puzzle"],
      ["maze.csv", "1,1,1,1\n1,0,0,1\n1,1,1,1\n", "maze"],
      ["photo.png", encodePng(photo), "puzzle"],
      ["probe.wasm", probeRom({ pages: 4 }), "(dropped)"],
    ]) {
      await drop(page, name, content);
      await page.getByText(`Opened ${name}`).waitFor();
      await eventually(running).toBe(rom);
    }
    await drop(page, "<b>.jar", "PK\x03\x04");
    await page.getByText(/^<b>\.jar: .*not a Java VM/).waitFor();
  });

  it("keeps a ROM's text as text, and says when the watched ROM or the host is gone", async () => {
    const markup = "<img src=x><b>";
    const body = `(data (i32.const 0x11e00) "${markup}\\1b")
      (func (export "boot") (call $log (i32.const 0x11e00) (i32.const 15)) (call $panic (i32.const 0x11e00) (i32.const 15)))`;
    const dir = tempDir({ "probe.wasm": romBytes(body, { handset: JSON.stringify({ title: markup }) }) });
    const host = await startHost(["run", "probe.wasm", "--watch"], { dir });
    const page = await openTab(browser(), host.url);
    await eventually(() => page.getByRole("log").textContent()).toBe(`${markup}\\x1b`);
    expect([await page.getByText(markup).count(), await page.locator("img").count()]).toEqual([3, 0]);

    rmSync(join(dir, "probe.wasm"));
    await page.getByText("no such file").waitFor();
    writeFileSync(join(dir, "probe.wasm"), probeRom());
    await eventually(() => page.getByRole("alert").count()).toBe(0);
    await host.stop();
    await page.getByText("The host has stopped").waitFor();
  });
});
