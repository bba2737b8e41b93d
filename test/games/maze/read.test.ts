import { describe, expect, it } from "vitest";
import { InputError } from "../../../host/base/errors.js";
import { encodePng } from "../../../host/files/png.js";
import { featuresOf, mazePicture } from "../../../host/games/maze/draw.js";
import { withEnds } from "../../../host/games/maze/ends.js";
import { readMaze } from "../../../host/games/maze/read.js";
import { firmware, mazeOf, TEXTBOOK } from "../../maze/mazes.js";

/** The maze in a file, with `/` between its rows. */
function read(file) {
  const { width, walls, start, exit } = readMaze(Buffer.from(file)).maze;
  const cells = [...walls].map((wall) => (wall ? "#" : "."));
  if (start) cells[start[0] * width + start[1]] = "S";
  if (exit) cells[exit[0] * width + exit[1]] = "E";
  return cells
    .join("")
    .match(new RegExp(`.{${width}}`, "g"))
    .join("/");
}

const SMALL = "####/#..#/##.#";
const CSV = "1,1,1,1\n1,0,0,1\n1,1,0,1\n";
const ROWS = "{1,1,1,1},\n{1,0,0,1},\n{1,1,0,1}";
const LISTS = "[1, 1, 1, 1],\n[1, 0, 0, 1],\n[1, 1, 0, 1]";

describe("a matrix", () => {
  it.each([",", "\uff0c", ";", "\t", " ", "", ", ", "   ", " ; "])("may be separated by %j", (separator) => {
    expect(read(CSV.replaceAll(",", separator))).toBe(SMALL);
  });

  it.each(
    Object.entries({
      "a BOM": `\ufeff${CSV}`,
      "UTF-16": Buffer.from(`\ufeff${CSV}`, "utf16le"),
      "big-endian UTF-16": Buffer.from(`\ufeff${CSV}`, "utf16le").swap16(),
      CRLF: CSV.replaceAll("\n", "\r\n"),
      "blank lines": `\n \n${CSV.replaceAll("\n", "\n\n")}`,
      "empty spreadsheet rows": `,,,\n${CSV.replace("\n", "\n,,,\n")},,,\n`,
      "empty spreadsheet columns": CSV.replace(/^(.+)$/gm, ",,$1,"),
      "a title": `My maze\n${CSV}`,
      "a title in a spreadsheet": `Maze 1,,,\n,,,\n${CSV}`,
      "a title in Chinese": `\u8ff7\u5bab\n${CSV}`,
      "a title with brackets and an underline": `Bob's maze (4 x 3) [v2]\n=====\n2024-01-05\n${CSV}`,
      "a comment": `# 1 = wall, 0 = floor\n${CSV}`,
      "a note below": `${CSV}\nDrawn on Monday\n`,
      "its size above": `3 4\n${CSV.replaceAll(",", " ")}`,
      "its size above, as 4x3": `4x3\n${CSV}`,
      "column letters": `A,B,C,D\n${CSV}`,
      "a data frame's headings": ",0,1,2,3\n0,1,1,1,1\n1,1,0,0,1\n2,1,1,0,1\n",
      exponents: CSV.replace(/\d/g, "$&E+00"),
      quotes: CSV.replace(/\d/g, '"$&"'),
      decimals: CSV.replace(/\d/g, "$&.000000e+00"),
      "full-width digits": CSV.replaceAll("0", "\uff10").replaceAll("1", "\uff11"),
      "slashes for line breaks": "1111/1001/1101",
      "a code fence": `\`\`\`\n${CSV}\`\`\`\n`,
    }),
  )("is the same with %s", (_, file) => {
    expect(read(file)).toBe(SMALL);
  });

  it("may have numbered rows, or the side of its square above", () => {
    expect(read('"","V1","V2"\n"1",0,1\n"2",0,0\n"3",1,0\n"4",1,0')).toBe(".#/../#./#.");
    expect(read("3\n0 1 0\n0 0 0\n1 1 0")).toBe(".#./.../##.");
    expect(["1 1\n0 0", "1\n0", "10\n01"].map(read)).toEqual(["##/..", "#/.", "#./.#"]);
  });

  it("may have marks, one row or one column", () => {
    expect(["S,0\n1,G", "0 1 0", "0\n1\n0"].map(read)).toEqual(["S./#E", ".#.", "./#/."]);
  });
});

describe("an array literal", () => {
  it.each(
    Object.entries({
      Java: `public class Maze {\n  // 1 is a wall\n  static int[][] maze = new int[][] {\n${ROWS}\n};\n}`,
      "Java with typed rows": `int[][] m = {${ROWS.replaceAll("{", "new int[]{")}};`,
      "Java beside a table of moves": `int[][] move = {{0,1},{1,0},{0,-1},{-1,0}};\nint[][] maze = {${ROWS}};`,
      "Java beside a larger table of moves": `int[][] move = {{0,1},{1,1},{1,0},{1,-1},{0,-1},{-1,-1},{-1,0},{-1,1}};\nint[][] maze = {${ROWS}};`,
      C: `#include <stdio.h>\n#define N 4\nconst int maze[3][N] = { /* {0,0} */\n${ROWS},\n};\nint main() { return f(0, 1); }`,
      "flat C": `char maze[3 * 4] = {\n${CSV.replaceAll("\n", ",\n")}};`,
      Python: `# it's a maze\nmaze = [  # [0]\n${LISTS},\n]\nstart = (1, 1)\nend = (2, 2)`,
      "Python tuples": "maze = ((1,1,1,1),(1,0,0,1),(1,1,0,1))",
      NumPy: `np.array([${LISTS}], dtype=int)`,
      "printed NumPy": `[${LISTS.replaceAll(",", "")}]`,
      JSON: JSON.stringify(JSON.parse(`[${LISTS}]`), null, 2),
      "a JSON object": `{"name": "a [maze]", "size": [4, 3], "tags": ["easy", "small"], "grid": [${LISTS}]}`,
      "rows with no wrapper": ROWS,
      "rows under a title": `My maze\n${LISTS}`,
      strings: 'String[] maze = {"####", "#..#", "##.#"};',
      characters: "char m[][4] = {{'#','#','#','#'},{'#',' ',' ','#'},{'#','#',' ','#'}};",
      "flat C whose lines are not its rows": "int maze[3][4] = {1,1,1,1,1,0,\n0,1,1,1,0,1};",
      "a call for each row": 'maze = [list("####"),\n  list("#  #"),\n  list("## #")]',
      "rows appended one by one": `maze = []\n${LISTS.replace(/(\[.*\]),?/g, "maze.append($1)")}`,
      "converted strings": 'char[][] m = {"####".toCharArray(), "#..#".toCharArray(), "##.#".toCharArray()};',
      Rust: `let maze = vec![${LISTS.replaceAll("[", "vec![")}];`,
      "a template string": "const maze = `\n####\n#..#\n##.#\n`;",
      "a string of lines": 'maze = """\n####\n#..#\n##.#\n"""',
    }),
  )("may be %s", (_, file) => {
    expect(read(file)).toBe(SMALL);
  });

  it("may have one row or one column", () => {
    expect(["[[0, 1, 0]]", "m = [[0], [1], [0]]"].map(read)).toEqual([".#.", "./#/."]);
  });
});

describe("a drawing", () => {
  it.each(
    Object.entries({
      dots: "#####\n#S.E#\n#####",
      "spaces and G": "#####\n#S G#\n#####\n",
      "a title": "Level 1\n\n#####\n#S E#\n#####\n",
      "a title as wide as itself": "Maze1\n#####\n#S E#\n#####\n",
      "a banner": "##### Level 1 #####\n#####\n#S.E#\n#####\n",
      "a heading": "# My maze\n#####\n#S.E#\n#####\n",
      "an indent and trailing spaces": "  #####  \n  #S E#\n  ##### \n   \n",
      "gaps between cells": "# # # # #\n# S . E #\n# # # # #",
      "gaps between cells, and spaces for floor": "# # # # #\n# S   E #\n# # # # #",
      "its size above": "3 5\n#####\n#S.E#\n#####",
      "a cell to a spreadsheet column": "#;#;#;#;#\n#;S;.;E;#\n#;#;#;#;#",
      "trailing tabs": "#####\t\n#S.E#\t\n#####\t\n",
    }),
  )("is the same with %s", (_, file) => {
    expect(read(file)).toBe("#####/#S.E#/#####");
  });

  it("keeps spaces at its edges as floor when it has no outer wall", () => {
    expect(read(" S # \n     \n #E  \n")).toBe(".S.#./...../.#E..");
  });

  it("is the same when an editor has trimmed the floor off its rows", () => {
    expect(read("#####\n    #\n### #\n#\n#####")).toBe("#####/....#/###.#/#..../#####");
    expect(read("#####\n#S E\n#####")).toBe("#####/#S.E./#####");
    expect(read("S  #\n #\n   E")).toBe("S..#/.#../...E");
  });

  it("does not take the floor between pillars for gaps", () => {
    expect(read("# # #\n     \n# # #")).toBe("#.#.#/...../#.#.#");
  });

  it("keeps rows whose walls could be a word or an underline", () => {
    expect(read("X XX\n X  \n E  \nX S \nX XX")).toBe("#.##/.#../.E../#.S./#.##");
    expect(read("******\n*  S  \n**    \n******")).toBe("######/#..S../##..../######");
  });

  it("keeps a row of only marks and floor", () => {
    expect(read("S..E\n####")).toBe("S..E/####");
  });
});

describe("a Moving AI map", () => {
  const MAP = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

  it("has ground and swamp for floor, and no marks", () => {
    expect(read(MAP)).toBe("...#/###.");
    expect(read(`\ufeffA title\r\n\r\n${MAP.replaceAll("\n", "\r\n\r\n")}`)).toBe("...#/###.");
  });

  it("must agree with its header", () => {
    expect(() => read(MAP.replace("height 2", "height 3"))).toThrow(
      "line 2, column 1: the height is 3; the map's is 2",
    );
    expect(() => read(MAP.replace("width 4", "width 5"))).toThrow(
      "line 3, column 1: the width is 5; the map's is 4",
    );
    expect(() => read(MAP.replace("width 4", "width 512"))).toThrow(
      "the width is 512; a maze is at most 256x256",
    );
  });
});

describe("a PNG", () => {
  const COLOURS = {
    "#": [0, 0, 0, 255],
    ".": [255, 255, 255, 255],
    S: [0, 200, 0, 255],
    E: [255, 0, 0, 255],
  };
  const png = (drawing, block = 1, colours = {}) => {
    const rows = drawing.split("/").flatMap((row) => Array(block).fill(row));
    const pixels = [...rows.join("")].flatMap((cell) => Array(block).fill({ ...COLOURS, ...colours }[cell]));
    return encodePng({
      width: rows[0].length * block,
      height: rows.length,
      data: Uint8Array.from(pixels.flat()),
    });
  };

  it.each([1, 2, 7])("may have blocks of %i pixels", (block) => {
    expect(read(png(SMALL, block))).toBe(SMALL);
  });

  it("may be in other colours, or have a transparent floor", () => {
    expect(read(png(SMALL, 3, { "#": [20, 40, 160, 255], ".": [250, 240, 190, 255] }))).toBe(SMALL);
    expect(read(png(SMALL, 3, { "#": [200, 0, 0, 255] }))).toBe(SMALL);
    expect(read(png(SMALL, 3, { ".": [0, 0, 0, 0] }))).toBe(SMALL);
  });

  it("may have an editor's data after its end", () => {
    expect(read(Buffer.concat([png(SMALL, 2), Buffer.from("made with Paintbox")]))).toBe(SMALL);
  });

  it("marks the start in green and the exit in red", () => {
    expect(read(png("E.#/#.S", 4))).toBe("E.#/#.S");
  });

  it("reads back from the picture of a solution", () => {
    const maze = mazeOf(TEXTBOOK, [6, 8], [1, 5]);
    const { path } = firmware.solve(maze, "bfs", "8");
    expect(readMaze(encodePng(mazePicture(featuresOf(maze, path, firmware.marks())))).maze).toEqual(maze);
  });

  it("is refused when it is ambiguous or too large", () => {
    expect(() => read(png("#?.", 1, { "?": [128, 128, 128, 255] }))).toThrow("x 1, y 0 is neither dark");
    expect(() => read(png("#EE."))).toThrow("the red cell at row 0, column 2 is a second exit");
    expect(() => read(png(`${"#.".repeat(128)}#`))).toThrow("257x1 cells");
  });
});

describe("a broken file", () => {
  it.each([
    ["", "the file is empty"],
    ["\ufeff \r\n", "the file is empty"],
    [",,\n,,", "the file holds no maze"],
    ["1,1,1\n1,0\n1,1,1", "line 2, column 4: ragged rows: this one has 2 cells, and the one on line 1 has 3"],
    ["1111\n101\n111", "line 1, column 4: ragged rows"],
    [
      "#####\n#S #\n#####",
      "line 2, column 5: ragged rows: this one has 4 cells, and the one on line 1 has 5; add the wall that it lacks, or a space for floor",
    ],
    ["#####\n#S E#\n####", "line 3, column 5: ragged rows"],
    ["#####\n#S  E#\n#####", "line 2, column 6: ragged rows"],
    ["#####\n#S.E\n#####", "line 2, column 5: ragged rows"],
    ["a = [[1,0,1]]\nb = [[0,0,1]]", "this array could be the maze"],
    ["Title\n\n1,1,1\n1,2,1", 'line 4, column 3: unknown character "2"'],
    ["1,x,1\n1,0,1\n1,1,1", 'line 1, column 3: unknown character "x"'],
    ["1,1,1\n1,0,1\n1,one,1", 'line 3, column 3: unknown cell "one"'],
    ["about 1,1,1\n1,0,1\n1,1,1", 'line 1, column 1: unknown cell "about 1"'],
    ["1,1,1,1 is the top wall\n1,0,0,1\n1,1,1,1", "line 1, column 7"],
    ["#######\n#S   E#\n#  o  #", 'line 3, column 4: unknown character "o"'],
    ["#?#\n#.#\n###", 'line 1, column 2: unknown character "?"'],
    ["S.y\n..E", 'line 1, column 3: unknown character "y"'],
    ["#cde###\n#.....#", 'line 1, column 2: unknown character "c"'],
    ["XXXX\nX..#\nXXXX", 'line 2, column 4: unknown character "#"'],
    ["111\n1#1\n111", 'line 2, column 2: unknown character "#"'],
    ["1,,1\n1,0,1", "line 1, column 3: an empty cell"],
    ["1,0\nSecond maze\n0,1", "line 2, column 1: unknown cell"],
    ["#\x1b#", 'unknown character "\\x1b"'],
    ["S.S\n..E", "line 1, column 3: a second start"],
    ["S.E\n..G", "line 2, column 3: a second exit"],
    [`${"0".repeat(257)}\n`.repeat(2), "line 1, column 257: a maze has at most 256 columns"],
    [`${"0,".repeat(300)}0`, "line 1, column 513: a maze has at most 256 columns"],
    ["0\n".repeat(257), "line 257, column 1: a maze has at most 256 rows"],
    [`m = [\n${LISTS}`, 'line 1, column 5: this "[" is never closed'],
    ["m = [[1,0],\n[0,1,\n[1,1]]", "is never closed"],
    ["m = [[1,0],\n[0,-1]]", 'line 2, column 4: unknown cell "-1"'],
    ["m = [[1,0],[0,1],1]", "line 1, column 19: ragged rows"],
    [
      `a = {${ROWS}};\nb = {{0,0},{0,1}};`,
      "line 4, column 5: this array could be the maze, and so could the one on line 1",
    ],
    ["m = [1,0,0,1]", "line 1, column 5: this array does not show where its rows end"],
    ["PK\x03\x04", "save the maze as CSV"],
    ["\x7fELF\x02\0\0\0\0", "neither text nor a PNG"],
    ["version 1\n0\ta.map\t2\t2\t0\t0\t1\t1\t1.4", "give it to --scenarios"],
    ["0".repeat(4 * 2 ** 20 + 1), "a maze is at most 4 MiB"],
  ])("is refused, with the cause (%#)", (file, message) => {
    expect(() => read(file)).toThrow(InputError);
    expect(() => read(file)).toThrow(message);
  });
});

describe("the ends", () => {
  const ends = (text, from, to) => {
    const { start, exit } = withEnds(readMaze(Buffer.from(text)).maze, from, to);
    return `${start} ${exit}`;
  };

  it("are those asked for, else the marks, else the first and last open cells", () => {
    expect(ends("#E.\nS.#", [0, 2], [1, 1])).toBe("0,2 1,1");
    expect(ends("#E.\nS.#")).toBe("1,0 0,1");
    expect(ends("#..\n..#")).toBe("0,1 1,1");
  });

  it("must be open cells of the maze", () => {
    expect(() => ends("#..", [0, 0])).toThrow("the start (row 0, column 0) is on a wall");
    expect(() => ends("#..", undefined, [2, 0])).toThrow("the exit (row 2, column 0) is outside the maze");
    expect(() => ends("##")).toThrow("no open cell");
  });
});
