// Tells a standard library's source files from the author's, by the paths that DWARF records.
import type { Unit } from "./entries.js";

export interface SourcePath {
  /** It starts from the folder in which the compiler ran, if the file lies there. */
  relative: string;
  whole: string;
  /** This says nothing of any computer. It starts with the file's library or crate, or the compiler's folder. */
  short: string;
  isLibrary: boolean;
}

/** A library's file goes by the library's name, and the part of its path that follows the pattern. */
const LIBRARIES: [pattern: RegExp, name: string][] = [
  [/^(\/rustc\/\w+|.*\/rustlib\/src\/rust)\/library\//, "rust"],
  [/^\/rust\/deps\//, "rust"],
  [/^(.*\/)?(libc-top-half\/musl|libc-top-half|libc-bottom-half)\//, "libc"],
  [/^((\.\/){2,}|.*\bwasi-libc[^/]*\/)(?=dlmalloc\/|sysroot\/)/, "libc"],
  [/^(\/usr|.*\/wasi-sysroot)\/include\//, "libc/include"],
  [/^.*\/(compiler-rt|lib\/clang\/[\d.]+)\//, "clang"],
];

export function isAbsolute(path: string): boolean {
  return /^([/\\]|[a-z]:)/i.test(path);
}

/** `path` is one of the files of the unit's line table. */
export function sourcePath({ root }: Unit, path: string): SourcePath {
  const directory = root.text("directory") ?? ".";
  const whole = (isAbsolute(path) ? path : `${directory}/${path}`).replaceAll("\\", "/");
  const library = LIBRARIES.find(([pattern]) => pattern.test(whole));
  const relative = path.startsWith(`${directory}/`) ? path.slice(directory.length + 1) : path;
  const inFolder = isAbsolute(relative)
    ? nameInCrate(whole)
    : `${directory.split(/[/\\]/).at(-1)}/${relative}`;
  const short = library ? whole.replace(library[0], `${library[1]}/`) : inFolder;
  return { relative, whole, short, isLibrary: library !== undefined };
}

/** Most crates have a `src/lib.rs`, so a Rust file keeps the folder that holds its `src`. Any other keeps only its name. */
function nameInCrate(path: string): string {
  const parts = path.split("/");
  const crate = path.endsWith(".rs") ? parts.lastIndexOf("src") - 1 : 0;
  return parts.slice(crate > 0 ? crate : -1).join("/");
}
