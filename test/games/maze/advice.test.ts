// Whatever flags the reader advises must work when they are typed as printed.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../../host/base/errors.js";
import { draftOf } from "../../../host/games/maze/draft.js";
import { settleEnds } from "../../../host/games/maze/ends.js";
import { readMaze } from "../../../host/games/maze/read.js";
import { firmware } from "../../maze/mazes.js";

const file = (name) => readFileSync(new URL(`files/${name}`, import.meta.url));
const read = (text, { from, to, ...symbols } = {}) =>
  settleEnds(readMaze(Buffer.from(text), symbols), from, to);

function refusalOf(text) {
  try {
    read(text);
    return "";
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message;
  }
}

/** The flags in a message, as a shell would pass them on. */
function flagsIn(message) {
  const words = message.matchAll(/--(wall|floor|start|exit|from|to) (?:"([^"$`\\]+)"|'(.+?)'|(\d+),(\d+))/g);
  return Object.fromEntries(
    [...words].map(([, name, a, b, row, column]) => [name, a ?? b ?? [+row, +column]]),
  );
}

describe("a file that follows no convention", () => {
  it.each([
    ["at-walls.txt", '--wall "@" --floor "." --start "S" --exit "E"', 6],
    ["hash-walls-plus-floor.txt", '--wall "#" --floor "+" --start "M" --exit "C"', 6],
    ["spaces-and-zeros.txt", '--wall "0" --floor " "', 5],
    ["--#-\n#---\n--#-", '--wall "#" --floor "-"', 5],
    ["kkkkk\nkvvvk\nkkkvk\nkkkkk", '--wall "k" --floor "v"', 3],
    ["#####\n#$.@#\n#####", `--wall "#" --floor "." --start "@" --exit '$'`, 2],
    ["11111\n1r0e1\n11111", '--wall "1" --floor "0" --start "r" --exit "e"', 2],
    ["11122\n1p  2\n1  g2\n33333", '--wall "123" --floor " " --start "p" --exit "g"', 3],
    ["+--+--+\n|p   g|\n+--+--+", '--wall "+-|" --floor " " --start "p" --exit "g"', 4],
    ["#####\n#F..#\n###.#", '--wall "#" --floor "." --exit "F"', 3],
    ["2 4\n0 0\n0 3\n.#..\n....", "--from 0,0 --to 0,3", 5],
    ["3 4\n0 0\n0 3\n_**_\n____\n*__*", '--wall "*" --floor "_" --from 0,0 --to 0,3', 5],
  ])("gets advice that gives the right answer: %j", (given, advice, steps) => {
    const text = given.endsWith(".txt") ? file(given) : given;
    const refusal = refusalOf(text);
    expect(refusal.slice(refusal.lastIndexOf("with --") + 5)).toBe(advice);
    expect(firmware.solve(read(text, flagsIn(refusal)).maze, "bfs", "4").steps).toBe(steps);
  });

  it.each([
    ["either symbol could be the wall", "kvk\nvkv\nkkv", "Say which are walls with --wall"],
    ["any of three could be the start", "#######\n#U.C.F#\n#..E..#\n#######", "with --start and --exit"],
    ["it is a list of edges", "0 1\n1 2\n1 3\n3 2\n2 4\n3 5\n4 5\n4 7\n5 6\n7 6", "Say which are walls"],
    ["its lines may be walls or paths", "#####\n#S-O#\n#|#|#\n#O-E#\n#####", "Say which are walls"],
    ["its path may be drawn in #", "oooooo\n@###oo\nooo##%\noooooo", "Say which are walls"],
    ["its digits may be costs", "#123S32\n11#21#2\n3##3123\nE231###\n23#2131", "Say which are walls"],
    ["it has two starts", "#######\n#S.,.S#\n#..G..#\n#######", "with --start and --exit"],
    ["one cell may be a slip", "#?##\n#..#\n####", "Say which are walls"],
    ["one cell is no number", "NaN,1,1\n1,0,E\n1,0,1", "Say which are walls"],
    ["its walls are underlines", "_______\n|  _  |\n|_|___|", "Say which are walls"],
    [
      "its numbers give the ends in two ways",
      "3 3\n0 2\n2 0\n...\n.#.\n...",
      "--from ROW,COL and --to ROW,COL",
    ],
  ])("is told what is needed if %s", (_, text, need) => {
    expect(refusalOf(text)).toContain(need);
    expect(flagsIn(refusalOf(text))).toEqual({});
  });

  it("gets no advice that would make both ends one cell", () => {
    expect(refusalOf("@@@@@\n@  P@\n@@@@@")).toMatch(
      /"@" \(12\), " " \(2\), "P" \(1\)\. Say which are walls/,
    );
  });

  it("only ever gets advice that reads the whole grid, with two different ends", () => {
    const alphabet = fc.shuffledSubarray([..."#@%X*+-. 01oSEPMC$k"], { minLength: 3, maxLength: 5 });
    const grids = fc.tuple(alphabet, fc.integer({ min: 2, max: 6 })).chain(([[a, b, ...marks], width]) => {
      const cell = fc.constantFrom(a, a, a, a, b, b, b, b, ...marks);
      const row = fc.array(cell, { minLength: width, maxLength: width }).map((cells) => cells.join(""));
      return fc.array(row, { minLength: 2, maxLength: 5 });
    });
    let advised = 0;
    for (const rows of fc.sample(grids, { seed: 1, numRuns: 500 })) {
      const text = rows.join("\n");
      const flags = flagsIn(refusalOf(text));
      if (Object.keys(flags).length === 0) continue;
      advised++;
      const { maze } = read(text, flags);
      expect(maze.start, text).not.toEqual(maze.exit);
    }
    expect(advised).toBeGreaterThan(100);
  });
});

it("a short row is told to add a cell in the file's own symbols, and either then reads", () => {
  const text = file("short-wall-row.txt").toString();
  expect(refusalOf(text)).toMatch(/^line 5, column 7: .*add the wall that it lacks, or a space for floor$/);
  for (const cell of "# ") expect(refusalOf(text.replace("\n#    #\n", `\n#    #${cell}\n`))).toBe("");
});

it("a first row that looks like a word is no title", () => {
  expect(read("sxe\noxo\nooo").maze).toMatchObject({ height: 3, start: [0, 0], exit: [0, 2] });
});

it.each([
  ["#####\n#S..##\n#..E#\n#####", "wall"],
  ["1,1,1,1\n1,,\n1,1,1,1", "floor"],
])("the window offers what the short rows of %j lack as %s", (text, meaning) => {
  expect(draftOf(Buffer.from(text)).legend).toContainEqual(["", meaning]);
});
