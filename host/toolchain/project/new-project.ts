import { lstatSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { crc32 } from "../../base/bytes.js";
import { InputError } from "../../base/errors.js";
import { packagePath } from "../../files/package.js";
import { shownPath } from "../../files/paths.js";
import { fileProblem, ignoringFileErrors } from "../../files/problems.js";
import { writeWhole } from "../../files/write.js";
import { TEMPLATES, type Template, templateFiles } from "./templates.js";

const LONGEST_NAME = 64;

/**
 * Copies a template into `folder`: all of its files or none, and none if one is there already.
 * Returns a function that removes the project again, with what its first build makes.
 */
export function createProject(folder: string, template: Template = TEMPLATES.game): () => void {
  const dir = resolve(folder);
  const files = [...templateFiles(template)].map(([name, source]) => ({ source, path: join(dir, name) }));
  const rom = join(dir, `${idFrom(basename(dir))}.wasm`);
  const remove = claim(dir, [...files.map(({ path }) => path), rom, `${rom}.map`]);
  try {
    for (const { source, path } of files) writeWhole(path, contentOf(source, basename(dir)));
  } catch (error) {
    remove();
    throw error;
  }
  return remove;
}

/** Makes sure that `paths` are free, and returns a function that removes them and the folders made for them. */
function claim(dir: string, paths: string[]): () => void {
  const exists = (path: string) => {
    try {
      return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
    } catch (error) {
      throw new InputError(`cannot make a project in ${shownPath(dir)}: ${fileProblem(error)}`);
    }
  };
  const taken = paths.filter(exists);
  if (taken.length > 0) {
    const list = taken.slice(0, 3).map(shownPath);
    const more = taken.length > list.length ? ` and ${taken.length - list.length} more` : "";
    throw new InputError(
      `nothing was written, so as not to overwrite ${list.join(", ")}${more}; choose another folder`,
    );
  }
  const newFolders = new Set<string>();
  for (const path of paths) {
    for (let up = dirname(path); up !== dirname(up) && !exists(up); up = dirname(up)) newFolders.add(up);
  }
  const cache = join(dir, ".handset");
  const made = exists(cache) ? paths : [...paths, cache];
  return () => {
    for (const path of made) ignoringFileErrors(() => rmSync(path, { recursive: true }));
    const deepestFirst = [...newFolders].sort((a, b) => b.length - a.length);
    for (const folder of deepestFirst) ignoringFileErrors(() => rmdirSync(folder));
  };
}

/** A template's file, with the project's own names in place of "my-game" and "My game". */
function contentOf(source: string, folderName: string): Uint8Array | string {
  const bytes = readFileSync(source);
  if (source.endsWith(".png")) return bytes;
  const values: Record<string, string> = {
    "my-game": idFrom(folderName),
    "My game": titleFrom(folderName),
    // The tests and the Makefile run the copy of handset-sim that made the project, however that was installed.
    "path/to/handset.js": packagePath("dist", "handset.js").replaceAll("\\", "/"),
    "file:..": `file:${packagePath().replaceAll("\\", "/")}`,
  };
  const escaped = (text: string) => (source.endsWith(".json") ? JSON.stringify(text).slice(1, -1) : text);
  return bytes
    .toString()
    .replace(/my-game|My game|file:\.\.|path\/to\/handset\.js/g, (placeholder) =>
      escaped(values[placeholder]),
    );
}

function idFrom(folderName: string): string {
  const letters = folderName.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const id = (letters.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, LONGEST_NAME);
  // Stores belong to ids, so names without Latin letters must not all get the same one.
  return id || `game-${crc32(Buffer.from(folderName)).toString(16)}`;
}

function titleFrom(folderName: string): string {
  const words = folderName
    .replace(/[\s_-]+/g, " ")
    .trim()
    .slice(0, LONGEST_NAME - 2);
  return words.charAt(0).toUpperCase() + words.slice(1) || "Game";
}
