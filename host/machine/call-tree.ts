// The host's side of the profile. The tree's shape lives here; its counters live backstage, where the
// instrumented code adds to them, and asks for a node only when its cache misses.
import { type Backstage, CURRENT_NODE_ADDRESS, NODE, SLOT, TREE_NODES } from "../rom/instrument/backstage.js";
import type { Module } from "../rom/module.js";

/** One path of calls. The root stands for the handset itself, and spends nothing. */
export interface CallNode {
  name: string;
  /** Where the function's code starts in the ROM file; null for the root and for imports. */
  offset: number | null;
  calls: number;
  /** Cycles in the function itself. */
  self: number;
  children: CallNode[];
}

interface Branch {
  function: number;
  address: number;
  depth: number;
  parent: Branch | null;
  children: Map<number, Branch>;
}

/** From this depth, a function that is already active joins its earlier node. */
const FOLDING_DEPTH = 64;
const MAX_DEPTH = 256;

export class CallTree {
  private readonly branches: Branch[] = [];
  private readonly root: Branch;

  constructor(
    private readonly view: DataView,
    private readonly backstage: Backstage,
    private readonly module: Module,
  ) {
    this.root = this.grow(null, -1);
    this.view.setUint32(CURRENT_NODE_ADDRESS, this.root.address, true);
  }

  /** Fills a slot of the cache. */
  findNode(slot: number, caller: number, fn: number): void {
    const parent = this.branches[(caller - this.backstage.nodes) / NODE.bytes];
    const at = this.backstage.slots + slot;
    this.view.setUint32(at + SLOT.caller, caller, true);
    this.view.setUint32(at + SLOT.function, fn, true);
    this.view.setUint32(at + SLOT.node, this.calleeOf(parent, fn).address, true);
  }

  /** Closes the account of the function that a fault has stopped. */
  unwind(cyclesLeft: number): void {
    const at = this.view.getUint32(CURRENT_NODE_ADDRESS, true) + NODE.cycles;
    this.view.setBigInt64(at, this.view.getBigInt64(at, true) - BigInt(cyclesLeft), true);
    this.view.setUint32(CURRENT_NODE_ADDRESS, this.root.address, true);
  }

  /** All that was counted since the last time. */
  take(): CallNode {
    return { name: "(handset)", offset: null, calls: 0, self: 0, children: this.takeChildren(this.root) };
  }

  private takeChildren(parent: Branch): CallNode[] {
    const nodes: CallNode[] = [];
    for (const branch of parent.children.values()) {
      const calls = this.takeCounter(branch.address + NODE.calls);
      if (calls === 0) continue;
      const { name, code } = this.module.functions[branch.function];
      const self = this.takeCounter(branch.address + NODE.cycles);
      nodes.push({ name, offset: code[0]?.start ?? null, calls, self, children: this.takeChildren(branch) });
    }
    return nodes;
  }

  private takeCounter(address: number): number {
    const value = this.view.getBigInt64(address, true);
    this.view.setBigInt64(address, 0n, true);
    return Number(value);
  }

  /** Recursion is folded, and the tree is bounded, without losing a cycle. */
  private calleeOf(parent: Branch, fn: number): Branch {
    if (parent.function === fn) return parent;
    const known = parent.children.get(fn);
    if (known) return known;
    const full = this.branches.length >= TREE_NODES;
    if (full || parent.depth >= FOLDING_DEPTH) {
      for (let above = parent.parent; above; above = above.parent) if (above.function === fn) return above;
    }
    if (full || parent.depth >= MAX_DEPTH) return this.root.children.get(fn) ?? this.grow(this.root, fn);
    return this.grow(parent, fn);
  }

  private grow(parent: Branch | null, fn: number): Branch {
    const address = this.backstage.nodes + this.branches.length * NODE.bytes;
    const branch = {
      function: fn,
      address,
      depth: parent ? parent.depth + 1 : 0,
      parent,
      children: new Map(),
    };
    this.branches.push(branch);
    parent?.children.set(fn, branch);
    return branch;
  }
}
