// A narrow integer lies in 32 bits, and its upper bits may be rubbish until something needs them to be right.
// AssemblyScript guesses where they already are, and often wrongly. Here a value is wrapped wherever it matters,
// and once the whole program is known, the wraps that provably change nothing are taken out again.
import * as as from "assemblyscript";
import {
  api,
  childrenOf,
  functionsWithCode,
  kindOf,
  type Node,
  nodesOf,
  rewriteBody,
  setBody,
} from "../../optimiser/tree.js";
import { evidentRange, isWithin, rangeOfType, ValueRanges } from "./value-ranges.js";

export class Wrapping {
  private readonly typeByWrap = new Map<Node, as.Type>();

  constructor(private readonly program: as.Program) {}

  /** Code that gives `value` as a valid value of `type`. */
  wrap(value: Node, type: as.Type): Node {
    if (!type.isShortIntegerValue || isWithin(evidentRange(value), rangeOfType(type))) return value;
    const wrap = this.makeWrap(value, type);
    this.typeByWrap.set(wrap, type);
    return wrap;
  }

  /** Nothing uses the compiler's guesses any more, but it would compile a loop again when one proved wrong. */
  forgetGuesses(flow: as.Flow): void {
    for (const index of flow.localFlags.keys()) flow.unsetLocalFlag(index, as.LocalFlags.Wrapped);
  }

  /** Makes `func` return valid values of its result type, for callers that take it for a wider one. */
  wrapResults({ ref, signature: { returnType } }: as.Function): void {
    for (const node of nodesOf(as.getFunctionBody(ref))) {
      if (kindOf(node) === "Return")
        api("ReturnSetValue")(node, this.wrap(as.getReturnValue(node), returnType));
    }
    setBody(ref, this.wrap(as.getFunctionBody(ref), returnType));
  }

  removeNeedlessWraps(): void {
    const ranges = new ValueRanges(this.program, (node) => this.typeByWrap.has(node));
    const needless = new Set<Node>();
    const changed = new Set<as.FunctionRef>();
    for (const func of functionsWithCode(this.program.module)) {
      for (const node of nodesOf(as.getFunctionBody(func))) {
        const type = this.typeByWrap.get(node);
        if (!type || !isWithin(ranges.of(childrenOf(node)[0], func), rangeOfType(type))) continue;
        needless.add(node);
        changed.add(func);
      }
    }
    for (const func of changed)
      rewriteBody(func, (node) => (needless.has(node) ? childrenOf(node)[0] : node));
  }

  private makeWrap(value: Node, type: as.Type): Node {
    const { module } = this.program;
    if (type.isBooleanValue) return module.binary(as.BinaryOp.NeI32, value, module.i32(0));
    if (type.isSignedIntegerValue)
      return module.unary(type.size === 8 ? as.UnaryOp.Extend8I32 : as.UnaryOp.Extend16I32, value);
    return module.binary(as.BinaryOp.AndI32, value, module.i32(rangeOfType(type).most));
  }
}
