import { expect, it } from "vitest";
import { findLine } from "../../host/debug/replay/find-line.js";

const LINES = [
  { file: "src/menu/view.ts", line: 9 },
  { file: "src/menu/view.ts", line: 3 },
  { file: "src/play/view.ts", line: 3 },
  { file: "src/preview.ts", line: 3 },
];

it("matches a file by whole names at the end of its path", () => {
  expect(findLine("menu/view.ts:9", LINES)).toEqual(LINES[0]);
  expect(findLine("./src/play/view.ts:3", LINES)).toEqual(LINES[2]);
  expect(findLine("game\\src\\play\\view.ts:3", LINES)).toEqual(LINES[2]);
  expect(() => findLine("review.ts:3", LINES)).toThrow("no code from a file");
});

it("names the choices for an ambiguous file, and the lines around one without code", () => {
  expect(() => findLine("view.ts:3", LINES)).toThrow("could be src/menu/view.ts or src/play/view.ts;");
  expect(() => findLine("menu/view.ts:5", LINES)).toThrow("try line 3 or 9");
});
