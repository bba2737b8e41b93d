// What the reader makes of a file: the meaning of its symbols, its ends, and what it says about both.
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { settleEnds } from "../../../host/games/maze/ends.js";
import { readMaze } from "../../../host/games/maze/read.js";
import { firmware } from "../../maze/mazes.js";

const file = (name) => readFileSync(new URL(`files/${name}`, import.meta.url));
const read = (text, symbols, from, to) => settleEnds(readMaze(Buffer.from(text), symbols), from, to);

function route({ maze }) {
  const { found, steps } = firmware.solve(maze, "bfs", "4");
  return `${maze.start.join(":")} to ${maze.exit.join(":")}, ${found ? `${steps} steps` : "no path"}`;
}

it.each([
  ["s-t-top-row.txt", "0:0 to 0:3, 7 steps"],
  ["s-t-under-size.txt", "0:0 to 0:3, 7 steps"],
  ["side-doors.txt", "5:0 to 3:6, 12 steps"],
  ["ends-a-b.txt", "1:1 to 3:5, 10 steps"],
  ["star-walls.txt", "1:1 to 3:5, 10 steps"],
  ["blocks.txt", "1:1 to 3:5, 10 steps"],
  ["marks-2-3.txt", "1:1 to 1:3, 4 steps"],
  ["plus-minus.txt", "1:0 to 3:9, 15 steps"],
  ["box.txt", "1:0 to 3:12, 18 steps"],
  ["std-array.cpp", "0:0 to 2:3, 5 steps"],
  ["pac-dot-goal.lay", "3:5 to 3:1, 8 steps"],
  ["size-on-two-lines.txt", "1:1 to 2:5, 5 steps"],
  ["size-then-ends.txt", "0:0 to 3:4, 11 steps"],
  ["empty-line-corridor.txt", "1:0 to 1:5, 5 steps"],
  ["thin-walls.png", "0:1 to 20:39, 66 steps"],
  ["smoothed.png", "1:1 to 19:39, 64 steps"],
  ["white-margin-closed.png", "0:1 to 4:7, no path"],
  ["thin-walls-40.png", "0:1 to 80:79, 690 steps"],
])("%s goes from %s, with no warning", (name, expected) => {
  const reading = read(file(name));
  expect([route(reading), reading.warnings]).toEqual([expected, []]);
});

it("a micromouse maze has posts, and a goal of several cells", () => {
  const reading = read("o---o---o\n| G   G |\no---o   o\n| S     |\no---o---o");
  expect(route(reading)).toBe("3:2 to 1:2, 8 steps");
  expect(reading.warnings).toEqual([expect.stringContaining("--to chooses another")]);
});

describe("the legend", () => {
  it("is doubted when 1 looks like floor, and --wall 0 settles it", () => {
    expect(read(file("one-is-open.txt")).warnings[0]).toContain("--wall 0");
    const reading = read(file("one-is-open.txt"), { wall: "0" });
    expect([route(reading), reading.warnings]).toEqual(["0:0 to 3:4, 7 steps", []]);
  });

  it("is doubted for an outer wall of 0 with two doors, but not for an open field", () => {
    expect(read("01000\n01110\n01010\n00010").warnings).toContainEqual(expect.stringContaining("--wall 0"));
    expect(read("000000\n111100\n000000\n011111\n000000\n111100\n000000").warnings).toEqual([]);
  });

  it("is asked for when no convention fits, with flags that then read the file", () => {
    const text = "%%%%%\n%P,Q%\n%,,,%\n%%%%%".replaceAll(",", "~");
    expect(() => read(text)).toThrow('"%" (14), "P" (1), "~" (4), "Q" (1)');
    expect(() => read(text)).toThrow('--wall "%" --floor "~" --start "P" --exit "Q"');
    expect(route(read(text, { wall: "%", start: "P", floor: "~", exit: "Q" }))).toBe("1:1 to 1:3, 2 steps");
  });

  it("refuses flags that clash, or that name a mark which is not there", () => {
    expect(() => read("#..", { wall: "#", floor: "#." })).toThrow('--wall and --floor both name "#"');
    expect(() => read("#..", { start: "P" })).toThrow('no cell is "P", which --start names');
    expect(() => read(file("thin-walls-40.png"), { wall: "0" })).toThrow("a picture has no symbols");
  });
});

describe("the ends", () => {
  it.each([
    ["blocked-corner.json", "0:1 to 2:3, 4 steps"],
    ["leet.json", "0:2 to 2:1, 3 steps"],
  ])("of %s are chosen, with a warning", (name, expected) => {
    const reading = read(file(name));
    expect(route(reading)).toBe(expected);
    expect(reading.warnings[0]).toMatch(/the first open cell was chosen; --from/);
  });

  it("include the only gap, or with a warning the one of two that leads in, when the other is marked", () => {
    const oneGap = read("#####\n#S  #\n  # #\n#####");
    expect([route(oneGap), oneGap.warnings]).toEqual(["1:1 to 2:0, 2 steps", []]);
    const twoGaps = read(file("two-gaps-one-start.txt"));
    expect(route(twoGaps)).toBe("1:1 to 1:6, 5 steps");
    expect(twoGaps.warnings).toEqual([expect.stringContaining("the outer wall has two gaps")]);
  });

  it("get a warning when they are the same cell", () => {
    expect(read("####\n#.S#\n####").warnings).toContainEqual(expect.stringContaining("are the same cell"));
    expect(read("S.E", {}, [0, 2]).warnings).toEqual([expect.stringContaining("are the same cell")]);
  });

  it("are both gaps when a flag names the one that would have been the exit", () => {
    expect(route(read(file("side-doors.txt"), {}, [3, 6]))).toBe("3:6 to 5:0, 12 steps");
  });
});

it("the notes give the size, the legend, the skipped lines and how the ends were chosen", () => {
  expect(read("My maze\n#####\n#S..#\n#####\nby me\nin May", {}, undefined, [1, 3]).notes).toEqual([
    "5x3 cells",
    'wall "#", start "S", floor "."',
    "skipped line 1",
    "skipped lines 5-6",
    "from 1:1 (its mark) to 1:3 (--to)",
  ]);
});

describe("lines beside the grid", () => {
  it.each([
    ["3 5\nXXXXX\nXS EX\nXXXXX", "1:1 to 1:3, 2 steps"],
    ["5 3\nXXXXX\nX   X\nXXXXX", "1:1 to 1:3, 2 steps"],
    ["Maze 2\n3\n5\nXXXXX\nXSOEX\nXXXXX", "1:1 to 1:3, 2 steps"],
    ["Level 1\n3x2\nOXO\nOOO", "0:0 to 1:2, 3 steps"],
    ["3 5\n0 1 0\n0 0 0\n0 1 0\n1 1 0\n1 1 0\n\nby me", "0:0 to 4:2, 6 steps"],
    ["2\n3\n0 1 0\n0 0 0", "0:0 to 1:2, 3 steps"],
    ["5 3\n0 1\n2 3\nX XXX\nX   X\nXXX X", "0:1 to 2:3, 4 steps"],
  ])("are skipped if they give its size, or the ends that it shows: %j", (text, expected) => {
    const reading = read(text);
    expect([route(reading), reading.warnings]).toEqual([expected, []]);
  });

  it("are reported if they could be rows", () => {
    expect(() => read("2 4\n0 1 0 0\n0 0 0 0\n1 1 2 4")).toThrow("ragged rows");
    expect(() => read("3 3\n1 1\n1 0 1\n1 1 1")).toThrow("line 2, column 4: ragged rows");
  });

  it.each([
    [
      "Maze\nby me\nin May\nS..\n#.E",
      "3 lines were skipped as titles or notes, and the maze has only 2 rows",
    ],
    ["2 3\nS..\n#.E\n\nS#.\n..E", "the size that the file gives, which leaves out lines 5-6"],
    ["S#E\n #\n\n###", "line 3 is empty, and was read as a row of floor"],
    ["#####\n#S  #\n\n#  E#\n#####", "line 3 is empty, and was skipped"],
  ])("get a warning if the maze may have lost by it: %j", (text, warning) => {
    expect(read(text).warnings).toEqual([expect.stringContaining(warning)]);
  });

  it("may be a row of floor that an editor has emptied", () => {
    expect(route(read("S#E\n #\n\n###"))).toBe("0:0 to 0:2, 6 steps");
    expect(route(read("S#E\n\n #\n\n###"))).toBe("0:0 to 0:2, no path");
  });
});
