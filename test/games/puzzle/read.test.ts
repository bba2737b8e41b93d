import { describe, expect, test } from "vitest";
import { InputError } from "../../../host/base/errors.js";
import { parseBoardSize } from "../../../host/games/puzzle/board.js";
import { MAX_BOARDS, parseBoard, parseBoards } from "../../../host/games/puzzle/read.js";

const EIGHT = { width: 3, height: 3, tiles: [8, 6, 7, 2, 5, 4, 3, 0, 1] };

describe("one board", () => {
  test.each([
    "8 6 7 2 5 4 3 0 1",
    "8,6,7,2,5,4,3,_,1",
    "8 6 7/2 5 4/3 . 1",
    "8 6 7\r\n2 5 4\r\n3 0 1\r\n",
    "8 6 7\n\n2 5 4\n\n3 0 1",
    "[[8, 6, 7], [2, 5, 4], [3, 0, 1]]",
    "[\n  [8, 6, 7],\n  [2, 5, 4],\n  [3, 0, 1]\n]",
    "{{8,6,7},{2,5,4},{3,0,1}}",
    "(8, 6, 7, 2, 5, 4, 3, 0, 1)",
    "[8 6 7; 2 5 4; 3 0 1]",
    "[[8. 6. 7.]\n [2. 5. 4.]\n [3. 0. 1.]]",
    "8;6;7\n2;5;4\n3;0;1\n;;",
    '"8"\t"6"\t"7"\n"2"\t"5"\t"4"\n"3"\t"0"\t"1"',
    "08 06 07\n02 05 04\n03 __ 01",
    "+---+---+---+\n| 8 | 6 | 7 |\n+---+---+---+\n| 2 | 5 | 4 |\n| 3 | _ | 1 |\n+---+---+---+",
    "# the longest\n8 6 7 // top\n2 5 4\n3 0 1",
    "My 8 puzzle\nLeft,Middle,Right\n\n8,6,7\n2,5,4\n3,0,1",
    "3\n8 6 7\n2 5 4\n3 0 1",
    "board = np.array([[8, 6, 7], [2, 5, 4], [3, 0, 1]])",
    "int[][] board = new int[][] {{8,6,7},\n{2,5,4},\n{3,0,1}};",
    '{"board": [[8, 6, 7], [2, 5, 4], [3, 0, 1]]}',
    "Source: a book (1985)\n8 6 7\n2 5 4\n3 0 1",
    "8.0e+00 6.0e+00 7.0e+00\n2E+00 5E+00 4E+00\n3.0e+00 0.0e+00 1.0e+00",
    "867/254/3_1",
    "867254301",
    "8 6 7 2 5 4 3 x 1",
    "8 6 7 2 5 4 3 -1 1",
    "8 6 7\n2 5 4\n3 - 1",
    "867/254/3-1",
    "8 6 7/2 5 4/3 * 1",
    "8 6 7 2 5 4 3 9 1",
    "8 6 7\n2 5 4\n3   1",
    "8,6,7\n2,5,4\n3,,1",
    "+---+---+---+\n| 8 | 6 | 7 |\n| 2 | 5 | 4 |\n| 3 |   | 1 |\n+---+---+---+",
    "[[8, 6, 7], [2, 5, 4], [3, None, 1]]",
    "3 3\n8 6 7\n2 5 4\n3 0 1",
    "3x3\n8 6 7\n2 5 4\n3 0 1",
    "```csv\nsep=;\n8;6;7\n2;5;4\n3;0;1\n```",
    "8\n6\n7\n2\n5\n4\n3\n0\n1",
    "８\u00a06 7，2 5 4，3 0 1",
  ])("reads %j", (text) => {
    expect(parseBoard(text)).toEqual(EIGHT);
  });

  test.each([
    ["1 2 3 4\n5 6 7 8\n9 10 16 12\n13 14 11 15\n", "1 2 3 4 5 6 7 8 9 10 0 12 13 14 11 15"],
    ["3\n    2  3\n 1  5  6\n 4  7  8\n", "0 2 3 1 5 6 4 7 8"],
    [" 1  2  3  4\n 5  6  7\n 9 10 11  8\n13 14 15 12", "1 2 3 4 5 6 7 0 9 10 11 8 13 14 15 12"],
    ["\t2\t3\n1\t5\t6\n4\t7\t8", "0 2 3 1 5 6 4 7 8"],
  ])("finds the blank of %j", (text, tiles) => {
    expect(parseBoard(text).tiles.join(" ")).toBe(tiles);
  });

  test("does not lose a first row with a bad cell as if it were a title", () => {
    expect(() => parseBoard("n/a,6,7\n2,5,4\n3,0,1")).toThrow('"n/a" is not a tile');
  });

  test("tells a line with its size from a first row of two tiles", () => {
    expect(parseBoard("3 2\n1 2\n3 4\n5 0")).toEqual({ width: 2, height: 3, tiles: [1, 2, 3, 4, 5, 0] });
    expect(parseBoard("3 2\n1 4\n5 0")).toEqual({ width: 2, height: 3, tiles: [3, 2, 1, 4, 5, 0] });
  });

  test("takes its shape from its rows, or else from the size given", () => {
    expect(parseBoard("1 2 3/4 5 0")).toMatchObject({ width: 3, height: 2 });
    expect(parseBoard("1 2 3 0\n4 5 6 7")).toMatchObject({ width: 4, height: 2 });
    expect(parseBoard("1 2 3 4 5 0", parseBoardSize("2x3"))).toMatchObject({ width: 2, height: 3 });
  });
});

describe("several boards", () => {
  test("may be numbered, as published lists are", () => {
    const tiles = ["1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "1 5 2 3 4 0 6 7 8 9 10 11 12 13 14 15"];
    const boards = parseBoards(` 1   ${tiles[0]}\n 2   ${tiles[1]}\n`);
    expect(boards.map((board) => board.tiles.join(" "))).toEqual(tiles);
  });

  test.each([
    "1 2 3 0\n0 1 2 3\n",
    "1 2/3 0\n\n0 1/2 3",
    " 1   1 2 3 0\n 2   0 1 2 3\n",
    "Week 3,\n,\nname,tiles\nfirst,1 2 3 0\nsecond,0 1 2 3",
    "1 2\n3 0\n\n0 1\n2 3",
    "id\ttiles\toptimal\n1\t1 2 3 0\t0\n2\t0 1 2 3\t6",
    'Name,Board\n"a, b","1,2,3,0"\nc,0 1 2 3',
  ])("reads %j", (text) => {
    expect(parseBoards(text).map((board) => board.tiles.join(""))).toEqual(["1230", "0123"]);
  });

  test.each(["1 2 3 4 5 6 7 9 8\n1 2 3 4 5 6 9 7 8", "1 2 3\n4 5 6\n7   8\n\n1 2 3\n4 5 6\n  7 8"])(
    "may each have a blank that is no 0: %j",
    (text) => {
      expect(parseBoards(text).map((board) => board.tiles.join(""))).toEqual(["123456708", "123456078"]);
    },
  );

  test("are refused where one is wanted, and past the limit", () => {
    expect(() => parseBoard("1 2 3 0\n0 1 2 3")).toThrow("2 boards");
    expect(() => parseBoards("1 2 3 0\n".repeat(MAX_BOARDS + 1))).toThrow("at most 100,000");
  });
});

test.each([
  ["1 2 3 4 5 5 7 8 0", "tile 5 is repeated, and tile 6 is missing"],
  ["1 2/0 0", "the blank (0) is repeated, and tile 3 is missing"],
  ["1 2 3 4 5 6 7 8 10", "a 3x3 board has no tile 10, and the blank (0) is missing"],
  ["1 2 3 4\n5 6 7 8\n9 10 12\n13 14 11 15", "row 3 has 3 numbers, but row 1 has 4"],
  ["1 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "found 15 numbers"],
  ["1 2 3 4 5 0", "give --size 3x2 or --size 2x3"],
  ["1 2 three 0", '"three" is not a tile'],
  ["#DIV/0!,6,7\n2,5,4\n3,0,1", '"#DIV/0!" is not a tile'],
  ["1 2 -3 0", '"-3" is not a tile'],
  ["1 2.5 3 0", '"2.5" is not a tile'],
  ["1 2 \x1b[3m 0", '"\\x1b" is not a tile'],
  ["1 2 3\n4 5\n6 7 0", "lines 1-3: row 2 has 2 numbers, but row 1 has 3"],
  ["1 2 3 0\n1 2 3 0\n\n1 2 2 0", "line 4: tile 2 is repeated"],
  ["1 2 3 4 5 6 7/8 9 10 11 12 13 0", "from 2x2 to 6x6, not 7x2"],
  ["# nothing\n\n", "no board"],
  [",2,3\n4,,6\n7,5,8", "lines 1-3: 2 cells are empty, and only the blank may be"],
  ["1;2;\n4;;\n7;5;", "lines 1-3: 4 cells are empty"],
  ["1,2,3\n4,,6\n7,5,5", "lines 1-3: tile 5 is repeated"],
  ["[1,2,3],\n[4,0,6],\n[7,5,5],", "lines 1-3: tile 5 is repeated"],
  ["1 ".repeat(3000), "line 1 is longer than 4,096"],
])("refuses bad board %#, naming the cause", (text, message) => {
  expect(() => parseBoards(text)).toThrow(InputError);
  expect(() => parseBoards(text)).toThrow(message);
});

test("a size must be in range, and agree with the board", () => {
  expect(parseBoardSize("5")).toEqual({ width: 5, height: 5 });
  expect(() => parseBoardSize("1x4")).toThrow("not 1x4");
  expect(() => parseBoardSize("big")).toThrow("not a size");
  expect(() => parseBoard("1 2 3/4 5 0", parseBoardSize("2x3"))).toThrow("make a 3x2 board");
  expect(() => parseBoard("1 2 3 0", parseBoardSize("3x3"))).toThrow("a 3x3 board has 9");
});
