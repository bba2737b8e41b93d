// The compiler sees paths relative to the project, and libraries under `~lib/`, so no ROM or source map
// depends on where anything is installed.
import { resolve } from "node:path";
import * as as from "assemblyscript";
import { libraryFiles } from "assemblyscript/asc";
import { decodeText } from "../../base/decode-text.js";
import { InputError } from "../../base/errors.js";
import { MIB } from "../../base/numbers.js";
import { packagePath } from "../../files/package.js";
import { portablePath, shownPath } from "../../files/paths.js";
import type { Workspace } from "../workspace.js";

const LIBRARY = "~lib/";
export const SDK = `${LIBRARY}handset-sim/sdk/`;
const STRINGS = `${LIBRARY}string.ts`;
export const MAX_SOURCE_BYTES = 4 * MIB;

/** The names under `~lib/` that are not packages in node_modules. */
const BUILT_IN = new Set(["handset-sim", ...Object.keys(libraryFiles).map((name) => name.split("/")[0])]);

/** Whether a path is the SDK's or the standard library's. A package counts as the user's, and keeps the same rules. */
export function isLibrary(path: string): boolean {
  return path.startsWith(LIBRARY) && BUILT_IN.has(path.slice(LIBRARY.length).replace(/\/.*|\.ts$/, ""));
}

export function isUsers(node: as.Node): boolean {
  return !isLibrary(node.range.source.normalizedPath);
}

/** The file behind one of the compiler's paths, or null for the standard library and generated modules. */
export function fileOf(path: string, dir: string): string | null {
  if (path === STRINGS) return packagePath("assembly/sdk/runtime/string.ts");
  if (path.startsWith(SDK)) return packagePath("assembly/sdk", path.slice(SDK.length));
  return isLibrary(path) ? null : resolve(dir, mappedPath(path));
}

/** How a source map names one of the compiler's paths. */
export function mappedPath(path: string): string {
  if (path === STRINGS) return "handset-sim/sdk/runtime/string.ts";
  if (path.startsWith(`${LIBRARY}handset-sim/`)) return path.slice(LIBRARY.length);
  return path.replace(LIBRARY, isLibrary(path) ? "assemblyscript/std/" : "node_modules/");
}

/**
 * Parses `entry` and all that it imports. `generated` has the text of modules that are in no file, and `implied`
 * names the SDK's files that the build itself makes calls to.
 */
export function parseSources(
  program: as.Program,
  entry: string,
  generated: Record<string, string>,
  implied: string[],
  { dir, inputs }: Workspace,
): void {
  const modules = new Map(Object.entries({ ...libraryFiles, ...generated }));
  const textOf = (path: string) => {
    const file = fileOf(path, dir);
    const name = path.slice(LIBRARY.length, -".ts".length);
    if (!file || (isLibrary(path) && Object.hasOwn(generated, name))) return modules.get(name);
    return inputs.exists(file) ? decodeText(inputs.read(file, MAX_SOURCE_BYTES, "a source file")) : undefined;
  };
  const parse = (path: string, isEntry = false) => {
    const text = textOf(path);
    if (text !== undefined) as.parse(program, text, path, isEntry);
    return text !== undefined;
  };
  for (const name of Object.keys(libraryFiles)) if (!name.includes("/")) parse(`${LIBRARY}${name}.ts`);
  parse(`${LIBRARY}rt/index-stub.ts`, true);
  for (const path of implied) parse(path);
  if (!entry.endsWith(".ts")) throw new InputError(`${shownPath(entry)}: a source file's name ends in .ts`);
  if (!parse(portablePath(dir, entry), true)) {
    throw new InputError(`${shownPath(entry)}: no such file, though the manifest names it`);
  }
  for (let path = as.nextFile(program); path !== null; path = as.nextFile(program)) {
    if (parse(`${path}.ts`) || parse(`${path}/index.ts`)) continue;
    // A package's name alone stands for its folder "assembly". Given no text, the compiler reports the import.
    const isPackage = path.startsWith(LIBRARY) && textOf(`${path}/assembly/index.ts`) !== undefined;
    if (isPackage) as.parse(program, 'export * from "./assembly/index";', `${path}/index.ts`, false);
    else as.parse(program, null, `${path}.ts`, false);
  }
}
