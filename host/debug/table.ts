// All that is known of a ROM's source, as plain data. A reader for each format fills it, and `DebugInfo` looks things up.
import type { Block, DataType, FileLine, InlinedCall, NamedBytes, Variable } from "../rom/symbols.js";

export interface SourceFile {
  /** A reader gives the name that the compiler recorded. The loader replaces it with the one that every view shows. */
  name: string;
  /** Library code is the SDK's or a standard library's. Steps pass over it, and its caller takes the blame. */
  isLibrary: boolean;
  /** The loader adds the absolute path. It is for opening the file, and is never shown. */
  path?: string;
  /** The debug information may hold the text itself. */
  text?: string;
}

/** The code from `start`, an offset in the ROM file, up to the next range or the end of its function. */
export interface LineRange {
  start: number;
  place: FileLine | null;
  /** The index of the innermost inlined call that the code belongs to. */
  inlinedCall: number | null;
}

/** A part that the format does not record is left out. */
export interface DebugTable {
  files: SourceFile[];
  /** In the order of the code. */
  lines: LineRange[];
  inlinedCalls?: InlinedCall[];
  /** In the order of their addresses. */
  blocks?: Block[];
  flash?: NamedBytes[];
  types?: DataType[];
  variables?: Variable[];
}
