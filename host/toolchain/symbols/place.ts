import type * as as from "assemblyscript";

/** One of the compiler's paths, and a line from 1. */
export interface CompilerLine {
  path: string;
  line: number;
}

export function placeOf({ source, start }: as.Range): CompilerLine {
  return { path: source.normalizedPath, line: source.lineAt(start) };
}
