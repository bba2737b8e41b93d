// Pictures of a maze that were scaled, smoothed or saved as a JPEG.
import { encode as encodeJpeg } from "jpeg-js";
import { expect, it } from "vitest";
import { encodePng } from "../../../host/files/png.js";
import { readMaze } from "../../../host/games/maze/read.js";
import { firmware } from "../../maze/mazes.js";

const { width, height, walls } = firmware.generate({
  width: 21,
  height: 13,
  generator: "wilson",
  braid: 10,
  seed: 3,
});

/** The cell at a distance along one side, for walls and passages of these sizes by turns. */
function cellAt(distance, wall, passage) {
  const pair = Math.floor(distance / (wall + passage));
  return 2 * pair + Number(distance - pair * (wall + passage) >= wall);
}

/** Draws the maze. Each pixel is the mean of `blur` by `blur` points, half a pixel apart. */
function draw({ wall, passage = wall, margin = 0, blur = 1 }) {
  const side = (cells) => Math.round(((cells - 1) / 2) * (wall + passage) + wall + 2 * margin);
  const isWall = (x, y) => {
    const [column, row] = [x, y].map((place) => cellAt(place - margin, wall, passage));
    return column >= 0 && column < width && walls[row * width + column] === 1;
  };
  const offsets = Array.from({ length: blur }, (_, i) => 0.5 + (i - (blur - 1) / 2) / 2);
  return paint(side(width), side(height), (x, y) => {
    const ink = offsets.flatMap((dx) => offsets.filter((dy) => isWall(x + dx, y + dy))).length;
    return 255 - (255 * ink) / blur ** 2;
  });
}

function paint(width, height, greyAt) {
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let i = 0; i < width * height; i++)
    data.fill(greyAt(i % width, Math.floor(i / width)), i * 4, i * 4 + 3);
  return { width, height, data };
}

const jpeg = (picture) => encodeJpeg(picture, 50).data;

it.each([
  ["blocks scaled by no whole number", { wall: 6.6 }, encodePng],
  ["blurred blocks", { wall: 9.3, blur: 5 }, encodePng],
  ["blocks in a margin, as a JPEG", { wall: 7.5, margin: 11.2, blur: 2 }, jpeg],
  ["thin walls scaled by no whole number", { wall: 2.4, passage: 11.3, margin: 5 }, encodePng],
  ["smoothed thin walls, as a JPEG", { wall: 2, passage: 12.7, margin: 6.4, blur: 2 }, jpeg],
])("a picture of %s is read cell for cell", (_, style, encode) => {
  expect(readMaze(encode(draw(style)))).toMatchObject({ maze: { width, height, walls }, warnings: [] });
});

/** Gives each pixel the colour that `colourOf` makes of its grey and its place. */
function recoloured(picture, colourOf) {
  for (let i = 0; i < picture.width * picture.height; i++) {
    picture.data.set(colourOf(picture.data[i * 4], i % picture.width, Math.floor(i / picture.width)), i * 4);
  }
  return picture;
}

it.each([
  ["walls of one colour", (grey) => [grey, grey, 255], []],
  [
    "light walls and a door",
    (grey, x, y) => Array(3).fill(x < 6 && y >= 6 && y < 12 ? 0 : 255 - grey),
    ["the edges suggest that it is floor"],
  ],
  [
    "a blue path",
    (grey, _, y) => (grey > 0 && y < 12 ? [0, 0, 255] : [grey, grey, grey]),
    ["if the colour is a path"],
  ],
])("a picture with %s gets the right warnings", (_, colourOf, expected) => {
  const { warnings } = readMaze(encodePng(recoloured(draw({ wall: 6 }), colourOf)));
  expect(warnings).toEqual(expected.map((text) => expect.stringContaining(text)));
});

it("thin walls with a line between them are not taken for empty blocks", () => {
  const isOnLine = (place) => Math.abs((place % 80) - 20) <= 2;
  const picture = recoloured(draw({ wall: 1, passage: 39, blur: 3 }), (grey, x, y) =>
    Array(3).fill(isOnLine(x) || isOnLine(y) ? 0 : grey),
  );
  expect(() => readMaze(jpeg(picture))).toThrow("on an even grid");
});

it("thin walls with none round them get a warning", () => {
  const picture = draw({ wall: 2, passage: 12, margin: -4 });
  expect(readMaze(jpeg(picture)).warnings).toEqual([expect.stringContaining("has no outer wall")]);
});

it.each([
  ["a gradient", (x, y) => x + y],
  ["ripples", (x, y) => 128 + 127 * Math.sin(Math.hypot(x - 40, y - 50) / 4)],
])("%s is no maze", (_, greyAt) => {
  expect(() => readMaze(jpeg(paint(120, 120, greyAt)))).toThrow("dark walls that lie on an even grid");
});

it("a picture whose cells were not found gets a warning", () => {
  const uneven = (place) => Math.floor(place ** 1.1) % 11 < 2;
  const { maze, warnings } = readMaze(
    encodePng(paint(90, 90, (x, y) => ((uneven(x) && y > 5) || (uneven(y) && x > 7) ? 0 : 255))),
  );
  expect([maze.width, warnings]).toEqual([
    90,
    [expect.stringContaining("the picture's true cells may be larger")],
  ]);
});
