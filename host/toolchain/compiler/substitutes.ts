// The standard library takes every string for UTF-16 in RAM, and ours are UTF-8. Where that matters, and where it
// sorts wrongly, the SDK has a function to call instead.
import * as as from "assemblyscript";
import { SDK } from "./sources.js";

/** The SDK's function for each of the standard library's, both by the compiler's names. */
export type Substitutes = ReadonlyMap<string, string>;

const PARSE = `${SDK}runtime/parse`;
const STRINGS = `${SDK}runtime/generator-strings`;
const SORT = `${SDK}runtime/generator-sort`;

/** All else that firmware could do with a string needs an allocator or floats, and is refused for that. */
export const FIRMWARE_SUBSTITUTES: Substitutes = new Map([
  ["~lib/util/string/strtol", `${PARSE}/parseInteger`],
  ["~lib/util/string/strtob", `${PARSE}/parseBoolean`],
]);

export const GENERATOR_SUBSTITUTES: Substitutes = new Map([
  ...FIRMWARE_SUBSTITUTES,
  ["~lib/util/sort/SORT", `${SORT}/sort`],
  ["~lib/util/sort/COMPARATOR", `${SORT}/defaultOrder`],
  ["~lib/util/string/isSpace", `${PARSE}/isSpace`],
  ["~lib/string/String.UTF8.byteLength", `${STRINGS}/byteLength`],
  ["~lib/string/String.UTF8.encodeUnsafe", `${STRINGS}/encodeUnsafe`],
  ["~lib/string/String.UTF8.decodeUnsafe", `${STRINGS}/decodeUnsafe`],
  ["~lib/string/String.fromCharCode", `${STRINGS}/fromCharCode`],
  ["~lib/string/String.fromCharCodes", `${STRINGS}/fromCharCodes`],
  ["~lib/string/String.fromCodePoint", `${STRINGS}/fromCodePoint`],
  ["~lib/string/String#codePointAt", `${STRINGS}/codePointAt`],
  ["~lib/string/String#toUpperCase", `${STRINGS}/toUpperCase`],
  ["~lib/string/String#toLowerCase", `${STRINGS}/toLowerCase`],
]);

/** The files that hold the substitutes. They must be parsed although nothing imports them. */
export function filesOf(substitutes: Substitutes): string[] {
  return [...new Set([...substitutes.values()].map((name) => name.replace(/\/\w+$/, ".ts")))];
}

/** The function that code in `flow` gets when it calls `callee`. A substitute may itself call the original. */
export function substituted(callee: as.Function, flow: as.Flow, substitutes: Substitutes): as.Function {
  const { program, sourceFunction } = flow;
  const substitute = program.elementsByName.get(substitutes.get(callee.prototype.internalName) ?? "");
  if (!(substitute instanceof as.FunctionPrototype)) return callee;
  // A function's defaults are filled in by a stub, which goes on to call it.
  if (substitute.file === sourceFunction.file || sourceFunction.original === callee) return callee;
  return program.resolver.resolveFunction(substitute, callee.typeArguments) ?? callee;
}
