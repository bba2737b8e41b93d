// What the build knows of a ROM beyond its lines. It is kept in the source map, in the field `x_handset`, so it
// adds nothing to the ROM's size. The toolchain writes it, and host/debug reads it.
import * as v from "valibot";

export const SYMBOLS_VERSION = 1;

/** The name of bytes that only keep what follows them aligned. */
export const PADDING = "(padding)";

/** The toolchain names library files by their package, and the author's by their path from the project. */
export const LIBRARY_SOURCE = /^(handset-sim\/sdk|assemblyscript\/std)\//;

/** A ROM from another compiler has its assets' names and sizes here, as JSON. Like DWARF, it is no part of the ROM. */
export const FLASH_NAMES_SECTION = ".debug_flash";

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** An index into the list of source files, and a line from 1. */
const FileLine = v.tuple([count, count]);

export const NamedBytes = v.object({ name: v.string(), bytes: count });

/** A range of RAM that the build set aside. */
const Block = v.object({ name: v.string(), place: v.nullable(FileLine), address: count, bytes: count });

/** A call whose place the callee's code has taken. A mapping in that code gives the call's index as its name. */
const InlinedCall = v.object({
  function: v.string(),
  /** Where the call is written. An optimiser that has merged two calls knows no place. */
  place: v.nullable(FileLine),
  /** The earlier entry in whose code the call stands, if the caller was inlined too. */
  within: v.nullable(count),
});

const name = v.string();

/** A field that lies inside its record. The words of its header that are not 0 are written only when it is used. */
const Embedded = v.object({ bytes: count, header: v.array(v.number()) });

/** Types refer to one another by their indices in `types`. Those after `address` are references. */
const DataType = v.variant("kind", [
  v.object({
    kind: v.literal("integer"),
    name,
    bytes: v.pipe(count, v.minValue(1), v.maxValue(16)),
    signed: v.boolean(),
  }),
  v.object({ kind: v.literal("enum"), name, values: v.array(v.object({ name, value: v.number() })) }),
  v.object({ kind: v.picklist(["bool", "address", "string", "TextBuffer", "Grid"]), name }),
  v.object({
    kind: v.literal("list"),
    name,
    layout: v.picklist(["IntArray", "Stack", "Queue", "Heap", "StaticArray", "Array", "RecordArray", "Pool"]),
    item: count,
  }),
  v.object({
    kind: v.literal("record"),
    name,
    bytes: count,
    fields: v.array(v.object({ name, offset: count, type: count, embedded: v.optional(Embedded) })),
  }),
]);

const Constant = v.object({
  kind: v.literal("constant"),
  value: v.pipe(v.string(), v.regex(/^-?\d{1,20}$/)),
});

/** Where a variable's own bits are. For a reference, those are the address of what it refers to. */
const Storage = v.variant("kind", [
  Constant,
  v.object({ kind: v.literal("global"), index: count }),
  v.object({ kind: v.literal("gone") }),
]);

const Variable = v.object({
  name,
  place: FileLine,
  type: count,
  storage: Storage,
  /** An index into `blocks`, if the variable stands for that block and never changes. */
  block: v.nullable(count),
});

/** A local variable or a parameter of the unoptimised code. Each copy of an `@inline` function has its own. */
const Local = v.object({
  name,
  place: v.nullable(FileLine),
  type: count,
  inlinedCall: v.nullable(count),
  /** The start and the end of each range of code in which it can be named. */
  scope: v.array(v.tuple([count, count])),
  /** Null if its value comes from a variable that the optimiser removed, and so cannot be known. */
  storage: v.nullable(v.variant("kind", [Constant, v.object({ kind: v.literal("local"), index: count })])),
});

/** The ROM's code as it was before the optimiser ran. The debugger runs it to learn the values of locals. */
const Unoptimised = v.object({
  /** A .wasm file in base64. The offsets in the fields below are offsets in it. */
  wasm: v.string(),
  /** The mappings and the inlined calls have the same form as the ROM's own, and use the same list of source files. */
  mappings: v.string(),
  inlinedCalls: v.array(InlinedCall),
  locals: v.array(Local),
  /** For each of its functions and globals, the index in the ROM. It is null for one that is gone or constant there. */
  romFunctions: v.array(v.nullable(count)),
  romGlobals: v.array(v.nullable(count)),
});

export const Symbols = v.object({
  version: v.literal(SYMBOLS_VERSION),
  /** The CRC-32 of the ROM file that the map describes. Every version has this field. */
  romCrc: count,
  /** In the order of their addresses. */
  blocks: v.array(Block),
  flash: v.array(NamedBytes),
  inlinedCalls: v.array(InlinedCall),
  types: v.array(DataType),
  variables: v.array(Variable),
  /** Earlier releases did not write this. */
  unoptimised: v.optional(Unoptimised),
});

export type FileLine = v.InferOutput<typeof FileLine>;
export type NamedBytes = v.InferOutput<typeof NamedBytes>;
export type InlinedCall = v.InferOutput<typeof InlinedCall>;
export type DataType = v.InferOutput<typeof DataType>;
export type Storage = v.InferOutput<typeof Storage>;
export type Variable = v.InferOutput<typeof Variable>;
export type Unoptimised = v.InferOutput<typeof Unoptimised>;
export type Block = v.InferOutput<typeof Block>;
export type Symbols = v.InferOutput<typeof Symbols>;
