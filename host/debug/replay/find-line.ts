// Reads a `FILE:LINE` that the user typed.
import { InputError } from "../../base/errors.js";
import { quote } from "../../base/printable.js";
import { suggestion } from "../../base/suggestion.js";
import type { Place } from "../place.js";

/** The one of `lines`, which are those that have code, that `text` names. Its file is matched by the end of its path. */
export function findLine(text: string, lines: readonly Place[]): Place {
  const [, file, number] = /^(.+):(\d+)$/s.exec(text) ?? [];
  if (!file) throw new InputError(`${quote(text)} is not a file and a line, such as main.ts:12`);
  if (lines.length === 0)
    throw new InputError("the ROM has no source map or DWARF, so its lines are not known");
  const path = findPath(file, [...new Set(lines.map((line) => line.file))]);
  const wanted = { file: path, line: Number(number) };
  const numbers = lines.flatMap((line) => (line.file === path ? [line.line] : [])).sort((a, b) => a - b);
  if (numbers.includes(wanted.line)) return wanted;
  const nearest = [
    numbers.findLast((line) => line < wanted.line),
    numbers.find((line) => line > wanted.line),
  ];
  const hint = nearest.filter((line) => line !== undefined).join(" or ");
  throw new InputError(`line ${number} of ${path} has no code in the ROM; try line ${hint}`);
}

function findPath(file: string, paths: string[]): string {
  const end = file.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
  if (paths.includes(end)) return end;
  // The user's path may also be the longer one, if it starts outside the project.
  const matches = paths.filter((path) => path.endsWith(`/${end}`) || end.endsWith(`/${path}`));
  if (matches.length === 1) return matches[0];
  if (matches.length > 1) {
    throw new InputError(`${quote(file)} could be ${matches.join(" or ")}; give more of its path`);
  }
  const names = paths.map((path) => path.split("/").slice(-end.split("/").length).join("/"));
  throw new InputError(`the ROM has no code from a file ${quote(file)}${suggestion(end, names)}`);
}
