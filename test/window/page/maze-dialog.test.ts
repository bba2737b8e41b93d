// A maze file that is refused or doubtful opens a dialog, which needs neither a terminal nor a pointer.
import { readFileSync } from "node:fs";
import { encode as encodeJpeg } from "jpeg-js";
import { expect, it } from "vitest";
import { decodePng } from "../../../host/files/png.js";
import { encodeCard } from "../../../host/games/maze/card-format.js";
import { parseRecording } from "../../../host/machine/recording.js";
import { mazeOf } from "../../maze/mazes.js";
import { describeInBrowser } from "../../support/browser.js";
import { eventually, startHost } from "../host.js";
import { click, drop, openTab, saved } from "./tab.js";

const file = (name) => readFileSync(new URL(`../../games/maze/files/${name}`, import.meta.url));

describeInBrowser("a maze file in the window", (browser) => {
  it("is explained by keyboard or by touch, and a picture opens as a maze or says why not", async () => {
    const page = await openTab(browser(), (await startHost(["run", "maze"])).url);
    const dialog = page.getByRole("dialog");
    const run = async () => parseRecording((await saved(page, "Recording")).toString());
    const press = async (keys) => {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
    };

    // Esc cancels, and no key of the dialog's reaches the phone.
    await drop(page, "at-walls.txt", file("at-walls.txt"));
    await dialog.getByText("their meanings are guesses").waitFor();
    await press("ArrowRight Digit5 Escape");
    await eventually(() => dialog.count()).toBe(0);
    expect((await run()).script.events).toEqual([]);

    // The symbols are @ S . E in that order. S becomes the exit and E the start; then come the ends and the moves.
    await drop(page, "at-walls.txt", file("at-walls.txt"));
    await dialog.waitFor();
    await press("Tab ArrowRight Tab Tab ArrowRight Tab Tab Tab Tab Tab ArrowRight Enter");
    await page.getByText("Opened at-walls.txt in Maze").waitFor();
    const swapped = mazeOf("#######/#E..#.#/#.#.#.#/#.#..S#/#######");
    expect([...(await run()).options.card]).toEqual([...encodeCard(swapped, "4")]);

    await drop(page, "smoothed.jpg", encodeJpeg(decodePng(file("smoothed.png")), 70).data);
    await page.getByText("Opened smoothed.jpg in Maze").waitFor();
    const data = Uint8Array.from({ length: 40_000 }, (_, i) => ((i >> 2) % 100) + i / 400);
    await drop(page, "sky.jpg", encodeJpeg({ width: 100, height: 100, data }).data);
    await page.getByText("Opened sky.jpg in Puzzle").waitFor();
    await page.getByText(/^Maze cannot open sky\.jpg: .*neither dark/).waitFor();

    await page.setViewportSize({ width: 390, height: 844 });
    await drop(page, "two-gaps.txt", file("two-gaps-one-start.txt"));
    await dialog.getByText("the outer wall has two gaps").waitFor();
    expect(await dialog.locator(":focus").isChecked()).toBe(true);
    expect(
      await dialog.evaluate((box) => [
        box.scrollWidth - box.clientWidth,
        box.scrollHeight - box.clientHeight,
      ]),
    ).toEqual([0, 0]);
    await dialog.getByLabel("Exit column").fill("1");
    await dialog.getByText("The start and the exit are the same cell").waitFor();
    expect(await dialog.getByRole("button", { name: "Open" }).isDisabled()).toBe(true);
    await dialog.getByRole("img").click({ position: { x: 45, y: 105 } });
    expect(await dialog.getByLabel("Start row").inputValue()).toBe("3");
    await click(page, "Open");
    await page.getByText("Opened two-gaps.txt in Maze").waitFor();
  });
});
