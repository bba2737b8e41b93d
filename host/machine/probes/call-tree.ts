// The host's side of the profile by calls. The tree's shape lives here, and its counters in the wasm memory.
import type { ProbeReader } from "../../rom/instrument/probe.js";
import type { Module } from "../../rom/module.js";
import { type Costs, noCosts, waitCosts } from "./costs.js";

/** The offsets in a node, which is five i64 counters. */
export const NODE = { calls: 0, cycles: 8, waits: { data: 16, code: 24 }, spills: 32, bytes: 48 };
/** The offsets in a slot of the cache, which leads from a caller's node and a function to the callee's node. */
export const SLOT = { caller: 0, function: 4, node: 8, bytes: 16 };
/** Once the tree has this many nodes, each function gets at most one more, which its further calls share. */
export const TREE_NODES = 16_384;

interface Addresses {
  /** Holds the address of the running function's node. */
  current: number;
  slots: number;
  nodes: number;
}

/** One path of calls. The root stands for the handset itself, and spends nothing. */
export interface CallNode extends Costs {
  name: string;
  /** Where the function's code starts in the ROM file; null for the root and for imports. */
  offset: number | null;
  calls: number;
  /** Cycles in the function itself. */
  self: number;
  children: CallNode[];
}

interface TreeNode {
  function: number;
  address: number;
  depth: number;
  parent: TreeNode | null;
  children: Map<number, TreeNode>;
}

/** From this depth, a function that is already on the call stack reuses its node there. */
const FOLDING_DEPTH = 64;
const MAX_DEPTH = 256;

export class CallTree implements ProbeReader {
  readonly callbacks = { find_node: this.findNode.bind(this) };
  private readonly nodes: TreeNode[] = [];
  private readonly root: TreeNode;

  constructor(
    private readonly view: DataView,
    private readonly addresses: Addresses,
    private readonly module: Module,
  ) {
    this.root = this.addNode(null, -1);
    this.view.setUint32(this.addresses.current, this.root.address, true);
  }

  /** Puts the node for a call of `fn` from the node at address `caller` into a slot of the cache. */
  private findNode(slot: number, caller: number, fn: number): void {
    const parent = this.nodes[(caller - this.addresses.nodes) / NODE.bytes];
    const at = this.addresses.slots + slot;
    this.view.setUint32(at + SLOT.caller, caller, true);
    this.view.setUint32(at + SLOT.function, fn, true);
    this.view.setUint32(at + SLOT.node, this.calleeOf(parent, fn).address, true);
  }

  /** After a fault, charges the running function for its cycles so far, as its return would have done. */
  unwind(cyclesLeft: number): void {
    this.addToCurrent(NODE.cycles, -cyclesLeft);
    this.view.setUint32(this.addresses.current, this.root.address, true);
  }

  waited(cycles: number): void {
    this.addToCurrent(NODE.waits.data, cycles);
  }

  reset(): void {
    this.take();
  }

  /** The calls since the last `take`. Their counters go back to zero. */
  take(): CallNode {
    return {
      name: "(handset)",
      offset: null,
      calls: 0,
      self: 0,
      ...noCosts(),
      children: this.takeChildren(this.root),
    };
  }

  private takeChildren(parent: TreeNode): CallNode[] {
    const taken: CallNode[] = [];
    for (const node of parent.children.values()) {
      const calls = this.takeCounter(node.address + NODE.calls);
      if (calls === 0) continue;
      const { name, code } = this.module.functions[node.function];
      const self = this.takeCounter(node.address + NODE.cycles);
      const [data, fetches] = [NODE.waits.data, NODE.waits.code].map((field) =>
        this.takeCounter(node.address + field),
      );
      taken.push({
        name,
        offset: code[0]?.start ?? null,
        calls,
        self,
        ...waitCosts(data, fetches),
        spills: this.takeCounter(node.address + NODE.spills),
        children: this.takeChildren(node),
      });
    }
    return taken;
  }

  private addToCurrent(counter: number, amount: number): void {
    const at = this.view.getUint32(this.addresses.current, true) + counter;
    this.view.setBigInt64(at, this.view.getBigInt64(at, true) + BigInt(amount), true);
  }

  private takeCounter(address: number): number {
    const value = this.view.getBigInt64(address, true);
    this.view.setBigInt64(address, 0n, true);
    return Number(value);
  }

  /** The node that counts a call. Recursion, or a tree at its limits, reuses a node, so no cycle is lost. */
  private calleeOf(parent: TreeNode, fn: number): TreeNode {
    if (parent.function === fn) return parent;
    const known = parent.children.get(fn);
    if (known) return known;
    const full = this.nodes.length >= TREE_NODES;
    if (full || parent.depth >= FOLDING_DEPTH) {
      for (let above = parent.parent; above; above = above.parent) if (above.function === fn) return above;
    }
    if (full || parent.depth >= MAX_DEPTH) return this.root.children.get(fn) ?? this.addNode(this.root, fn);
    return this.addNode(parent, fn);
  }

  private addNode(parent: TreeNode | null, fn: number): TreeNode {
    const address = this.addresses.nodes + this.nodes.length * NODE.bytes;
    const node = {
      function: fn,
      address,
      depth: parent ? parent.depth + 1 : 0,
      parent,
      children: new Map(),
    };
    this.nodes.push(node);
    parent?.children.set(fn, node);
    return node;
  }
}
