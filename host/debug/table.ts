// All that is known of a ROM's source, as plain data. A reader for each format fills it, and `DebugInfo` looks things up.
import type { Step } from "../dwarf/expression.js";
import type * as map from "../rom/symbols.js";
import type { Block, FileLine, InlinedCall, NamedBytes } from "../rom/symbols.js";
import type { NativeType } from "./variables/native-types.js";

export interface SourceFile {
  /** A reader gives the name that the compiler recorded. The loader replaces it with the one that every view shows. */
  name: string;
  /** Library code is the SDK's or a standard library's. Steps pass over it, and its caller takes the blame. */
  isLibrary: boolean;
  /** The absolute path, which the loader adds if the reader has not. It is for opening the file, and is never shown. */
  path?: string;
  /** The debug information may hold the text itself. */
  text?: string;
}

/** A problem is the end of a sentence that begins with the file's name. */
export type SourceText = { text: string } | { problem: string };

/** The code from `start`, an offset in the ROM file, up to the next range or the end of its function. */
export interface LineRange {
  start: number;
  place: FileLine | null;
  /** The index of the innermost inlined call that the code belongs to. */
  inlinedCall: number | null;
  /** The code only moves values, and the line's real work comes later. So the debugger does not stop here. */
  isEarly?: boolean;
}

export type DataType = map.DataType;

export type Storage =
  | map.Storage
  /** The wasm local with this index, in the call that the variable belongs to. Parameters count as locals. */
  | { kind: "local"; index: number }
  /** These steps of DWARF's lead to the variable, whose type is one of `nativeTypes`. */
  | { kind: "expression"; steps: Step[] }
  | { kind: "optimised out" };

export interface Variable {
  name: string;
  place: FileLine | null;
  /** An index into `types` or `nativeTypes`. */
  type: number;
  storage: Storage;
  /** An index into `blocks`, if the variable stands for that block and never changes. */
  block: number | null;
}

/** Offsets in the ROM file. The instruction at `end` is not in the range. */
export interface CodeRange {
  start: number;
  end: number;
}

/** A local variable or a parameter, in one function or in one inlined copy of it. */
export interface Local extends Pick<Variable, "name" | "place" | "type"> {
  /** The index of the inlined call that it belongs to. */
  inlinedCall: number | null;
  /** Where its name can be used. */
  scope: CodeRange[];
  /** Where its value is, just before each instruction runs. Elsewhere in its scope it is optimised out. */
  locations: (CodeRange & { storage: Storage })[];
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
  /** C and Rust have these in place of `types`. */
  nativeTypes?: NativeType[];
  variables?: Variable[];
  /** In the order of their declarations, so a local comes after any that it hides. */
  locals?: Local[];
  /** Says why the table is empty, if the ROM has debug information that cannot be used. */
  warning?: string;
  /** AssemblyScript has this in place of `locals`. */
  unoptimised?: map.Unoptimised;
}
