import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { KEY_NAMES } from "../../host/devices/keys.js";
import { completeOptions } from "../../host/machine/options.js";
import { formatRecording, parseRecording } from "../../host/machine/recording.js";
import { defaultFrames, formatScript, parseScript, unpackEvent } from "../../host/machine/script.js";
import { decodeStore, encodeStore, NewerStoreError } from "../../host/machine/store-file.js";

describe("a key script", () => {
  it("has taps of two frames, presses of none, waits and comments", () => {
    const script = parseScript("5 // six 6\r\n+LEFT\twait:10 -left # //\n-5");
    expect(script.events.map(unpackEvent).map(({ frame, code, down }) => [frame, code, down])).toEqual([
      [0, 53, true],
      [1, 53, false],
      [2, -3, true],
      [12, -3, false],
      [12, 35, true],
      [13, 35, false],
      [14, 53, false],
    ]);
    expect([script.length, defaultFrames(script)]).toEqual([14, 39]);
  });

  it.each([
    ["+5 -5 ".repeat(5001), /column 30001: "\+5" makes more than 10,000 presses and releases in one frame/],
    ["5\n  slect", /line 2, column 3: "slect" is not a key; did you mean "select"/],
    ["55555", /the keys are 0 1 2/],
    ["+", /is not a key/],
    ["constructor", /is not a key/],
    ["wait:-1", /needs a count of frames/],
    ["wait 10", /as in wait:10/],
    ["wait:99999999999999999999", /longer than 10,000,000 frames/],
  ])("refuses %j", (text, message) => {
    expect(() => parseScript(text)).toThrow(message);
  });

  it("reads back as it was written", () => {
    const key = fc
      .tuple(fc.constantFrom("", "+", "-"), fc.constantFrom(...KEY_NAMES))
      .map((word) => word.join(""));
    const words = fc.array(
      fc.oneof(
        key,
        fc.nat(30).map((frames) => `wait:${frames}`),
      ),
    );
    const property = fc.property(words, (list) => {
      const script = parseScript(list.join(" "));
      expect(parseScript(formatScript(script))).toEqual(script);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("a recording", () => {
  // As version 1 writes it. Every later release must read this text.
  const VERSION_1 = [
    "//! handset-recording 1",
    "//! rom 00c0ffee",
    "//! frames 7",
    "//! clock 52.5",
    "//! memory 131072",
    "//! stack 4096",
    "//! watchdog 5",
    "//! seed -3",
    "//! cost-model arm9-1",
    "//! store AQID",
    "//! card BAU=",
    "+5 wait:1 -5 wait:1\n",
  ].join("\n");
  const options = { clock: 52.5, stack: 4096, seed: -3, costModel: "arm9-1" };
  const recording = {
    romCrc: 0xc0ffee,
    frames: 7,
    options: completeOptions({ ...options, store: Uint8Array.of(1, 2, 3), card: Uint8Array.of(4, 5) }),
    script: parseScript("5"),
  };

  it("of version 1 is read and written", () => {
    expect(parseRecording(VERSION_1)).toEqual(recording);
    expect(parseRecording(VERSION_1.replaceAll("\n", " \r\n"))).toEqual(recording);
    expect(formatRecording(recording)).toBe(VERSION_1);
  });

  it("carries a full card", () => {
    const card = Uint8Array.from({ length: 2 ** 20 }, (_, i) => i * 7);
    const text = formatRecording({ ...recording, options: { ...recording.options, card } });
    expect(Buffer.compare(parseRecording(text).options.card, card)).toBe(0);
  });

  it("is told from a script with comments", () => {
    expect(parseRecording("//! seed 4\n5")).toBeNull();
  });

  it.each([
    ["recording 1", "recording 2", /newer handset-sim/],
    [/\/\/! frames.*/, "", /frames: this line is missing/],
    ["stack 4096", "stack big", /stack must be/],
    ["AQID", "A?ID", /store: it is damaged/],
  ])("with %j changed is refused", (from, to, message) => {
    expect(() => parseRecording(VERSION_1.replace(from, to))).toThrow(message);
  });
});

describe("a store file", () => {
  // As version 1 writes "abc". Every later release must read these bytes.
  const VERSION_1 = Buffer.from("4853544f52450d0a0100000003000000c2412435616263", "hex");

  it("of version 1 is read and written", () => {
    expect(Buffer.from(decodeStore(VERSION_1)).toString()).toBe("abc");
    expect(Buffer.from(encodeStore(Buffer.from("abc")))).toEqual(VERSION_1);
  });

  it("is refused with any bit flipped, or cut anywhere", () => {
    for (let bit = 0; bit < VERSION_1.length * 8; bit++) {
      const flipped = VERSION_1.map((byte, at) => (at === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte));
      expect(() => decodeStore(flipped)).toThrow(/store/);
      expect(() => decodeStore(VERSION_1.subarray(0, bit >> 3))).toThrow(/store/);
    }
  });

  it("from a newer release is told from a damaged one", () => {
    expect(() => decodeStore(VERSION_1.map((byte, at) => (at === 8 ? 2 : byte)))).toThrow(NewerStoreError);
  });
});

it("a recording that lacks an option gets its default", () => {
  const { options } = parseRecording(
    "//! handset-recording 1\n//! rom 00000000\n//! frames 2\n//! clock 52\n5",
  );
  expect(options).toMatchObject({ clock: 52, stack: 8192, seed: 0 });
});
