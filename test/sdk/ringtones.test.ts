import { describe, expect, test } from "vitest";
import { firmware } from "./firmware.js";

const start = await firmware("ringtones");
const FRAME_MS = 40;

/** Puts `tune` on the card, makes each call or runs each number of frames, and returns the tones. */
function hear(tune, ...steps) {
  const { call, machine, tones } = start({ card: Buffer.from(tune) });
  for (const step of steps) {
    if (Array.isArray(step)) call(...step);
    else for (let i = 0; i < step; i++) machine.runFrame();
  }
  return tones;
}

const timed = (tones) => tones.map(({ note, at }) => `${note}@${at}`).join(" ");

describe("RTTTL", () => {
  // At 75 quarter notes a minute, a quarter is 800 ms.
  const TONES = [
    { at: 0, note: 72, ms: 780, volume: 60 },
    { at: 800, note: 90, ms: 580, volume: 60 },
    { at: 1600, note: 71, ms: 1580, volume: 60 },
    { at: 3200, note: 69, ms: 88, volume: 60 },
  ];

  test.each([
    ["as the standard has it", "Tune:d=4,o=5,b=75:c,8f#6.,16p,2b4,32a4"],
    ["with the dot before the octave", "Tune:d=4,o=5,b=75:c,8f#.6,16p,2b4,32a4"],
    ["with the dot and the sharp first", "Tune:d=4,o=5,b=75:c,8.#f6,16p,2b4,32a4"],
    ["with _ and h", "Tune:d=4,o=5,b=75:c,8f_.6,16p,2h4,32a4"],
    ["in capitals, with spaces", " A TUNE : D = 4, O = 5, B = 75 : C, 8F#6.,\r\n16P, 2 B4, 32A4\r\n"],
    ["with other settings", "Tune:b=75bpm,l=15,s=n,o=4,d=2:4c5,8f#6.,16p,b,32a"],
    ["with settings left out", "Tune:b=75:c5,8f#.,16p,2b4,32a4"],
    ["with no name", "d=4,o=5,b=75:c,8f#6.,16p,2b4,32a4"],
    ["with an odd name", "Zoë: b=9:d=4,o=5,b=75:c,8f#6.,16p,2b4,32a4"],
    ["with spare commas and a cut-off end", "Tune:d=4,o=5,b=75:c,,8f#6.,16p,2b4,32a4,16"],
  ])("plays %s", (_, tune) => expect(hear(tune, ["play", 1], 100)).toEqual(TONES));

  test("with no settings has the standard's: quarters in octave 6, at 63 a minute", () => {
    expect(timed(hear("Tune::c,d", ["play", 1], 30))).toBe("84@0 86@960");
  });

  test.each([
    [900, 32],
    [225, 32],
    [133, 16],
  ])("keeps its tempo at %i a minute in notes of 1/%i", (tempo, duration) => {
    const noteMs = 240_000 / tempo / duration;
    const tones = hear(`:d=${duration},b=${tempo}:${"c,d,".repeat(100)}`, ["play", 1], 600);
    const lateness = tones.map(({ at }, index) => at - index * noteMs);
    expect(tones).toHaveLength(200);
    expect(Math.min(...lateness)).toBeGreaterThanOrEqual(-1);
    expect(Math.max(...lateness)).toBeLessThanOrEqual(FRAME_MS);
  });

  test("loops, and goes on at its own tempo after a tune in either notation", () => {
    const tune = "Tune:d=8,o=4,b=150:c,d,e";
    expect(timed(hear(tune, ["loop", 0, 2], 50))).toBe("60@0 62@200 64@400 60@600 62@800 64@1000");
    expect(timed(hear(tune, ["loop", 0, 1], 1, ["effect", 0], 50))).toBe("60@0 96@40 62@120 64@320");
    expect(timed(hear(tune, ["loop", 0, 1], 1, ["effect", 1], 50))).toBe("60@0 108@40 62@440 64@640");
  });

  test.each(["c,x,d", "c,8fc", "c,16,d", "c,g12"])("with the notes %s panics", (notes) => {
    expect(() => hear(`Tune:d=4,o=5,b=75:${notes}`, ["play", 1])).toThrow("Ringtone has a bad note");
  });
});

describe("the SDK's own notation", () => {
  test("keeps its tempo in notes that are shorter than a frame", () => {
    expect(timed(hear("C5 D5:1 E5 F5 G5:2 A5", ["play", 20], 9))).toBe("72@0 74@40 76@40 77@80 79@80 81@120");
  });

  test("cannot hang in a loop that takes no time", () => {
    expect(timed(hear("C5:0", ["loop", 100, 0], 2))).toBe("72@0 72@0 72@40");
  });
});
