// The stack's worst case, in words.
import { memoize } from "../base/memoize.js";
import type { Module, RomFunction } from "../rom/module.js";
import { stackBoundOf } from "../rom/stack-bound.js";

const NAMES_SHOWN = 8;

/** The library may ask for measurements after every frame. */
export const stackBound = memoize(stackBoundOf);

/** `tick > draw > fillRect`, or `flood recurses`. */
export function explainStackBound(module: Module): string {
  const { bytes, chain, recursive } = stackBound(module);
  if (bytes !== null) return shortened(chain).join(" > ");
  const dynamic = chain.find((fn) => module.memoryStack?.frames.get(fn) === Number.POSITIVE_INFINITY);
  if (dynamic) return `${dynamic.name} sizes its frame at run time`;
  return `${shortened(recursive).join(", ")} ${recursive.length === 1 ? "recurses" : "recurse"}`;
}

function shortened(functions: RomFunction[]): string[] {
  const names = functions.map(({ name }) => name);
  const hidden = names.length - NAMES_SHOWN;
  return hidden > 1 ? names.toSpliced(NAMES_SHOWN / 2, hidden, `(${hidden} more)`) : names;
}
