import fc from "fast-check";
import * as gifenc from "gifenc/dist/gifenc.esm.js";
import { expect, test, vi } from "vitest";
import { pictureOf } from "../../host/base/picture.js";
import { GifWriter } from "../../host/capture/gif.js";
import { scalePicture } from "../../host/capture/pixels.js";
import { decodeGif } from "./decode-gif.js";

const quantize = vi.spyOn(gifenc, "quantize");

const SIDE = 32;
const paint = (colourAt) =>
  pictureOf(
    Uint32Array.from({ length: SIDE * SIDE }, (_, i) => 0xff000000 | colourAt(i)),
    SIDE,
  );
const rainbow = paint((i) => ((i % SIDE) << 3) | ((i >> 5) << 11));

function encode(frames, scale = 1) {
  const gif = new GifWriter(scale);
  for (const [picture, ms] of frames) gif.add(picture, ms);
  return gif.finish();
}

test("any film of at most 256 colours a picture plays back exactly, slot for slot", () => {
  const stroke = fc.record({
    from: fc.nat(SIDE * SIDE),
    length: fc.nat(SIDE * SIDE),
    colours: fc.constantFrom(1, 2, 3, 4, 5, 17, 255, 256),
    slots: fc.integer({ min: 1, max: 4 }),
  });
  const film = fc.array(stroke, { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(film, fc.integer({ min: 1, max: 3 }), (strokes, scale) => {
      const cells = new Array(SIDE * SIDE).fill(0);
      const frames = strokes.map(({ from, length, colours, slots }) => {
        for (let i = from; i < from + length; i++) cells[i] = (i + from) % colours;
        return [paint((i) => cells[i] * 0x010203), slots * 40];
      });
      const bySlot = (picture, ms) => new Array(ms / 40).fill(Buffer.from(picture.data).toString("base64"));
      expect(decodeGif(encode(frames, scale)).flatMap(({ picture, ms }) => bySlot(picture, ms))).toEqual(
        frames.flatMap(([picture, ms]) => bySlot(scalePicture(picture, scale), ms)),
      );
    }),
    { seed: 6, numRuns: 150 },
  );
});

test("256 new colours around unchanged pixels are exact", () => {
  const before = paint((i) => (i === 500 ? 244 + 1 : 0));
  const after = paint((i) => (i % 256) + 1);
  const frames = [before, after].map((picture) => [picture, 40]);
  expect(decodeGif(encode(frames))[1].picture).toEqual(after);
});

test("a picture of more colours is close, and spoils none that follows it", () => {
  // The first row stays as it was, so its approximate colours must be mended.
  const plain = paint((i) => (i < SIDE ? i << 3 : 0x123456));
  const [first, second] = decodeGif(encode([rainbow, plain].map((picture) => [picture, 40])));
  const worst = Math.max(...first.picture.data.map((value, i) => Math.abs(value - rainbow.data[i])));
  expect(worst).toBeLessThanOrEqual(16);
  expect(second.picture).toEqual(plain);
});

test("a small change to a picture of many colours is exact, and costs a few bytes", () => {
  const dotted = { ...rainbow, data: rainbow.data.with(400, 1) };
  const both = encode([rainbow, dotted].map((picture) => [picture, 40]));
  expect(decodeGif(both)[1].picture.data.slice(400, 404)).toEqual(dotted.data.slice(400, 404));
  expect(both.length - encode([[rainbow, 40]]).length).toBeLessThan(40);
});

test("a still longer than a GIF's longest delay keeps its time", () => {
  const still = paint(() => 7);
  const images = decodeGif(encode([[still, 4_000_000]]));
  expect(images.reduce((sum, { ms }) => sum + ms, 0)).toBe(4_000_000);
  expect(images.at(-1).picture).toEqual(still);
});

test("a screen of static is close, and the quantiser is given few enough colours to be quick", () => {
  const colours = Uint32Array.from(
    { length: 176 * 208 },
    (_, i) => 0xff000000 | (Math.imul(i, 0x9e3779b1) >>> 8),
  );
  const noise = pictureOf(colours, 176);
  const [{ picture }] = decodeGif(encode([[noise, 40]]));
  const errors = picture.data.map((value, i) => Math.abs(value - noise.data[i]));
  expect(errors.reduce((sum, error) => sum + error, 0) / (3 * colours.length)).toBeLessThan(13);
  expect(quantize.mock.lastCall[0].length / 4).toBe(1024);
});
