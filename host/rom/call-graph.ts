// Which functions can call which. An indirect call may reach any function of its signature in the table.
import { formatSignature } from "../wasm/types.js";
import type { Module } from "./module.js";

/**
 * Its first nodes are the module's functions, by index. After them comes a node for each signature that is
 * called through the table, so that many callers and many targets need few edges.
 */
export interface CallGraph {
  callees: number[][];
  /** The nodes that can be reached from an entry point, each after all that it calls outside its own cycle. */
  order: number[];
  /** The nodes in `order` that can come to call themselves. */
  recursive: Set<number>;
}

/** The functions that the host can call: every export, and the start function. */
export function entryPoints({ exports, start }: Module): number[] {
  return [...new Set([...exports.values(), ...(start === null ? [] : [start])])];
}

export function callGraphOf(module: Module): CallGraph {
  const callees = readCalls(module);
  const components = stronglyConnected(callees, entryPoints(module));
  const cycles = components.filter((nodes) => nodes.length > 1 || callees[nodes[0]].includes(nodes[0]));
  return { callees, order: components.flat(), recursive: new Set(cycles.flat()) };
}

function readCalls({ functions, elements }: Module): number[][] {
  const callees: number[][] = functions.map(() => []);
  const nodeOfSignature = new Map<string, number>();
  for (const index of new Set(elements.flatMap((segment) => segment.functions))) {
    const signature = formatSignature(functions[index].signature);
    const node = nodeOfSignature.get(signature) ?? callees.push([]) - 1;
    nodeOfSignature.set(signature, node);
    callees[node].push(index);
  }
  functions.forEach(({ code }, caller) => {
    const called = new Set<number>();
    code.forEach(({ op, arg, signature }) => {
      if (op === "call") called.add(arg);
      const node = op === "call_indirect" && signature && nodeOfSignature.get(formatSignature(signature));
      if (node) called.add(node);
    });
    callees[caller] = [...called];
  });
  return callees;
}

/** Tarjan's algorithm, with a stack of its own, since a chain of calls may be longer than the engine's. */
function stronglyConnected(edges: number[][], roots: number[]): number[][] {
  const components: number[][] = [];
  const unassigned: number[] = [];
  /** For each node that has been met: the lowest place in `unassigned` that it leads to. */
  const lowest: number[] = [];
  const path: { node: number; place: number; nextEdge: number }[] = [];
  const visit = (node: number): void => {
    lowest[node] = unassigned.push(node) - 1;
    path.push({ node, place: lowest[node], nextEdge: 0 });
  };
  for (const root of roots) {
    if (lowest[root] === undefined) visit(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = edges[top.node][top.nextEdge];
      if (next === undefined) {
        path.pop();
        if (lowest[top.node] < top.place) continue;
        const component = unassigned.splice(top.place);
        for (const node of component) lowest[node] = Number.POSITIVE_INFINITY;
        components.push(component);
      } else if (lowest[next] === undefined) visit(next);
      else {
        lowest[top.node] = Math.min(lowest[top.node], lowest[next]);
        top.nextEdge++;
      }
    }
  }
  return components;
}
