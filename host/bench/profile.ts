import type { CallNode } from "../machine/call-tree.js";

export interface FunctionCost {
  name: string;
  /** Where its code starts in the ROM file; null for an import. */
  offset: number | null;
  calls: number;
  /** Cycles in the function itself. Over all functions, these add up to the cycles profiled. */
  self: number;
  /** With all that it calls; a recursive function's cycles count once. */
  total: number;
}

export function totalCycles(node: CallNode): number {
  return node.children.reduce((sum, child) => sum + totalCycles(child), node.self);
}

/** A row for each function that ran, the most self cycles first. */
export function functionCosts(root: CallNode): FunctionCost[] {
  const rows = new Map<number | string, FunctionCost>();
  const active = new Set<FunctionCost>();
  const visit = ({ name, offset, calls, self, children }: CallNode): number => {
    // Two functions may share a name, but not their code.
    const row = rows.get(offset ?? name) ?? { name, offset, calls: 0, self: 0, total: 0 };
    rows.set(offset ?? name, row);
    const outermost = !active.has(row);
    active.add(row);
    const total = children.reduce((sum, child) => sum + visit(child), self);
    row.calls += calls;
    row.self += self;
    if (outermost) {
      row.total += total;
      active.delete(row);
    }
    return total;
  };
  root.children.forEach(visit);
  return [...rows.values()].sort((a, b) => b.self - a.self || b.total - a.total);
}

/** Adds the counts of `more` to `tree`. */
export function addProfile(tree: CallNode, more: CallNode): CallNode {
  tree.calls += more.calls;
  tree.self += more.self;
  for (const child of more.children) {
    const twin = tree.children.find(({ name, offset }) => offset === child.offset && name === child.name);
    if (twin) addProfile(twin, child);
    else tree.children.push(structuredClone(child));
  }
  return tree;
}
