import { readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { packagePath } from "../../files/package.js";

/** A kind of project that `handset new` can start. */
export interface Template {
  /** The folders of templates/ that are copied. A later folder's file replaces an earlier one's. */
  folders: string[];
  /** What it is, to follow "Made". */
  description: string;
  /** The file to open first. */
  start: string;
  /** The commands to try first, each with what it does. */
  commands: [string, string][];
  /** The page of docs/ to read first. */
  guide: string;
}

export const TEMPLATES = {
  game: {
    folders: ["assemblyscript", "game"],
    description: "a game",
    start: "src/main.ts",
    commands: [
      ["handset run . --watch", "play it; each save rebuilds"],
      ["handset bench .", "cycles and memory against its budgets"],
      ["npm install", "once, for its tests; then: npm test"],
    ],
    guide: "first-rom.md",
  },
  "maze-solver": {
    folders: ["assemblyscript", "maze-solver"],
    description: "a maze solver",
    start: "src/main.ts",
    commands: [
      ["handset maze solve maze.txt --rom .", "run it, and check its path"],
      ["handset maze compare --rom . --report race.html", "race it against the bundled searches"],
      ["handset bench . --open maze.txt --call solve --lines", "see where its cycles go"],
      ["npm install", "once, for its tests; then: npm test"],
    ],
    guide: "own-solver.md",
  },
  "puzzle-solver": {
    folders: ["assemblyscript", "puzzle-solver"],
    description: "a puzzle solver and a shuffle",
    start: "src/solve.ts",
    commands: [
      ["handset puzzle solve board.txt --rom .", "run it, and check its moves"],
      ["handset puzzle compare --rom . --report race.html", "race it against the bundled solvers"],
      ["handset bench . --open board.txt --call solve --lines", "see where its cycles go"],
      ["npm install", "once, for its tests; then: npm test"],
    ],
    guide: "own-solver.md",
  },
  c: {
    folders: ["c", "../include"],
    description: "a program in C",
    start: "main.c",
    commands: [
      ["make", "compile it, after each change"],
      ["handset bench . --lines --map", "its hottest lines and largest variables"],
      ["handset run . --watch", "run and debug it; each make reloads"],
    ],
    guide: "reference/other-compilers.md",
  },
} satisfies Record<string, Template>;

export type TemplateName = keyof typeof TEMPLATES;

/** Maps the name of each file in a new project to the file that it is copied from. */
export function templateFiles({ folders }: Template): Map<string, string> {
  const files = new Map<string, string>();
  for (const folder of folders) {
    const root = packagePath("templates", folder);
    for (const name of readdirSync(root, { recursive: true, encoding: "utf8" }).sort()) {
      const source = join(root, name);
      // npm leaves files like .gitignore out of a package, so templates have `_` for their leading dot.
      if (statSync(source).isFile()) files.set(name.replaceAll(sep, "/").replace(/^_/, "."), source);
    }
  }
  return files;
}
