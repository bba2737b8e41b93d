// Functions' types in C. Everything is named by number, so no text from a ROM reaches the compiler.
import type { Signature, ValueType } from "../../wasm/types.js";
import { C_TYPES } from "./operations.js";

/** Several results are returned in a struct, which is named after their types. */
export function resultType(results: ValueType[]): string {
  if (results.length > 1) return `results_${results.join("_")}`;
  return results.length === 0 ? "void" : C_TYPES[results[0]];
}

export function resultStruct(results: ValueType[]): string {
  const fields = results.map((type, nth) => `${C_TYPES[type]} r${nth};`);
  return `typedef struct { ${fields.join(" ")} } ${resultType(results)};`;
}

/** `name` is a function's, or `(*)` for the type of a pointer. The parameters are the first locals. */
export function declaration(name: string, { params, results }: Signature): string {
  const list = params.map((type, nth) => `${C_TYPES[type]} local${nth}`);
  return `${resultType(results)} ${name}(${list.join(", ") || "void"})`;
}

/** A statement that makes `call` and puts each of its results in one of `places`. */
export function callInto(places: string[], results: ValueType[], call: string): string {
  if (places.length <= 1) return `${[...places, call].join(" = ")};`;
  const moves = places.map((place, nth) => `${place} = all.r${nth};`);
  return `{ ${resultType(results)} all = ${call}; ${moves.join(" ")} }`;
}
