// AssemblyScript compiles the target of `counts[roll()]++` or `shots.add().x += 5` twice, once to read it and once to
// write it. Here the object and the index go into temporaries first, and the update is made through those.
import * as as from "assemblyscript";
import { withoutParentheses } from "../resolved.js";
import { operandsOf } from "./syntax.js";

/** Compiles an update by handing `compile` an equivalent one, whose target is safe to evaluate twice. */
export function compileUpdate(
  compiler: as.Compiler,
  update: as.Expression,
  compile: (update: as.Expression) => as.ExpressionRef,
): as.ExpressionRef {
  const temporaries = new Temporaries(compiler);
  const target = plainTarget(operandsOf(update)[0], compiler, temporaries);
  if (!target) return compile(update);
  const code = compile(withTarget(update, target));
  return compiler.module.block(null, [...temporaries.release(), code], as.getExpressionType(code));
}

/** Null if `target` is plain already, or is wrong in a way that the compiler will report. */
function plainTarget(target: as.Expression, compiler: as.Compiler, temporaries: Temporaries) {
  const { resolver, currentFlow } = compiler;
  const lookUp = () => resolver.lookupExpression(target, currentFlow, as.Type.auto, as.ReportMode.Swallow);
  if (target instanceof as.PropertyAccessExpression && !isPlain(target.expression)) {
    const member = lookUp();
    // What comes before a static field's name is a class or a namespace, and not a value.
    if (!(member instanceof as.Property && member.is(as.CommonFlags.Instance))) return null;
    const object = temporaries.hold(target.expression);
    return as.Node.createPropertyAccessExpression(object, target.property, target.range);
  }
  if (target instanceof as.ElementAccessExpression) {
    const { expression, elementExpression, range } = target;
    if (isPlain(expression) && isPlain(elementExpression)) return null;
    const container = lookUp()?.parent;
    const getter = container instanceof as.Class && container.lookupOverload(as.OperatorKind.IndexedGet);
    if (!getter) return null;
    // The index may assign to the variable that names the container, so even a plain one is held.
    const object = expression.kind === as.NodeKind.This ? expression : temporaries.hold(expression);
    const index = temporaries.hold(elementExpression, getter.signature.parameterTypes[0]);
    return as.Node.createElementAccessExpression(object, index, range);
  }
  return null;
}

/** Reading a name or a number has no effects. */
function isPlain(expression: as.Expression): boolean {
  const bare = withoutParentheses(expression);
  return bare instanceof as.IdentifierExpression || bare.isNumericLiteral;
}

function withTarget(update: as.Expression, target: as.Expression): as.Expression {
  if (update instanceof as.BinaryExpression)
    return as.Node.createBinaryExpression(update.operator, target, update.right, update.range);
  const { operator, range } = update as as.UnaryExpression;
  return update instanceof as.UnaryPrefixExpression
    ? as.Node.createUnaryPrefixExpression(operator, target, range)
    : as.Node.createUnaryPostfixExpression(operator, target, range);
}

/** Locals that source can refer to for a while, by names that no program can have. */
class Temporaries {
  private readonly flow: as.Flow;
  private readonly assignments = new Map<string, as.ExpressionRef>();

  constructor(private readonly compiler: as.Compiler) {
    this.flow = compiler.currentFlow;
  }

  /** Compiles `expression` into a new temporary, and returns its name. */
  hold(expression: as.Expression, wanted?: as.Type): as.Expression {
    const { compiler, flow } = this;
    const value = wanted
      ? compiler.compileExpression(expression, wanted, as.Constraints.ConvImplicit)
      : compiler.compileExpression(expression, as.Type.auto);
    const { index, type } = flow.getTempLocal(compiler.currentType);
    const name = `~held${index}`;
    flow.addScopedAlias(name, type, index);
    flow.setLocalFlag(index, as.LocalFlags.Initialized);
    this.assignments.set(name, compiler.module.local_set(index, value, false));
    return as.Node.createIdentifierExpression(name, expression.range);
  }

  /** Forgets the names, and returns the code that sets the temporaries. */
  release(): as.ExpressionRef[] {
    for (const name of this.assignments.keys()) this.flow.scopedLocals?.delete(name);
    return [...this.assignments.values()];
  }
}
