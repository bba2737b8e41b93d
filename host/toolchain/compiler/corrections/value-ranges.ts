// The least and the greatest value that a piece of compiled code can give, as a signed 32-bit number.
import * as as from "assemblyscript";
import { childrenOf, type Kind, kindOf, type Node, nameOf, nodesOf } from "../../optimiser/tree.js";
import { type GuardedStep, guardedStep } from "./counters.js";

interface ValueRange {
  least: number;
  most: number;
}

const ANY = signed(32);
const TRUTH = unsigned(1);
/** The range of code that never gives a value. */
const NONE: ValueRange = { least: Number.POSITIVE_INFINITY, most: Number.NEGATIVE_INFINITY };

const UNARY_RANGES = new Map([
  [as.UnaryOp.EqzI32, TRUTH],
  [as.UnaryOp.EqzI64, TRUTH],
  [as.UnaryOp.Extend8I32, signed(8)],
  [as.UnaryOp.Extend16I32, signed(16)],
  [as.UnaryOp.ClzI32, unsigned(6)],
  [as.UnaryOp.CtzI32, unsigned(6)],
  [as.UnaryOp.PopcntI32, unsigned(6)],
]);

export function rangeOfType(type: as.Type): ValueRange {
  if (!type.isShortIntegerValue) return ANY;
  return type.isSignedIntegerValue ? signed(type.size) : unsigned(type.size);
}

export function isWithin(inner: ValueRange, outer: ValueRange): boolean {
  return inner.least >= outer.least && inner.most <= outer.most;
}

/** What a node gives whatever its operands are. */
export function evidentRange(node: Node): ValueRange {
  if (as.getExpressionType(node) !== as.TypeRef.I32) return ANY;
  switch (kindOf(node)) {
    case "Const":
      return { least: as.getConstValueI32(node), most: as.getConstValueI32(node) };
    case "Unary":
      return UNARY_RANGES.get(as.getUnaryOp(node)) ?? ANY;
    case "Binary":
      return isComparison(as.getBinaryOp(node)) ? TRUTH : ANY;
    case "Load":
      if (as.getLoadBytes(node) === 4) return ANY;
      return (as.isLoadSigned(node) ? signed : unsigned)(8 * as.getLoadBytes(node));
    default:
      return ANY;
  }
}

/** Follows values through variables and calls, so the whole program must have been compiled. */
export class ValueRanges {
  private readonly known = new Map<string, ValueRange>();
  private readonly nodesByFunction = new Map<as.FunctionRef, Node[]>();

  constructor(
    private readonly program: as.Program,
    private readonly isWrap: (node: Node) => boolean,
  ) {}

  of(node: Node, func: as.FunctionRef): ValueRange {
    if (as.getExpressionType(node) === as.TypeRef.Unreachable) return NONE;
    switch (kindOf(node)) {
      case "LocalGet":
        return this.ofLocal(as.getLocalGetIndex(node), func);
      case "LocalSet":
        return this.of(as.getLocalSetValue(node), func);
      case "GlobalGet":
        return this.ofGlobal(as.getGlobalGetName(node) ?? "");
      case "Call":
        return this.ofResult(this.program.module.getFunction(as.getCallTarget(node) ?? ""));
      case "If":
        return this.ofAny(childrenOf(node).slice(1), func);
      case "Select":
        return this.ofAny(childrenOf(node).slice(0, 2), func);
      case "Block":
        return this.ofAny([...childrenOf(node).slice(-1), ...branchValues(node)], func);
      case "Binary":
        return this.ofBinary(node, func);
      default:
        return evidentRange(node);
    }
  }

  private ofAny(nodes: Node[], func: as.FunctionRef): ValueRange {
    return nodes.map((node) => this.of(node, func)).reduce(union, NONE);
  }

  private ofBinary(node: Node, func: as.FunctionRef): ValueRange {
    const op = as.getBinaryOp(node);
    const [left, right] = childrenOf(node).map((operand) => () => this.of(operand, func));
    if (op === as.BinaryOp.AndI32) return ofAnd(left(), right());
    if (op === as.BinaryOp.RemI32) return towardsZero(left());
    if (op === as.BinaryOp.ShrI32) return shifted(left(), right());
    if (op === as.BinaryOp.ShrU32) return asSigned(shifted(asUnsigned(left()), right()));
    if (op === as.BinaryOp.DivU32 || op === as.BinaryOp.RemU32)
      return asSigned(towardsZero(asUnsigned(left())));
    return evidentRange(node);
  }

  /** A local starts as zero, and may hold whatever is assigned to it anywhere in its function. */
  private ofLocal(index: number, func: as.FunctionRef): ValueRange {
    if (index < as.expandType(as.getFunctionParams(func)).length) return ANY;
    return this.once(`${nameOf(func)} local ${index}`, () => {
      const assignments = this.nodesIn(func, "LocalSet").filter((set) => as.getLocalSetIndex(set) === index);
      const steps = this.nodesIn(func, "If").flatMap((guard) => guardedStep(guard, index, this.isWrap) ?? []);
      const others = assignments.filter((set) => !steps.some(({ assignment }) => assignment === set));
      const range = steps
        .map((step) => this.ofStep(step, func))
        .reduce(union, towardsZero(this.ofAny(others.map(as.getLocalSetValue), func)));
      // A test tells about the local itself only if wrapping never changes the local.
      return steps.every(({ wrap }) => isWithin(range, this.of(wrap, func))) ? range : ANY;
    });
  }

  private ofStep({ wrap, relation, bound, isUnsigned, sign, amount }: GuardedStep, func: as.FunctionRef) {
    let { least, most } = this.of(wrap, func);
    const limit = this.of(bound, func);
    if (isUnsigned && (least < 0 || limit.least < 0)) return ANY;
    if (relation === "<" || relation === "<=") most = Math.min(most, limit.most - Number(relation === "<"));
    else least = Math.max(least, limit.least + Number(relation === ">"));
    const added = this.of(amount, func);
    return sign > 0
      ? { least: least + added.least, most: most + added.most }
      : { least: least - added.most, most: most - added.least };
  }

  /** A value is wrapped before it goes into a global. */
  private ofGlobal(name: string): ValueRange {
    const global = this.program.elementsByName.get(name);
    return global instanceof as.Global ? rangeOfType(global.type) : ANY;
  }

  private ofResult(func: as.FunctionRef): ValueRange {
    const body = func && as.getFunctionBody(func);
    if (!body) return ANY;
    return this.once(nameOf(func), () =>
      this.ofAny([body, ...this.nodesIn(func, "Return").map(as.getReturnValue)], func),
    );
  }

  /** A value that depends on itself may be anything. */
  private once(key: string, find: () => ValueRange): ValueRange {
    if (!this.known.has(key)) this.known.set(key, ANY).set(key, find());
    return this.known.get(key) ?? ANY;
  }

  private nodesIn(func: as.FunctionRef, kind: Kind): Node[] {
    const nodes = this.nodesByFunction.get(func) ?? nodesOf(as.getFunctionBody(func));
    this.nodesByFunction.set(func, nodes);
    return nodes.filter((node) => kindOf(node) === kind);
  }
}

/** The branches that leave `block` at its end. */
export function branchesTo(block: Node): Node[] {
  const name = as.getBlockName(block);
  return name
    ? nodesOf(block).filter((node) => kindOf(node) === "Break" && as.getBreakName(node) === name)
    : [];
}

function branchValues(block: Node): Node[] {
  return branchesTo(block).map((branch) => childrenOf(branch)[0]);
}

/** Binaryen numbers the comparisons of each type one after another. */
function isComparison(op: as.BinaryOp): boolean {
  if (op >= as.BinaryOp.EqI32 && op <= as.BinaryOp.GeU32) return true;
  return op >= as.BinaryOp.EqI64 && op <= as.BinaryOp.GeU64;
}

function signed(bits: number): ValueRange {
  return { least: -(2 ** (bits - 1)), most: 2 ** (bits - 1) - 1 };
}

function unsigned(bits: number): ValueRange {
  return { least: 0, most: 2 ** bits - 1 };
}

function union(a: ValueRange, b: ValueRange): ValueRange {
  return { least: Math.min(a.least, b.least), most: Math.max(a.most, b.most) };
}

function towardsZero(range: ValueRange): ValueRange {
  return union(range, unsigned(0));
}

function asUnsigned(range: ValueRange): ValueRange {
  return range.least >= 0 ? range : unsigned(32);
}

function asSigned(range: ValueRange): ValueRange {
  return isWithin(range, ANY) ? range : ANY;
}

function shifted(value: ValueRange, count: ValueRange): ValueRange {
  if (count.least !== count.most) return towardsZero(value);
  const divisor = 2 ** (count.least & 31);
  return { least: Math.floor(value.least / divisor), most: Math.floor(value.most / divisor) };
}

function ofAnd(left: ValueRange, right: ValueRange): ValueRange {
  const masks = [left, right].filter(({ least }) => least >= 0);
  if (masks.length > 0) return { least: 0, most: Math.min(...masks.map(({ most }) => most)) };
  return [signed(8), signed(16)].find((range) => isWithin(union(left, right), range)) ?? ANY;
}
