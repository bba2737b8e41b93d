import type { Module, RomFunction } from "../rom/module.js";
import { stackBoundOf } from "../rom/stack-bound.js";

const NAMES_SHOWN = 8;
/** In characters. Rust's names are long, and its formatting code calls itself through many functions. */
const LONGEST_LIST = 80;
const OF_RUST = /\b(core|alloc|std)::/;

/** `tick > draw > fillRect`, or `flood recurses`. */
export function explainStackBound(module: Module): string {
  const { bytes, chain, recursive } = stackBoundOf(module);
  if (bytes !== null) return shortened(chain).join(" > ");
  const dynamic = chain.find((fn) => module.memoryStack?.frames.get(fn) === Number.POSITIVE_INFINITY);
  if (dynamic) return `${dynamic.name} sizes its frame or switches stacks at run time`;
  const names = [...new Set(recursive.map(({ name }) => name))];
  // The author's own functions come before those of Rust's standard library.
  names.sort((a, b) => Number(OF_RUST.test(a)) - Number(OF_RUST.test(b)));
  const shown = names.slice(0, NAMES_SHOWN);
  while (shown.length > 1 && shown.join(", ").length > LONGEST_LIST) shown.pop();
  const more = names.length > shown.length ? ` and ${names.length - shown.length} more` : "";
  return `${shown.join(", ")}${more} ${names.length === 1 ? "recurses" : "recurse"}`;
}

function shortened(chain: RomFunction[]): string[] {
  const names = chain.map(({ name }) => name);
  const hidden = names.length - NAMES_SHOWN;
  return hidden > 1 ? names.toSpliced(NAMES_SHOWN / 2, hidden, `(${hidden} more)`) : names;
}
