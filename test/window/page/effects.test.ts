import { expect, it } from "vitest";
import { describeInBrowser } from "../../support/browser.js";
import { tempDir } from "../../support/temp.js";
import { romBytes } from "../../support/wat.js";
import { eventually, startHost } from "../host.js";
import { click, openTab } from "./tab.js";

/** Longer than any test, so only the page can end it. */
const LONG_MS = 600_000;
const tone = (note, ms, volume) => `(call $tone (i32.const ${note}) (i32.const ${ms}) (i32.const ${volume}))`;
const vibrate = (ms) => `(call $vibrate (i32.const ${ms}))`;
const BY_DIGIT = {
  1: tone(69, LONG_MS, 100),
  2: tone(84, LONG_MS, 50),
  3: tone(57, 100, 100),
  4: tone(69, LONG_MS, 100) + vibrate(LONG_MS),
  5: vibrate(LONG_MS),
  6: vibrate(0),
  7: vibrate(100),
};
const ROM = romBytes(`(func (export "key") (param $code i32) (param $kind i32)
  (if (i32.ne (local.get $kind) (i32.const 1)) (then (return)))
  ${Object.entries(BY_DIGIT)
    .map(
      ([digit, calls]) =>
        `(if (i32.eq (local.get $code) (i32.const ${digit.charCodeAt(0)})) (then ${calls}))`,
    )
    .join("")})`);

/** Runs in the page. Puts an analyser in front of the audio output, so that all which reaches it is measured. */
function tapOutput() {
  const { get } = Object.getOwnPropertyDescriptor(BaseAudioContext.prototype, "destination");
  let tap = null;
  Object.defineProperty(BaseAudioContext.prototype, "destination", {
    get() {
      tap ??= new AnalyserNode(this, { fftSize: 8192 });
      tap.connect(get.call(this));
      return tap;
    },
  });
  /** The pitch and level of the next quarter of a second. */
  window.listen = async () => {
    if (!tap) return { hertz: 0, level: 0 };
    const { context } = tap;
    const until = context.currentTime + 0.25;
    while (context.currentTime < until) await new Promise((wake) => setTimeout(wake, 20));
    const samples = new Float32Array(tap.fftSize);
    tap.getFloatTimeDomainData(samples);
    const rises = [...samples.keys()].filter((i) => samples[i - 1] < 0 && samples[i] >= 0);
    const hertz =
      rises.length > 1 ? ((rises.length - 1) * context.sampleRate) / (rises.at(-1) - rises[0]) : 0;
    return { hertz: Math.round(hertz), level: Math.hypot(...samples) / Math.sqrt(samples.length) };
  };
}

describeInBrowser("sound and vibration", (browser) => {
  const SILENCE = { hertz: 0, level: 0 };

  async function start(options) {
    const host = await startHost(undefined, { dir: tempDir({ "probe.wasm": ROM }) });
    const page = await openTab(browser(), host.url, { before: tapOutput, ...options });
    const listen = () => page.evaluate(() => window.listen());
    const moving = () =>
      page.locator(".phone").evaluate((phone) => getComputedStyle(phone).transform !== "none");
    // An effect that a busy machine delivers late is left out, so the key is pressed until one arrives.
    const pressing = (digit, read) => eventually(() => page.keyboard.press(`Digit${digit}`).then(read));
    return { page, listen, moving, pressing };
  }

  it("plays one tone at a time, at its pitch and volume, for its length", async () => {
    const { listen, pressing } = await start();
    const pitch = async () => (await listen()).hertz;
    await pressing(1, pitch).toBe(440);
    const loud = await listen();
    expect(loud.level).toBeGreaterThan(0.05);
    await pressing(2, pitch).toBeOneOf([1046, 1047]);
    expect((await listen()).level / loud.level).toBeCloseTo(0.5, 1);
    // The short tone itself falls in the first quarter of a second.
    await pressing(3, () => listen().then(listen)).toEqual(SILENCE);
  });

  it("stops a tone at Mute or Pause, and plays none while muted", async () => {
    const { page, listen, moving, pressing } = await start();
    await pressing(1, listen).toMatchObject({ hertz: 440 });
    await click(page, "Mute");
    await eventually(listen).toEqual(SILENCE);
    // The tone comes with the vibration, so the page has had it.
    await pressing(4, moving).toBe(true);
    expect(await listen()).toEqual(SILENCE);
    await page.keyboard.press("KeyM");
    await pressing(1, listen).toMatchObject({ hertz: 440 });
    await page.keyboard.press("KeyP");
    await eventually(listen).toEqual(SILENCE);
  });

  it("shakes the phone until the motor is stopped or its time is up", async () => {
    const { moving, pressing } = await start();
    expect(await moving()).toBe(false);
    for (const ending of [6, 7]) {
      await pressing(5, moving).toBe(true);
      await pressing(ending, () => new Promise((wake) => setTimeout(wake, 300)).then(moving)).toBe(false);
    }
  });

  it("makes the phone glow instead, for those who ask for less motion", async () => {
    const { page, moving, pressing } = await start({ reducedMotion: "reduce" });
    await pressing(5, () =>
      page.locator(".phone").evaluate((phone) => getComputedStyle(phone).filter),
    ).toContain("drop-shadow");
    expect(await moving()).toBe(false);
  });
});
