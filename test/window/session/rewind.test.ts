import fc from "fast-check";
import { GifReader } from "omggif";
import { describe, expect, it, vi } from "vitest";
import { InputError } from "../../../host/base/errors.js";
import { lcdPicture } from "../../../host/machine/screen.js";
import { REWIND_BYTES } from "../../../host/window/session/checkpoints.js";
import { keyEvents, probeRom } from "../probe.js";
import { cartridgeOf, memoryShelf, replayed, rig, seen, useVirtualTime } from "./rig.js";

useVirtualTime();

describe("rewind", () => {
  it("returns to exactly what each frame showed, in any order", () => {
    const { page } = rig();
    const past = new Map();
    for (let i = 0; i < 120; i++) {
      if (i % 7 === 0) page.key("left", i % 28 !== 21);
      page.wait(1);
      past.set(page.status.frame, seen(page));
    }
    for (const frame of [100, 2, 26, 25, 24, 121, 77, 78]) {
      page.send("seek", { frame });
      expect(seen(page)).toEqual(past.get(frame));
    }
  });

  it.each([
    ["128 KiB", 2, 8000],
    ["3 MiB", 48, 2200],
  ])("reaches back a minute in bounded memory, for a ROM of %s", (_, pages, frames) => {
    const { session } = rig({ cartridge: cartridgeOf(probeRom({ pages })) });
    const { run } = session.deck;
    let shortestReach = Number.POSITIVE_INFINITY;
    while (run.frame < frames) {
      run.play([]);
      if (run.earliest > 0) shortestReach = Math.min(shortestReach, run.frame - run.earliest);
    }
    const bytes = run.checkpoints.all.map(({ snapshot }) => snapshot.memory.length + snapshot.touched.length);
    expect(run.earliest).toBeGreaterThan(0);
    expect(shortestReach).toBeGreaterThanOrEqual(60 * 25);
    expect(bytes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(REWIND_BYTES);
  });

  it("sounds no tone, repeats no line and writes no store while it replays", () => {
    const { page, terminal, shelf } = rig();
    page.wait(3);
    page.tap("3");
    page.tap("1");
    page.wait(40);
    const heard = () => [page.effects, [...page.lines], [...terminal], shelf.writes];
    const before = heard();
    page.send("seek", { frame: 0 });
    for (let i = 0; i < 20; i++) page.send("step", { by: 1 });
    page.send("clock", { mhz: 52 });
    page.wait(40);
    expect(page.status).toMatchObject({ frame: 20, latest: 46, clock: 52 });
    expect(heard()).toEqual(before);
  });

  it("cuts the history where play goes on", () => {
    const { session, page } = rig();
    page.tap("7");
    page.wait(60);
    page.tap("8");
    page.send("seek", { frame: 10 });
    page.tap("9");
    page.send("step", { by: 1 });
    expect(page.status).toMatchObject({ frame: 11, latest: 11 });
    expect(session.recordingText()).toMatch(/\n\+7 -7 wait:10 \+9 -9 wait:1\n$/);
  });

  it("steps back to just before a fault, and from there into it again or past it", () => {
    const { page, faults } = rig();
    page.wait(30);
    const before = seen(page);
    page.tap("4");
    page.wait(10);
    const { fault } = page.status;
    expect(fault).toMatchObject({
      kind: "divide-by-zero",
      frame: 31,
      stack: [{ function: "crash" }, { function: "key" }],
    });
    page.send("seek", { frame: fault.frame });
    expect([page.status.fault, seen(page)]).toEqual([null, before]);
    page.send("step", { by: 1 });
    expect(page.status.fault).toEqual(fault);
    page.send("step", { by: -1 });
    page.send("pause", { paused: false });
    page.wait(5);
    expect(page.status).toMatchObject({ fault: null, frame: 37 });
    expect(faults).toEqual([fault]);
  });

  it("comes back from an endless loop by reset, and replays all the keys on the build that mends it", () => {
    const eachTick = "(loop $ever (br_if $ever (i32.load8_u (i32.const 0))))";
    const hanging = cartridgeOf(probeRom({ eachTick }), { options: { watchdog: 0.01 } });
    const { session, page } = rig({ cartridge: hanging });
    page.tap("5");
    expect(page.status.fault.kind).toBe("watchdog");
    page.send("reset");
    page.wait(2);
    expect(page.status).toMatchObject({ fault: null, frame: 3 });

    session.reportBuild({});
    session.replace(cartridgeOf(probeRom()));
    for (const name of ["5", "6", "7"]) page.tap(name);
    session.replace(hanging);
    page.wait(1);
    expect([page.status.fault.kind, page.lcd[0]]).toEqual(["watchdog", 1]);
    session.replace(cartridgeOf(probeRom()));
    page.wait(1);
    expect([page.status.fault, page.lcd[0]]).toEqual([null, 3]);
  });

  it("refuses a clock out of range, and plays on", () => {
    const { page } = rig();
    page.wait(3);
    page.send("clock", { mhz: 0 });
    page.wait(1);
    expect(page.notices).toEqual([expect.stringMatching(/^clock must be/)]);
    expect([page.status.frame, page.status.clock, page.lines]).toEqual([5, 104, ["boot"]]);
  });
});

describe("a recording", () => {
  const cardFrom = (file) => file;

  it("replays to the same pixels and cycles, whatever was done in the window", async () => {
    const key = fc.constantFrom("1", "2", "4", "5", "up");
    const action = fc.oneof(
      {
        weight: 4,
        arbitrary: fc.tuple(key, fc.boolean()).map(
          ([name, down]) =>
            (page) =>
              page.key(name, down),
        ),
      },
      { weight: 4, arbitrary: fc.nat(40).map((frames) => (page) => page.wait(frames)) },
      { weight: 2, arbitrary: fc.constant((page) => page.send("pause", { paused: false })) },
      fc.nat(80).map((frame) => (page) => page.send("seek", { frame })),
      fc.constantFrom(-1, 1).map((by) => (page) => page.send("step", { by })),
      fc.constantFrom(0.002, 0.01, 104).map((mhz) => (page) => page.send("clock", { mhz })),
      fc.uint8Array().map((bytes) => (page) => page.open("card", bytes)),
      fc.constant((page) => page.send("reset")),
    );
    const property = fc.asyncProperty(fc.array(action, { minLength: 10, maxLength: 40 }), async (actions) => {
      const shelf = memoryShelf({ "id:probe": [7, 3] });
      const { session, page, rom } = rig({ cartridge: cartridgeOf(probeRom(), { cardFrom }), shelf });
      for (const act of actions) await act(page);
      page.send("recording");
      session.close();
      expect(replayed(rom, Buffer.from(page.downloads[0].bytes).toString())).toEqual(seen(page));
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it("plays when it is dropped on the page, without touching the user's store", async () => {
    const author = rig({ shelf: memoryShelf({ "id:probe": [7, 3] }) });
    author.page.tap("1");
    author.page.wait(8);
    author.session.close();
    const { page, shelf } = rig();
    await page.open("bug.keys", Buffer.from(author.session.recordingText()));
    page.wait(20);
    page.send("seek", { frame: 10 });
    expect(seen(page)).toEqual(seen(author.page));
    page.send("reset");
    expect([shelf.writes, shelf.copies()]).toEqual([0, []]);
    page.tap("1");
    expect(shelf.read()).toEqual([1, 0]);
  });
});

describe("a dropped file", () => {
  const game = (id) =>
    cartridgeOf(probeRom({ id }), {
      cardFrom(file) {
        if (!Buffer.from(file).includes(id)) throw new InputError(`no ${id} here`);
        return file;
      },
    });

  it("goes to the game that can open it, the running one first", async () => {
    const { page } = rig({ cartridge: game("two"), others: [game("one")] });
    await page.open("both", Buffer.from("one two"));
    expect(page.status.rom.name).toBe("two");
    await page.open("other", Buffer.from("one"));
    expect(page.status.rom.name).toBe("one");
  });

  it.each([
    ["notes.txt", "three", "notes.txt: two cannot open it: no two here. one cannot open it: no one here."],
    ["snake.jar", "PK\x03\x04", "not a Java VM"],
    ["half.wasm", "\0asm\x01\0\0\0\x01\x7f", "half.wasm: "],
  ])("leaves the run alone if it is refused: %s", async (name, content, complaint) => {
    const { page } = rig({ cartridge: game("two"), others: [game("one")] });
    page.tap("5");
    await page.open(name, Buffer.from(content));
    expect(page.notices).toEqual([expect.stringContaining(complaint)]);
    expect(keyEvents(page.lines)).toEqual(["+5", "-5"]);
  });
});

describe("the GIF", () => {
  it("lasts the last seconds and ends on the present frame, also after a rewind", async () => {
    const { page } = rig();
    page.wait(100);
    page.tap("5");
    page.wait(100);
    page.send("seek", { frame: 110 });
    page.send("gif", { seconds: 2, scale: 1 });
    await vi.advanceTimersByTimeAsync(10);
    const gif = new GifReader(page.downloads[0].bytes);
    const pixels = new Uint8Array(gif.width * gif.height * 4);
    let hundredths = 0;
    for (let i = 0; i < gif.numFrames(); i++) {
      gif.decodeAndBlitFrameRGBA(i, pixels);
      hundredths += gif.frameInfo(i).delay;
    }
    expect([page.downloads[0].name, hundredths]).toEqual(["probe-110.gif", 200]);
    expect(Buffer.compare(pixels, lcdPicture(page.lcd).data)).toBe(0);
  });
});
