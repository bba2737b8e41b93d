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
import { eventually, probeDir, startHost } from "../host.js";
import { probeRom } from "../probe.js";
import { replayed } from "../session/rig.js";
import { click, drop, figure, lcdOf, openTab, pressesShown, rewindTo, saved } from "./tab.js";

const NOISE = `(func (export "boot") (local $at i32)
  (loop $next
    (i32.store16 (local.get $at) (i32.shr_u (i32.mul (local.get $at) (i32.const 0x9e3779b1)) (i32.const 16)))
    (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 2))) (i32.const 0x11e00)))))`;

/** Each has a width, a height, a density, and the device pixels along the side of an LCD pixel. */
const SCREENS = [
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
];

describeInBrowser("the page", (browser) => {
  it("gives each LCD pixel a whole number of device pixels, on any screen", async () => {
    const host = await startHost(undefined, { dir: tempDir({ "probe.wasm": romBytes(NOISE) }) });
    for (const [width, height, density, scale] of SCREENS) {
      const where = `${width}x${height} at density ${density}`;
      const page = await openTab(browser(), host.url, {
        viewport: { width, height },
        deviceScaleFactor: density,
      });
      const lcd = { width: 176, height: 208, data: new Uint8Array(Buffer.from(await lcdOf(page), "base64")) };
      // A plain LCD would match at any scale.
      expect(new Set(new Uint32Array(lcd.data.buffer)).size).toBeGreaterThan(1000);
      const wanted = scalePicture(lcd, scale);
      const screen = decodePng(await page.screenshot());
      const row = (picture, at) => Buffer.from(picture.data.subarray(at, at + 4 * wanted.width));
      const corner = Buffer.from(screen.data).indexOf(row(wanted, 0));
      const rows = Array.from({ length: wanted.height }, (_, y) => y);
      const wrong = rows.filter(
        (y) => !row(screen, corner + 4 * y * screen.width).equals(row(wanted, 4 * y * wanted.width)),
      );
      expect(wrong.length, where).toBe(0);
      const lastTool = await page.getByRole("button", { name: "Workbench" }).boundingBox();
      expect(lastTool.x + lastTool.width, where).toBeLessThanOrEqual(width);
      await page.close();
    }
  });

  it("shows the meters, and a fault with a way back", async () => {
    const page = await openTab(browser(), (await startHost()).url);
    await page.keyboard.press("Digit1");
    await eventually(() => page.locator(".dump").textContent()).toMatch(/^11E000100/);
    expect(await page.getByRole("meter", { name: "RAM" }).getAttribute("aria-valuenow")).toBe("20");
    expect(await page.locator(".hottest code").first().textContent()).toBe("tick");

    await page.keyboard.press("Digit4");
    await eventually(() => page.getByRole("alert").textContent()).toMatch(/divide-by-zero.*crash key/);
    expect(await page.getByRole("button", { name: "Play", exact: true }).isDisabled()).toBe(true);
    const frames = await figure(page, "Frames run");
    await click(page, "Step back to before the fault");
    await eventually(() => figure(page, "Frames run")).toBe(frames - 1);
    expect([await page.getByRole("alert").count(), await pressesShown(page)]).toEqual([0, 1]);

    await click(page, "Workbench");
    await page.reload();
    await page.getByText("Rewound", { exact: true }).waitFor();
    expect(await page.getByRole("complementary", { name: "Workbench" }).count()).toBe(0);
  });

  it("tells apart functions of one name", async () => {
    const names = ["game/menu/draw", "game/field/draw", "game/a/hud/draw", "game/b/hud/draw"];
    const body = `${names.map((name) => `(func $${name} (i32.store (i32.const 0) (i32.const 1)))`).join("")}
      (func $tick (export "tick") ${names.map((name) => `(call $${name})`).join("")})`;
    const host = await startHost(undefined, { dir: tempDir({ "probe.wasm": romBytes(body) }) });
    const page = await openTab(browser(), host.url);
    const shown = async () => (await page.locator(".hottest code").allTextContents()).sort();
    await eventually(shown).toEqual(["a/hud/draw", "b/hud/draw", "field/draw", "menu/draw", "tick"]);
  });

  it("keeps the console's newest lines in sight, and each panel's state while it is hidden", async () => {
    const eachTick = "(call $log (i32.const 0x11e10) (i32.const 2))";
    const page = await openTab(browser(), (await startHost(undefined, { dir: probeDir({ eachTick }) })).url);
    const log = page.getByRole("log");
    await eventually(() => log.locator("div").count()).toBeGreaterThan(40);
    await click(page, "Pause");
    await page.getByText("Paused").waitFor();
    const frames = await figure(page, "Frames run");
    await eventually(() => log.locator("div").count()).toBe(frames + 1);
    const below = () => log.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight);
    expect(await below()).toBeLessThan(2);

    await page.getByLabel("Address in hex").fill("0x164");
    await page.keyboard.press("Enter");
    await eventually(() => page.locator(".dump").textContent()).toMatch(/^00160/);
    await click(page, "Clear console");
    for (const key of ["KeyB", "Period", "KeyB"]) await page.keyboard.press(key);
    await eventually(() => log.locator("div").allTextContents()).toEqual(["bo"]);
    expect(await page.getByLabel("Address in hex").inputValue()).toBe("00160");
  });

  it("disables its controls while the host is down, and shows the new host's state when it is back", async () => {
    const host = await startHost();
    const page = await openTab(browser(), host.url);
    const [speed, clock] = [page.getByLabel("Speed"), page.getByLabel("Clock in MHz")];
    await speed.selectOption("2");
    await clock.fill("52");
    await click(page, "Pause");
    await page.getByText("Paused").waitFor();
    expect([await speed.inputValue(), await clock.inputValue()]).toEqual(["2", "52"]);

    await host.stop();
    await page.getByText("The host has stopped").waitFor();
    const enabled = await page.locator(":is(button, select, input):enabled").all();
    expect(await Promise.all(enabled.map((control) => control.getAttribute("aria-label")))).toEqual([
      "Mute",
      "Close-up",
      "Key map",
      "Workbench",
    ]);
    await page.keyboard.down("Digit5");
    expect(await page.locator("[data-key].down").count()).toBe(0);

    await startHost(undefined, { dir: host.dir, flags: ["--no-open", "--port", new URL(host.url).port] });
    await page.getByRole("button", { name: "Pause", disabled: false }).waitFor();
    expect([await speed.inputValue(), await clock.inputValue()]).toEqual(["1", "104"]);
    await page.keyboard.press("Digit1");
    await eventually(() => page.locator(".dump").textContent()).toMatch(/^11E000100/);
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
    await page.getByText(/^<b>\.jar cannot be opened: .*not a Java VM/).waitFor();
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
