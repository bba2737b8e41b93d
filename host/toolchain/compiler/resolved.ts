// What a piece of source refers to, whatever name it was imported under and whatever else is called the same.
import * as as from "assemblyscript";

export function withoutParentheses(expression: as.Expression): as.Expression {
  return expression instanceof as.ParenthesizedExpression
    ? withoutParentheses(expression.expression)
    : expression;
}

/** The declaration that a name such as `x` or `a.b.c` stands for in `flow`. Other expressions have none. */
export function declarationOf(expression: as.Expression, flow: as.Flow): as.Element | null {
  const name = withoutParentheses(expression);
  if (!isName(name)) return null;
  return flow.program.resolver.lookupExpression(name, flow, as.Type.auto, as.ReportMode.Swallow);
}

/** The compiler's name for the function that `expression` calls by name, or "". */
export function calleeOf(expression: as.Expression, flow: as.Flow): string {
  const call = withoutParentheses(expression);
  return (call instanceof as.CallExpression && declarationOf(call.expression, flow)?.internalName) || "";
}

/** The value of compiled code, if it is a constant of 32 bits or fewer and has no effects. */
export function constantOf(code: as.ExpressionRef, module: as.Module): number | null {
  const value = module.runExpression(code, as.ExpressionRunnerFlags.PreserveSideeffects);
  return value && as.getExpressionType(value) === as.TypeRef.I32 ? as.getConstValueI32(value) : null;
}

/** A class's own fields and those that it inherits, in the order of their declarations. */
export function fieldsOf(record: as.Class): as.Property[] {
  return [...(record.members?.values() ?? [])].flatMap((member) =>
    member instanceof as.PropertyPrototype && member.isField && member.instance ? member.instance : [],
  );
}

function isName(expression: as.Expression): boolean {
  if (expression instanceof as.PropertyAccessExpression) return isName(expression.expression);
  return expression.kind === as.NodeKind.Identifier || expression.kind === as.NodeKind.This;
}
