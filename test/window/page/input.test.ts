import { expect, it } from "vitest";
import { KEY_NAMES } from "../../../host/devices/keys.js";
import { describeInBrowser } from "../../support/browser.js";
import { eventually, startHost } from "../host.js";
import { click, drop, figure, openTab, pressesShown } from "./tab.js";

describeInBrowser("the page's input", (browser) => {
  async function start(options = {}) {
    const host = await startHost();
    const page = await openTab(browser(), host.url, options);
    const cdp = await page.context().newCDPSession(page);
    // A busy machine may hold a key long enough for a repeat.
    const changes = () => host.keys().filter((event) => !event.startsWith("="));
    const presses = () => host.keys().flatMap((event) => (event.startsWith("+") ? event.slice(1) : []));
    return { host, page, cdp, changes, presses };
  }

  async function middleOf(page, name) {
    const { x, y, width, height } = await page.locator(`[data-key="${name}"] .cap`).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  it("lights a pressed key, changes the LCD, and releases the key when the window loses focus", async () => {
    const { page, changes } = await start();
    await page.keyboard.down("Digit5");
    await eventually(() => pressesShown(page)).toBe(1);
    expect(await page.locator("[data-key].down").getAttribute("data-key")).toBe("5");
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await eventually(changes).toEqual(["+5", "-5"]);
    await eventually(() => page.locator("[data-key].down").count()).toBe(0);
  });

  it("keeps a key that is pressed before the socket is open", async () => {
    const before = () =>
      addEventListener("DOMContentLoaded", () => {
        for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "Digit5" }));
      });
    await eventually((await start({ before })).changes).toEqual(["+5", "-5"]);
  });

  it("releases a key when its page closes", async () => {
    const { page, changes } = await start();
    await page.keyboard.down("ArrowLeft");
    await eventually(changes).toEqual(["+left"]);
    await page.close();
    await eventually(changes).toEqual(["+left", "-left"]);
  });

  it("gives one press, the machine's repeats and one release for a held key, whatever the PC repeats", async () => {
    const { host, page } = await start();
    await page.keyboard.press("KeyP");
    // Frames are stepped, so that the key is down for exactly one virtual second.
    for (let frame = 0; frame < 25; frame++) {
      await page.keyboard.down("Digit7");
      await page.keyboard.press("Period");
    }
    await page.keyboard.up("Digit7");
    await page.keyboard.press("Period");
    await eventually(host.keys).toEqual(["+7", ...Array(8).fill("=7"), "-7"]);
  });

  it("maps PC keys by their place, on any layout, and the numpad as a phone's", async () => {
    const { cdp, presses } = await start();
    const typed = [
      ["KeyQ", "a", "soft1"], // AZERTY
      ["KeyW", ",", "soft2"], // Dvorak
      ["KeyR", "p", "hash"], // Dvorak
      ["Digit2", "é", "2"], // AZERTY
      ["KeyZ", "y", null], // QWERTZ
      ["KeyA", "q", "send"],
      ["F1", "F1", "soft1"],
      ["F2", "F2", "soft2"],
      ["Numpad7", "Home", "1"],
      ["Numpad3", "3", "9"],
      ["Backspace", "Backspace", "clear"],
      ["Enter", "Enter", "select"],
    ];
    for (const [code, key] of typed) {
      for (const type of ["keyDown", "keyUp"]) await cdp.send("Input.dispatchKeyEvent", { type, code, key });
    }
    await eventually(presses).toEqual(typed.flatMap(([, , name]) => name ?? []));
  });

  it("presses every drawn key by mouse, and releases one that is dragged off the phone", async () => {
    const { page, presses, changes } = await start();
    // The probe faults at 4, so that comes last.
    const names = [...KEY_NAMES.filter((name) => name !== "4"), "4"];
    const { x, y } = await middleOf(page, "end");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(5, 300);
    await page.mouse.up();
    await eventually(changes).toEqual(["+end", "-end"]);
    for (const { x, y } of await Promise.all(names.map((name) => middleOf(page, name))))
      await page.mouse.click(x, y);
    await eventually(presses).toEqual(["end", ...names]);
  });

  it("leaves no key down after two fingers, whichever is lifted first", async () => {
    const { page, cdp, changes } = await start({
      hasTouch: true,
      isMobile: true,
      deviceScaleFactor: 3,
      viewport: { width: 390, height: 700 },
    });
    const touch = (type, touchPoints) => cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
    const wanted = [];
    for (const [one, two, first, events] of [
      ["5", "up", 0, ["+5", "+up", "-5", "-up"]],
      ["5", "up", 1, ["+5", "+up", "-up", "-5"]],
      ["5", "5", 0, ["+5", "-5"]],
    ] as const) {
      const fingers = [
        { id: 0, ...(await middleOf(page, one)) },
        { id: 1, ...(await middleOf(page, two)) },
      ];
      await touch("touchStart", [fingers[0]]);
      await touch("touchStart", fingers);
      await touch("touchEnd", [fingers[first]]);
      await touch("touchEnd", []);
      await page.keyboard.press("Digit0");
      wanted.push(...events, "+0", "-0");
      await eventually(changes).toEqual(wanted);
    }
  });

  /** No browser lets a test plug in a gamepad, so this stands in for its API. */
  const plugIn = (page, ...pads) =>
    page.evaluate((pads) => {
      const gamepads = pads.map(({ down = [], ...pad }) => ({
        id: "Old Pad",
        mapping: "standard",
        axes: [0, 0],
        buttons: Array.from({ length: 17 }, (_, i) => ({ pressed: down.includes(i) })),
        ...pad,
      }));
      navigator.getGamepads = () => [null, ...gamepads];
      for (const gamepad of gamepads)
        dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad }));
    }, pads);

  it("reads a standard gamepad's stick and buttons, and releases its keys when it is unplugged", async () => {
    const { page, changes, presses } = await start();
    await plugIn(page, { down: [0], axes: [-0.9, 0.1] });
    await eventually(changes).toEqual(["+select", "+left"]);
    await plugIn(page);
    await eventually(changes).toEqual(["+select", "+left", "-select", "-left"]);
    // The standard layout: B, X, Y, LB, RB, Back, Start and the D-pad. Triggers and stick clicks press nothing.
    const names = "clear star hash soft1 soft2 - - end send - - up down left right -".split(" ");
    const wanted = presses();
    for (const [i, name] of names.entries()) {
      await plugIn(page, { down: [i + 1] });
      if (name !== "-") wanted.push(name);
      await eventually(presses).toEqual(wanted);
    }
  });

  it("presses nothing for a gamepad without the standard mapping, and says so", async () => {
    const { page, changes } = await start();
    await plugIn(page, { mapping: "", down: [0, 9], axes: [-1, -1] }, { down: [13] });
    await page.getByText("does not know the layout of Old Pad").waitFor();
    await eventually(changes).toEqual(["+down"]);
  });

  it("presses no key under a notice", async () => {
    const { page, presses } = await start({ hasTouch: true, viewport: { width: 390, height: 500 } });
    await drop(page, "game.jar", "PK\x03\x04");
    const { x, y, width, height } = await page.locator(".notice p").boundingBox();
    const point = [x + width / 2, y + height / 2];
    const under = ([x, y]) => document.elementsFromPoint(x, y).some((part) => part.closest("[data-key]"));
    expect(await page.evaluate(under, point)).toBe(true);
    await page.touchscreen.tap(...point);
    await page.mouse.click(...point);
    await page.getByRole("button", { name: "Dismiss" }).tap();
    await page.keyboard.press("Digit5");
    await eventually(presses).toEqual(["5"]);
  });

  it("plays from the keyboard after a menu, a field or a click that came to nothing", async () => {
    const { page, presses } = await start();
    const [speed, clock] = [page.getByLabel("Speed"), page.getByLabel("Clock in MHz")];
    const { keyboard } = page;
    const ways = [
      [() => speed.click(), () => keyboard.press("Escape")],
      [() => speed.click(), () => keyboard.press("Enter")],
      [() => speed.focus(), () => keyboard.press("Escape")],
      [() => clock.click(), () => keyboard.type("7"), () => keyboard.press("Escape")],
      [async () => page.mouse.click(...Object.values(await middleOf(page, "9")), { button: "right" })],
      [() => page.getByRole("button", { name: "Reset" }).click({ button: "right" })],
    ];
    const wanted = [];
    for (const steps of ways) {
      for (const step of steps) await step();
      for (const key of ["Space", "ArrowDown"]) await keyboard.press(key);
      wanted.push("select", "down");
      await eventually(presses).toEqual(wanted);
    }
    expect([await speed.inputValue(), await clock.inputValue()]).toEqual(["1", "104"]);
  });

  it("lets focused controls have their keys, but gives the keyboard back after a click", async () => {
    const { page, presses } = await start();
    await page.getByRole("button", { name: "Star" }).focus();
    await page.keyboard.press("Enter");
    await page.getByLabel("Address in hex").pressSequentially("12");
    await click(page, "Mute");
    await page.keyboard.press("Enter");
    await eventually(presses).toEqual(["star", "select"]);
    await page.getByRole("button", { name: "Pause" }).press("Enter");
    await page.getByText("Paused").waitFor();
    const unnamed = (await page.locator("body").ariaSnapshot()).match(
      /- (button|slider|textbox|combobox|spinbutton)(?! ").*/g,
    );
    expect(unnamed).toBeNull();
  });

  it("keeps the game going while the display draws nothing, and resumes the same run on a reload", async () => {
    const { page } = await start({ before: () => (window.requestAnimationFrame = () => 0) });
    await page.keyboard.press("Digit5");
    await eventually(() => pressesShown(page)).toBe(1);
    const frames = await figure(page, "Frames run");
    await page.reload();
    await eventually(() => figure(page, "Frames run")).toBeGreaterThan(frames);
    expect(await pressesShown(page)).toBe(1);
  });
});
