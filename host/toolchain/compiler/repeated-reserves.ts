// A `reserve` call is one block, however often it runs. This finds those whose author seems to expect a new one each time.
import * as as from "assemblyscript";
import { declarationOf } from "./resolved.js";
import { isReserve } from "./sdk-names.js";
import { isUsers } from "./sources.js";

interface CallSite {
  caller: as.Function;
  node: as.Node;
  inLoop: boolean;
  /** Equal for two calls of a method on the same variable or field. */
  receiver: string | as.Node;
}

/** The machine calls these again and again. */
const CALLED_OFTEN = ["tick", "key"];

export class RepeatedReserves {
  private readonly callsTo = new Map<as.Function, CallSite[]>();
  private readonly reserves: (CallSite & { type: as.Type })[] = [];
  /** Expressions whose value goes into a field of `this`. */
  private readonly keptInThis = new Set<as.Node>();

  noteExpression(expression: as.Expression): void {
    if (!(expression instanceof as.BinaryExpression) || expression.operator !== as.Token.Equals) return;
    const { left, right } = expression;
    if (left instanceof as.PropertyAccessExpression && left.expression.kind === as.NodeKind.This)
      this.keptInThis.add(right);
  }

  noteCall(callee: as.Function, node: as.Node, flow: as.Flow): void {
    if (!isUsers(node)) return;
    const inLoop = flow.continueLabel !== null;
    const receiver = (node instanceof as.CallExpression && pathOf(node.expression, flow)) || node;
    const call = { caller: flow.sourceFunction, node, inLoop, receiver };
    if (isReserve(callee)) this.reserves.push({ ...call, type: callee.signature.returnType });
    this.callsTo.set(callee, [...(this.callsTo.get(callee) ?? []), call]);
  }

  /** A block that its function only uses, like a `static` in C, is not among them. */
  suspects(): as.Range[] {
    return this.reserves
      .filter(({ caller, node, inLoop, type }) => {
        if (inLoop) return true;
        if (this.keptInThis.has(node)) return this.hasManyReceivers(caller);
        return type.isStrictlyAssignableTo(caller.signature.returnType) && this.runsAgain(caller, new Set());
      })
      .map(({ node }) => node.range);
  }

  private runsAgain(callee: as.Function, seen: Set<as.Function>): boolean {
    if (seen.has(callee) || (callee.is(as.CommonFlags.Export) && CALLED_OFTEN.includes(callee.name)))
      return true;
    const calls = this.distinctCalls(callee);
    return (
      calls.length > 1 ||
      calls.some(({ caller, inLoop }) => inLoop || this.runsAgain(caller, seen.add(callee)))
    );
  }

  private hasManyReceivers(method: as.Function): boolean {
    const calls = this.distinctCalls(method);
    return calls.some(({ inLoop }) => inLoop) || new Set(calls.map(({ receiver }) => receiver)).size > 1;
  }

  /** The compiler may go through a loop's body twice. */
  private distinctCalls(callee: as.Function): CallSite[] {
    return [...new Map(this.callsTo.get(callee)?.map((call) => [call.node, call])).values()];
  }
}

/** The declarations along a name such as `a.b.c`; null for any other expression. */
function pathOf(name: as.Expression, flow: as.Flow): string | null {
  const declared = declarationOf(name, flow)?.internalName ?? null;
  if (!declared || !(name instanceof as.PropertyAccessExpression)) return declared;
  return `${pathOf(name.expression, flow)} ${declared}`;
}
