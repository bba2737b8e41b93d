// Finds the `i++` of a loop such as `for (let i: u8 = 0; i < 200; i++)`, which its test keeps from overflowing.
import * as as from "assemblyscript";
import { childrenOf, kindOf, type Node, nodesOf } from "../../optimiser/tree.js";

type Relation = "<" | "<=" | ">" | ">=";

/** An assignment that adds to a local or subtracts from it, and runs only while the local passes a test. */
export interface GuardedStep {
  assignment: Node;
  sign: 1 | -1;
  amount: Node;
  /** The test is `wrap relation bound`, where `wrap` wraps the local to its narrow type. */
  wrap: Node;
  relation: Relation;
  bound: Node;
  isUnsigned: boolean;
}

const TESTS = new Map<as.BinaryOp, { relation: Relation; isUnsigned: boolean }>([
  [as.BinaryOp.LtI32, { relation: "<", isUnsigned: false }],
  [as.BinaryOp.LtU32, { relation: "<", isUnsigned: true }],
  [as.BinaryOp.LeI32, { relation: "<=", isUnsigned: false }],
  [as.BinaryOp.LeU32, { relation: "<=", isUnsigned: true }],
  [as.BinaryOp.GtI32, { relation: ">", isUnsigned: false }],
  [as.BinaryOp.GtU32, { relation: ">", isUnsigned: true }],
  [as.BinaryOp.GeI32, { relation: ">=", isUnsigned: false }],
  [as.BinaryOp.GeU32, { relation: ">=", isUnsigned: true }],
]);

/** The step of the local `index` that the `if` node `guard` protects, if nothing else in it assigns to that local. */
export function guardedStep(guard: Node, index: number, isWrap: (node: Node) => boolean): GuardedStep | null {
  const [condition, body] = childrenOf(guard);
  for (const test of conjunctsOf(condition)) {
    const kind = kindOf(test) === "Binary" && TESTS.get(as.getBinaryOp(test));
    const [wrap, bound] = childrenOf(test);
    if (!kind || !isWrap(wrap) || !reads(childrenOf(wrap)[0], index)) continue;
    const step = onlyStep(guard, body, index);
    return step && { ...step, ...kind, wrap, bound };
  }
  return null;
}

function onlyStep(guard: Node, body: Node, index: number) {
  const assignments = nodesOf(guard).filter(
    (node) => kindOf(node) === "LocalSet" && as.getLocalSetIndex(node) === index,
  );
  const [assignment] = assignments;
  // An inner loop could repeat the step with no test in between.
  const runOnce = nodesOf(body, (node) => kindOf(node) !== "Loop");
  if (assignments.length !== 1 || !runOnce.includes(assignment)) return null;
  const value = as.getLocalSetValue(assignment);
  const [start, amount] = childrenOf(value);
  if (kindOf(value) !== "Binary" || !reads(start, index)) return null;
  if (as.getBinaryOp(value) === as.BinaryOp.AddI32) return { assignment, amount, sign: 1 as const };
  return as.getBinaryOp(value) === as.BinaryOp.SubI32 ? { assignment, amount, sign: -1 as const } : null;
}

/** The tests that are all true if `condition` is. The compiler writes `a && b` as `a ? b : 0`. */
function conjunctsOf(condition: Node): Node[] {
  const [left, right, otherwise] = childrenOf(condition);
  const isAnd = kindOf(condition) === "If" && otherwise && as.isConstZero(otherwise);
  return isAnd ? [left, right].flatMap(conjunctsOf) : [condition];
}

function reads(node: Node, index: number): boolean {
  return kindOf(node) === "LocalGet" && as.getLocalGetIndex(node) === index;
}
