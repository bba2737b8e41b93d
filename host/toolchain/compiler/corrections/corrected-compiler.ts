import * as as from "assemblyscript";
import { ADVICE } from "../advice.js";
import { ReportingCompiler } from "../reporting-compiler.js";
import { constantOf, withoutParentheses } from "../resolved.js";
import { isUsers } from "../sources.js";
import { compileKeepingFlow } from "./control-flow.js";
import { exportWithoutStubs } from "./exports.js";
import { Operators } from "./operators.js";
import { Scopes } from "./scopes.js";
import { numberMembers, operationOf, withCommaLast } from "./syntax.js";
import { compileUpdate } from "./updates.js";
import { Wrapping } from "./wrapping.js";

type Code = as.ExpressionRef;

/** AssemblyScript, corrected where its programs would not do what the same TypeScript does. README.md lists the faults. */
export class CorrectedCompiler extends ReportingCompiler {
  private readonly wrapping = new Wrapping(this.program);
  private readonly scopes: Scopes = new Scopes(this);
  private readonly operators: Operators = new Operators(this, (expression, type, constraints) =>
    super.compileExpression(expression, type, constraints),
  );
  /** The constructors whose `super(...)` call has been followed by the initialisers of their fields. */
  private readonly initialisedAfterSuper = new Set<as.Function>();
  /** The result types of functions that have been taken for functions with wider results. */
  private readonly widenedResults = new Set<as.Type>();

  override compile(): as.Module {
    const module = super.compile();
    // A program with errors may have code that makes no sense.
    if (this.diagnostics.some(({ category }) => category === as.DiagnosticCategory.Error)) return module;
    exportWithoutStubs(this.program);
    for (const func of this.functionTable)
      if (this.widenedResults.has(func.signature.returnType)) this.wrapping.wrapResults(func);
    this.wrapping.removeNeedlessWraps();
    return module;
  }

  override compileEnum(element: as.Enum): boolean {
    const isConstant = element.is(as.CommonFlags.Const) || element.hasDecorator(as.DecoratorFlags.Inline);
    if (isConstant && element.declaration instanceof as.EnumDeclaration) numberMembers(element.declaration);
    return super.compileEnum(element);
  }

  override compileStatements(statements: as.Statement[], compiled?: Code[] | null): Code[] {
    if (statements.some(isUsers)) this.scopes.enterBlock(statements);
    return super.compileStatements(statements, compiled);
  }

  override compileStatement(written: as.Statement): Code {
    const statement = isUsers(written) ? this.scopes.enterStatement(written) : written;
    this.wrapping.forgetGuesses(this.currentFlow);
    return compileKeepingFlow(statement, this.currentFlow, () => super.compileStatement(statement));
  }

  override compileExpression(written: as.Expression, type: as.Type, constraints = as.Constraints.None): Code {
    const expression = withCommaLast(withoutParentheses(written));
    if (operationOf(expression) === "update")
      return compileUpdate(this, expression, (update) => super.compileExpression(update, type, constraints));
    const code = this.operators.compile(expression, type, constraints);
    if (!(expression instanceof as.CallExpression && isUsers(expression))) return code;
    return expression.expression.kind === as.NodeKind.Super ? this.withFieldInitialisers(code) : code;
  }

  /** The compiler takes a message only from `throw new Error(message)`, and would lose that of `throw "message"`. */
  override makeAbort(message: as.Expression | null, place: as.Node): Code {
    if (message || !(place instanceof as.ThrowStatement)) return super.makeAbort(message, place);
    const { resolver, currentFlow, program } = this;
    const thrown = resolver.resolveExpression(place.value, currentFlow, as.Type.auto, as.ReportMode.Swallow);
    return super.makeAbort(thrown === program.stringInstance.type ? place.value : null, place);
  }

  override ensureSmallIntegerWrap(value: Code, type: as.Type): Code {
    return this.wrapping.wrap(value, type);
  }

  /** A number becomes 0 or 1 as it becomes a bool. Left as it is, 256 would be stored in a field as false. */
  override convertExpression(
    value: Code,
    from: as.Type,
    to: as.Type,
    explicit: boolean,
    node: as.Node,
  ): Code {
    this.noteResults(from.getSignature()?.returnType, to.getSignature()?.returnType, node);
    if (!to.isBooleanValue || !from.isIntegerValue || from.isBooleanValue)
      return super.convertExpression(value, from, to, explicit, node);
    const mayNarrow = explicit || this.operators.boolSums.has(value);
    const converted = super.convertExpression(this.wrapping.wrap(value, from), from, to, mayNarrow, node);
    return this.wrapping.wrap(converted, to);
  }

  override makeIsTrueish(value: Code, type: as.Type, node: as.Node): Code {
    const isText = type.getClass() === this.program.stringInstance && isUsers(node);
    const test = isText ? this.makeHasText(value, type, node) : super.makeIsTrueish(value, type, node);
    return this.operators.noteTest(node, type, test);
  }

  // The compiler would take a narrow integer's shift count modulo its width, so that a u8 shifted by 8 stayed as it was.
  override makeShl(value: Code, count: Code, type: as.Type): Code {
    return super.makeShl(value, count, widened(type));
  }

  override makeShr(value: Code, count: Code, type: as.Type): Code {
    return super.makeShr(this.wrapping.wrap(value, type), count, widened(type));
  }

  override makeShru(value: Code, count: Code, type: as.Type): Code {
    return super.makeShru(this.wrapping.wrap(value, type), count, widened(type));
  }

  /** The compiler folds a constant power as if a negative exponent were unsigned. It does not look inside a block. */
  override makePow(base: Code, exponent: Code, type: as.Type, node: as.Node): Code {
    const isNegative = (constantOf(exponent, this.module) ?? 0) < 0;
    const unfolded = isNegative ? this.module.block(null, [exponent], as.TypeRef.I32) : exponent;
    const power = super.makePow(base, unfolded, type, node);
    this.currentType = type;
    return power;
  }

  override makeAssignment(
    target: as.Element,
    value: Code,
    type: as.Type,
    valueNode: as.Expression,
    object: as.Expression | null,
    index: as.Expression | null,
    givesValue: boolean,
  ): Code {
    // The compiler decides by this node whether a setter is called through `super`, so it must be the target.
    const name = as.Node.createEmptyIdentifierExpression(valueNode.range);
    const node = object ? as.Node.createPropertyAccessExpression(object, name, valueNode.range) : valueNode;
    if (!givesValue || !(target instanceof as.IndexSignature))
      return super.makeAssignment(target, value, type, node, object, index, givesValue);
    // The value of `a[i] = v` is `v`. The compiler would read `a[i]` again.
    const { module } = this;
    const held = this.currentFlow.getTempLocal(type).index;
    const holding = module.local_tee(held, value, false, type.toRef());
    const assignment = super.makeAssignment(target, holding, type, node, object, index, false);
    this.currentType = type;
    return module.block(null, [assignment, module.local_get(held, type.toRef())], type.toRef());
  }

  /** `inline.always` would try to inline even a field's getter or an import, which have no body. */
  override compileCallDirect(
    callee: as.Function,
    args: as.Expression[],
    call: as.Node,
    self?: Code,
    constraints?: as.Constraints,
  ): Code {
    const flow = this.currentFlow;
    const suspended = callee.prototype.bodyNode ? 0 : flow.flags & as.FlowFlags.InlineContext;
    flow.unset(suspended);
    const code = super.compileCallDirect(callee, args, call, self, constraints);
    flow.set(suspended);
    return code;
  }

  /** In `handlers[i++](i)`, the function is chosen before the arguments are read. */
  override makeCallIndirect(
    signature: as.Signature,
    callee: Code,
    call: as.Node,
    operands?: Code[] | null,
    isDropped?: boolean,
  ): Code {
    const { module } = this;
    if (!(as.getSideEffects(callee, module.ref) & (as.SideEffects.WritesLocal | as.SideEffects.Calls)))
      return super.makeCallIndirect(signature, callee, call, operands, isDropped);
    const held = this.currentFlow.getTempLocal(as.Type.i32).index;
    const chosen = module.local_get(held, as.TypeRef.I32);
    const code = super.makeCallIndirect(signature, chosen, call, operands, isDropped);
    return module.block(null, [module.local_set(held, callee, false), code], as.getExpressionType(code));
  }

  /** A constant that is a parameter's default would be passed with no conversion. */
  override compileInlineConstant(
    constant: as.VariableLikeElement,
    type: as.Type,
    constraints: as.Constraints,
  ) {
    const code = super.compileInlineConstant(constant, type, constraints);
    const isWidened = constraints & as.Constraints.ConvImplicit && constant.type.isIntegerValue;
    if (!isWidened || !type.isNumericValue || !constant.type.isAssignableTo(type)) return code;
    return this.convertExpression(code, constant.type, type, true, constant.declaration);
  }

  /** The check reads an object's header, which an unmanaged one lacks. TypeScript checks no cast either. */
  override makeRuntimeDowncastCheck(object: Code, from: as.Type, to: as.Type, node: as.Node): Code {
    return to.isUnmanaged ? object : super.makeRuntimeDowncastCheck(object, from, to, node);
  }

  override makeFieldInitializationInConstructor(owner: as.Class, statements: Code[] = []): Code[] {
    if (this.initialisedAfterSuper.delete(this.currentFlow.sourceFunction)) return statements;
    return super.makeFieldInitializationInConstructor(owner, statements);
  }

  /** `exportWithoutStubs` needs the function itself, even if it is `@inline`. */
  override ensureVarargsStub(original: as.Function): as.Function {
    if (original.is(as.CommonFlags.ModuleExport)) this.compileFunction(original);
    return super.ensureVarargsStub(original);
  }

  /** A function may stand for one with a wider result, but the compiler would not convert what it returns. */
  private noteResults(actual: as.Type | undefined, expected: as.Type | undefined, node: as.Node): void {
    if (!actual?.isNumericValue || !expected?.isNumericValue || actual.size >= expected.size) return;
    if (actual.toRef() === expected.toRef()) this.widenedResults.add(actual);
    else this.refuse(ADVICE.resultType, node.range);
  }

  /** The compiler would initialise a class's own fields before those of its base class. */
  private withFieldInitialisers(superCall: Code): Code {
    const { sourceFunction } = this.currentFlow;
    const owner = sourceFunction.parent;
    if (!(owner instanceof as.Class && sourceFunction.is(as.CommonFlags.Constructor))) return superCall;
    const statements = super.makeFieldInitializationInConstructor(owner, [superCall]);
    this.initialisedAfterSuper.add(sourceFunction);
    return this.module.block(null, statements);
  }

  /** An empty string is false, and not only null. */
  private makeHasText(text: Code, type: as.Type, node: as.Node): Code {
    const { module, currentType } = this;
    const length = this.program.stringInstance.getMember("length") as as.PropertyPrototype;
    const getter = this.resolver.resolveProperty(length)?.getterInstance as as.Function;
    const held = this.currentFlow.getTempLocal(type).index;
    const measured = this.makeCallDirect(getter, [module.local_get(held, as.TypeRef.I32)], node);
    this.currentType = currentType;
    return module.if(module.local_tee(held, text, false, as.TypeRef.I32), measured, module.i32(0));
  }
}

function widened(type: as.Type): as.Type {
  if (!type.isShortIntegerValue) return type;
  return type.isSignedIntegerValue ? as.Type.i32 : as.Type.u32;
}
