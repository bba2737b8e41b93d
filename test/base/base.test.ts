import { expect, it } from "vitest";
import { decodeText } from "../../host/base/decode-text.js";
import { parseInteger, parseSize } from "../../host/base/numbers.js";
import { printable } from "../../host/base/printable.js";
import { FrameLog, summariseFrames } from "../../host/bench/frame-log.js";

it("sizes and counts are read as people write them", () => {
  expect(["4096", "48K", "48k", "1.5M", "64 KiB"].map(parseSize)).toEqual([
    4096, 49_152, 49_152, 1_572_864, 65_536,
  ]);
  expect(["4,160,000", "4_160_000", "+7"].map((text) => parseInteger(text, 0))).toEqual([
    4_160_000, 4_160_000, 7,
  ]);
  for (const text of ["", "K", "-1", "1.5", "1G", "0x10"])
    expect(() => parseSize(text)).toThrow(/not a size/);
  for (const text of ["", "1,2", "1e3", "1.0", "-1"])
    expect(() => parseInteger(text, 0)).toThrow(/whole number/);
});

it("text is read as UTF-8 or by its byte order mark, with any line ending", () => {
  const wide = (text) => Buffer.from(text, "utf16le");
  const saved = [
    Buffer.from("\ufeffa\r\né"),
    Buffer.from("a\ré"),
    wide("\ufeffa\r\né"),
    wide("\ufeffa\né").swap16(),
  ];
  expect(saved.map(decodeText)).toEqual(Array(4).fill("a\né"));
});

it("a Latin-1 comment does not spoil the rest of a file", () => {
  expect(decodeText(Buffer.from("# entrée\n0 1", "latin1"))).toBe("# entr\ufffde\n0 1");
});

it("control characters are spelt out", () => {
  expect(printable("a\x1b[0m\r\u009b\u202eé")).toBe("a\\x1b[0m\\x0d\\x9b\\u202eé");
});

it("the 99th percentile of frames is by nearest rank", () => {
  const log = new FrameLog();
  for (let frame = 0; frame < 2000; frame++) log.add({ frame, cycles: 2000 - frame, slots: 1 });
  expect(summariseFrames(log.cycles, 1990)).toEqual({
    frames: 2000,
    overruns: 10,
    worstFrame: 0,
    frameMean: 1001,
    frameP99: 1980,
    frameMax: 2000,
  });
});
