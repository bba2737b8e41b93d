// The most stack that any run of a ROM can need, from its call graph.
import { memoize } from "../base/memoize.js";
import { callGraphOf, entryPoints } from "./call-graph.js";
import { frameBytes, type Module, type RomFunction } from "./module.js";

export interface StackBound {
  /** Null if calls can recurse, or if a function decides at run time how much it takes. */
  bytes: number | null;
  /** The calls that need that much, the outermost first. Empty if calls can recurse. */
  chain: RomFunction[];
  /** The functions that can come to call themselves. */
  recursive: RomFunction[];
}

/** It is worked out once, since the library may ask for measurements after every frame. */
export const stackBoundOf = memoize((module: Module): StackBound => {
  const { callees, order, recursive } = callGraphOf(module);
  /** Imports, and the graph's nodes for indirect calls, take no stack. */
  const withFrames = (nodes: Iterable<number>): RomFunction[] =>
    [...nodes].map((node) => module.functions[node]).filter((fn) => fn && !fn.imported);
  if (recursive.size > 0) {
    return { bytes: null, chain: [], recursive: withFrames([...recursive].sort((a, b) => a - b)) };
  }

  const needs: number[] = [];
  const deepestOf = (nodes: number[]): number | undefined =>
    nodes.reduce((best, node) => (needs[node] > needs[best] ? node : best), nodes[0]);
  for (const node of order) {
    const [fn] = withFrames([node]);
    needs[node] =
      (fn ? frameBytes(fn) + (module.memoryStack?.frames.get(fn) ?? 0) : 0) +
      (needs[deepestOf(callees[node]) ?? -1] ?? 0);
  }
  const path: number[] = [];
  for (let node = deepestOf(entryPoints(module)); node !== undefined; node = deepestOf(callees[node]))
    path.push(node);
  const bytes = needs[path[0]];
  return { bytes: Number.isFinite(bytes) ? bytes : null, chain: withFrames(path), recursive: [] };
});
