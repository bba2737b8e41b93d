import { memoize } from "../base/memoize.js";
import type { DebugInfo } from "../debug/debug-info.js";
import { formatPlace } from "../debug/place.js";
import type { CallNode } from "../machine/probes/call-tree.js";
import { addCosts, type Costs, noCosts } from "../machine/probes/costs.js";

/** Its `Costs` are those of the function itself. */
export interface FunctionCost extends Costs {
  name: string;
  /** Where its code starts in the ROM file; null for an import. */
  offset: number | null;
  calls: number;
  /** Cycles in the function itself. Over all functions, these add up to the cycles profiled. */
  self: number;
  /** Cycles in the function and in all that it calls; a recursive function's cycles count once. */
  total: number;
}

export interface FunctionProfile extends Omit<FunctionCost, "offset"> {
  /** `file:line`, or null without debug information. */
  source: string | null;
}

export function totalCycles(node: CallNode): number {
  return node.children.reduce((sum, child) => sum + totalCycles(child), node.self);
}

/** A row for each function that ran, the most self cycles first. */
export function functionCosts(root: CallNode): FunctionCost[] {
  const rows = new Map<number | string, FunctionCost>();
  const active = new Set<FunctionCost>();
  const visit = (node: CallNode): number => {
    const { name, offset, calls, self, children } = node;
    const row = rows.get(identity(node)) ?? { name, offset, calls: 0, self: 0, ...noCosts(), total: 0 };
    rows.set(identity(node), row);
    // A function that is already on the path adds nothing to its total, which the outer call covers.
    const outermost = !active.has(row);
    active.add(row);
    const total = children.reduce((sum, child) => sum + visit(child), self);
    row.calls += calls;
    row.self += self;
    addCosts(row, node);
    if (outermost) {
      row.total += total;
      active.delete(row);
    }
    return total;
  };
  root.children.forEach(visit);
  return [...rows.values()].sort((a, b) => b.self - a.self || b.total - a.total);
}

/** The same rows, as the JSON and the library give them. */
export function functionProfiles(root: CallNode, debug: DebugInfo): FunctionProfile[] {
  return functionCosts(root).map(({ offset, ...cost }) => ({
    ...cost,
    source: formatPlace(debug.placeAt(offset)),
  }));
}

/** Each node's callees by `identity`, kept between merges so that no merge has to search for one. */
const calleesOf = memoize(
  (node: CallNode) => new Map(node.children.map((child) => [identity(child), child])),
);

/** Adds the counts of `more` to `tree`. */
export function addProfile(tree: CallNode, more: CallNode): CallNode {
  tree.calls += more.calls;
  tree.self += more.self;
  addCosts(tree, more);
  for (const child of more.children) {
    const callees = calleesOf(tree);
    let callee = callees.get(identity(child));
    if (!callee) {
      callee = { ...child, calls: 0, self: 0, ...noCosts(), children: [] };
      callees.set(identity(child), callee);
      tree.children.push(callee);
    }
    addProfile(callee, child);
  }
  return tree;
}

/** Two functions may share a name, but not their code. An import has only its name. */
function identity({ name, offset }: CallNode): number | string {
  return offset ?? name;
}
