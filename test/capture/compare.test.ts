import { expect, test } from "vitest";
import { pictureOf, pixelsOf } from "../../host/base/picture.js";
import { comparePictures } from "../../host/capture/compare.js";
import { scalePicture } from "../../host/capture/pixels.js";

const picture = (width, ...pixels) => pictureOf(Uint32Array.from(pixels), width);
const [BLACK, WHITE, MAGENTA] = [0xff000000, 0xffffffff, 0xffff00ff];

test("the smallest change of colour counts, and is marked", () => {
  const difference = comparePictures(picture(3, BLACK, BLACK, WHITE), picture(3, BLACK, BLACK + 1, WHITE));
  expect(difference.differing).toBe(1);
  expect([...pixelsOf(difference.picture)]).toEqual([0xffc0c0c0, MAGENTA, WHITE]);
});

test("pixels that only one picture has differ", () => {
  expect(comparePictures(picture(2, BLACK, BLACK), picture(1, BLACK, BLACK, BLACK)).differing).toBe(3);
});

test("the colour under a transparent pixel does not matter", () => {
  expect(comparePictures(picture(1, 0), picture(1, 0x00ffffff)).differing).toBe(0);
});

test("scaling repeats pixels, wherever their bytes lie", () => {
  const data = new Uint8Array([9, 1, 0, 0, 0, 2, 0, 0, 0]).subarray(1);
  expect(scalePicture({ width: 2, height: 1, data }, 2)).toEqual(picture(4, 1, 1, 2, 2, 1, 1, 2, 2));
});
