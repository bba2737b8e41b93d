// Knows the site of every node while the optimiser works. Binaryen's own debug locations would not do: they say
// nothing of inlining, and code that has none takes the line of whatever lies before it, which may never have run.
//
// A pass moves most nodes without copying them, so a map from node to site stays true. `catchUp` deals with the
// rest, by one rule: a node may take its site only from code that runs whenever it does.
import * as as from "assemblyscript";
import { NOWHERE, type Site, Sites } from "../symbols/sites.js";
import { childrenOf, kindOf, type Node, nameOf, nodesOf } from "./tree.js";

const DIVISIONS = [
  as.BinaryOp.DivI32,
  as.BinaryOp.DivU32,
  as.BinaryOp.RemI32,
  as.BinaryOp.RemU32,
  as.BinaryOp.DivI64,
  as.BinaryOp.DivU64,
  as.BinaryOp.RemI64,
  as.BinaryOp.RemU64,
];

export class LineTracker {
  readonly sites = new Sites();
  /** Where each function is declared, by the compiler's name for it. */
  readonly declarations = new Map<string, Site>();
  private readonly siteByNode = new Map<Node, Site>();
  /** The site of the node that used each value, when last seen. A new node that uses it has replaced that one. */
  private readonly siteOfUser = new Map<Node, Site>();
  private readonly conditionalBreaks = new Set<Node>();

  siteOf(node: Node): Site {
    return this.siteByNode.get(node) ?? NOWHERE;
  }

  set(node: Node, site: Site): void {
    this.siteByNode.set(node, site);
  }

  /** Gives `site` to the nodes from `root` down that have none yet, and returns those. */
  fill(root: Node, site: Site): Node[] {
    const nodes = nodesOf(root, (node) => !this.siteByNode.has(node));
    for (const node of nodes) {
      this.set(node, site);
      if (kindOf(node) === "Break" && as.getBreakCondition(node)) this.conditionalBreaks.add(node);
    }
    return nodes;
  }

  /** Finds sites for the nodes that passes have made, or have put to another use, since the last time. */
  catchUp(func: as.FunctionRef): void {
    const body = as.getFunctionBody(func);
    this.settle(body, this.declarations.get(nameOf(func)) ?? NOWHERE);
    for (const node of nodesOf(body)) {
      const site = this.siteOf(node);
      const isBlock = kindOf(node) === "Block";
      let before = site;
      for (const child of childrenOf(node)) {
        this.settle(child, before);
        if (isBlock) before = this.siteOf(child);
      }
      for (const operand of operandsOf(node)) this.siteOfUser.set(operand, site);
    }
  }

  /** `nearby` is the site of the statement before `node`, or else of its parent. */
  private settle(node: Node, nearby: Site): void {
    const kind = kindOf(node);
    const isNew = !this.siteByNode.has(node);
    // `if (done) break` becomes one conditional branch, which runs even when the line of the `break` does not.
    const gainedCondition =
      kind === "Break" && as.getBreakCondition(node) && !this.conditionalBreaks.has(node);
    if (isNew || gainedCondition) this.set(node, this.fromOperands(node) ?? nearby);
    if (gainedCondition) this.conditionalBreaks.add(node);
    if (gainedCondition || (isNew && kind === "Select")) this.claimValues(node);
    if (kind !== "LocalSet" && kind !== "Drop") return;
    // `if (a) x = 1` becomes `x = a ? 1 : x`, with the same node for the assignment.
    const [value] = childrenOf(node);
    if (kindOf(value) !== "If" && kindOf(value) !== "Select") return;
    this.settle(value, nearby);
    this.set(node, this.siteOf(value));
  }

  private fromOperands(node: Node): Site | undefined {
    for (const operand of operandsOf(node)) {
      const site = this.siteOfUser.get(operand) ?? this.siteByNode.get(operand) ?? this.fromOperands(operand);
      if (site) return site;
    }
    return undefined;
  }

  /** The cheap arms of an `if` are both worked out before the choice is made, so they count as the line that chooses. */
  private claimValues(choice: Node): void {
    const site = this.siteOf(choice);
    for (const value of childrenOf(choice).slice(0, -1)) {
      for (const node of nodesOf(value, isHarmless)) {
        this.set(node, site);
        this.siteOfUser.set(node, site);
      }
    }
  }
}

/** The children whose values `node` takes, and which ran for no other reason than that it runs. */
function operandsOf(node: Node): Node[] {
  const kind = kindOf(node);
  if (kind === "Block" || kind === "Loop") return [];
  if (kind === "If") return [as.getIfCondition(node)];
  const children = childrenOf(node);
  return kind === "Select" || kind === "Break" ? children.slice(-1) : children;
}

/** Whether the optimiser may run `node` although the source would not. What may fault, it never runs early. */
function isHarmless(node: Node): boolean {
  const kind = kindOf(node);
  if (kind !== "Binary")
    return ["Const", "LocalGet", "GlobalGet", "Unary", "Select", "If", "Block"].includes(kind);
  const divisor = as.getBinaryRight(node);
  return (
    !DIVISIONS.includes(as.getBinaryOp(node)) || (kindOf(divisor) === "Const" && !as.isConstZero(divisor))
  );
}
