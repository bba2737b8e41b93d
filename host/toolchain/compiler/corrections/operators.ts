// AssemblyScript passes the type that it expects of an expression down to the operands. So in a condition `1 + 1` is a
// bool and `(a || b)` loses its value, and beside a u8 `16 * 16` is 0. Here operands keep the values that they have in TypeScript.
import * as as from "assemblyscript";
import { api, kindOf } from "../../optimiser/tree.js";
import { ADVICE } from "../advice.js";
import type { ReportingCompiler } from "../reporting-compiler.js";
import { calleeOf, constantOf, withoutParentheses } from "../resolved.js";
import { isUsers } from "../sources.js";
import { type Operation, operandsOf, operationOf } from "./syntax.js";
import { isWithin, rangeOfType } from "./value-ranges.js";

/** Compiles an expression with no correction at its top. */
type Compile = (expression: as.Expression, type: as.Type, constraints: as.Constraints) => as.ExpressionRef;

const ROTATIONS = ["~lib/builtins/rotl", "~lib/builtins/rotr"];
const WRITES = as.SideEffects.WritesLocal | as.SideEffects.WritesGlobal;

export class Operators {
  /** The operation that takes each operand's value, where that is more than true or false. */
  private readonly operationOn = new WeakMap<as.Expression, Operation>();
  /** The code that tests each operand of `&&` and `||`; 0 until it has been compiled. */
  private readonly tests = new WeakMap<as.Node, as.ExpressionRef>();
  /** Sums of bools. They are numbers, but may still be assigned to a bool without a cast. */
  readonly boolSums = new Set<as.ExpressionRef>();

  constructor(
    private readonly compiler: ReportingCompiler,
    private readonly compilePlainly: Compile,
  ) {}

  compile(expression: as.Expression, type: as.Type, constraints: as.Constraints): as.ExpressionRef {
    const operation = operationOf(expression);
    this.noteOperands(expression, operation);
    if (operation === "logical")
      return this.compileLogical(expression as as.BinaryExpression, type, constraints);
    if (operation === "comparison" && this.wouldMistype(expression, type)) {
      const test = this.compilePlainly(expression, as.Type.bool, as.Constraints.None);
      return this.converted(test, expression, type, constraints);
    }
    if (ROTATIONS.includes(calleeOf(expression, this.compiler.currentFlow)))
      return this.converted(this.compileRotation(expression, type), expression, type, constraints);
    if (operation !== "arithmetic" && operation !== "bitwise")
      return this.compilePlainly(expression, type, constraints);
    const code = this.foldedLiterals(expression, type) ?? this.compileArithmetic(expression, type);
    return this.converted(code, expression, type, constraints);
  }

  /** The code to use for `test`, which tells whether `operand` is true. An `&&` or `||` may give it as its bool. */
  noteTest(operand: as.Node, type: as.Type, test: as.ExpressionRef): as.ExpressionRef {
    if (!this.tests.has(operand)) return test;
    const truth = type.isBooleanValue ? test : this.compiler.ensureSmallIntegerWrap(test, as.Type.bool);
    this.tests.set(operand, truth);
    return truth;
  }

  /** Gives `code`, which was compiled from `source` with no constraints, the conversion that those ask for. */
  private converted(
    code: as.ExpressionRef,
    source: as.Expression,
    type: as.Type,
    constraints: as.Constraints,
  ) {
    const compiled = as.Node.createCompiledExpression(code, this.compiler.currentType, source.range);
    return this.compilePlainly(compiled, type, constraints);
  }

  private noteOperands(expression: as.Expression, operation: Operation | undefined): void {
    if (operation === "arithmetic" || operation === "bitwise" || operation === "comparison") {
      for (const operand of operandsOf(expression)) this.operationOn.set(operand, operation);
      return;
    }
    const outer = this.operationOn.get(expression);
    if (outer) for (const result of resultsOf(expression)) this.operationOn.set(result, outer);
  }

  private compileArithmetic(expression: as.Expression, type: as.Type): as.ExpressionRef {
    const { compiler } = this;
    const code = this.compilePlainly(expression, type, as.Constraints.None);
    if (compiler.currentType.isBooleanValue && operationOf(expression) === "arithmetic") {
      compiler.currentType = as.Type.i32;
      this.boolSums.add(code);
    } else if (isUsers(expression) && this.shiftsAllOut(expression, code))
      compiler.refuse(ADVICE.shiftedOut, expression.range);
    return code;
  }

  /** A narrow rotation is two shifts of a temporary. With the sign in its upper bits, ones would be shifted in. */
  private compileRotation(call: as.Expression, type: as.Type): as.ExpressionRef {
    const { compiler } = this;
    const code = this.compilePlainly(call, type, as.Constraints.None);
    const { isShortIntegerValue, isSignedIntegerValue, size } = compiler.currentType;
    if (!isShortIntegerValue || !isSignedIntegerValue || kindOf(code) !== "Binary") return code;
    const temporary = as.getBinaryLeft(as.getBinaryLeft(code));
    const unsigned = size === 8 ? as.Type.u8 : as.Type.u16;
    api("LocalSetSetValue")(
      temporary,
      compiler.ensureSmallIntegerWrap(as.getLocalSetValue(temporary), unsigned),
    );
    return code;
  }

  /** In generic code such a shift is no mistake, since it is written for the wider types. */
  private shiftsAllOut(expression: as.Expression, code: as.ExpressionRef): boolean {
    const { currentFlow, currentType, module } = this.compiler;
    if (currentFlow.contextualTypeArguments?.size) return false;
    const isShift =
      expression instanceof as.BinaryExpression && expression.operator === as.Token.LessThan_LessThan;
    if (!isShift || !currentType.isShortIntegerValue || kindOf(code) !== "Binary") return false;
    return (constantOf(as.getBinaryRight(code), module) ?? 0) >= currentType.size;
  }

  /** Works out arithmetic on literals alone in 32 bits, where a narrow type is expected. Null for anything else. */
  private foldedLiterals(expression: as.Expression, expected: as.Type): as.ExpressionRef | null {
    const { compiler } = this;
    if (!expected.isShortIntegerValue || expected.isBooleanValue || !isOfLiterals(expression)) return null;
    // The compiler takes `-1` for one literal, and types it rightly.
    if (expression instanceof as.UnaryExpression && expression.operator === as.Token.Minus) {
      if (expression.operand.isNumericLiteral) return null;
    }
    const value = constantOf(
      this.compilePlainly(expression, as.Type.i32, as.Constraints.None),
      compiler.module,
    );
    if (value === null) return null;
    if (this.keepsType(value, expected, expression)) compiler.currentType = expected;
    return compiler.module.i32(value);
  }

  /** A value that is too large for `type` stays an i32, like a literal. A mask such as `~4` or `1 << 7` only has to have the bits. */
  private keepsType(value: number, type: as.Type, expression: as.Expression): boolean {
    if (isWithin({ least: value, most: value }, rangeOfType(type))) return true;
    const operation = this.operationOn.get(expression);
    return !operation || (operation !== "comparison" && value < 2 ** type.size);
  }

  private compileLogical(logical: as.BinaryExpression, expected: as.Type, constraints: as.Constraints) {
    const { compiler } = this;
    const { module } = compiler;
    this.tests.set(logical.left, 0).set(logical.right, 0);
    const type = expected.isBooleanValue && this.givesValue(logical) ? as.Type.auto : expected;
    const code = this.compilePlainly(logical, type, constraints);
    // The compiler leaves out a left side that is sure to lead on to the right, even if it assigns something.
    const left = this.tests.get(logical.left);
    if (!left || (as.getSideEffects(left, module.ref) & WRITES) === 0) return code;
    const leadsOn = logical.operator === as.Token.Bar_Bar ? as.ConditionKind.False : as.ConditionKind.True;
    if (compiler.evaluateCondition(left) !== leadsOn) return code;
    return module.block(null, [module.drop(left), code], as.getExpressionType(code));
  }

  /** After `flags &&`, the 10 of `10 - n > 0` would take the type of `flags`. It needs that only beside another unsigned number. */
  private wouldMistype(comparison: as.Expression, expected: as.Type): boolean {
    if (expected.isBooleanValue || !(expected.isShortIntegerValue || expected.isUnsignedIntegerValue))
      return false;
    const { resolver, currentFlow } = this.compiler;
    return operandsOf(comparison)
      .flatMap(termsOf)
      .map((term) => resolver.resolveExpression(term, currentFlow, as.Type.auto, as.ReportMode.Swallow))
      .every((type) => type?.isSignedIntegerValue || type?.isBooleanValue);
  }

  private givesValue(logical: as.Expression): boolean {
    if (!this.operationOn.has(logical)) return false;
    const { resolver, currentFlow } = this.compiler;
    const type = resolver.resolveExpression(logical, currentFlow, as.Type.auto, as.ReportMode.Swallow);
    return type !== null && !type.isBooleanValue;
  }
}

/** The parts of `expression` that may become its value. */
function resultsOf(expression: as.Expression): as.Expression[] {
  if (expression instanceof as.TernaryExpression)
    return [expression.ifThen, expression.ifElse].map(withoutParentheses);
  if (expression instanceof as.CommaExpression)
    return expression.expressions.slice(-1).map(withoutParentheses);
  return operationOf(expression) === "logical" ? operandsOf(expression) : [];
}

/** The names, literals and calls that the value of `expression` is worked out from. */
function termsOf(expression: as.Expression): as.Expression[] {
  const operation = operationOf(expression);
  const isWorkedOut = operation === "arithmetic" || operation === "bitwise";
  const parts = isWorkedOut ? operandsOf(expression) : resultsOf(expression);
  return parts.length > 0 ? parts.flatMap(termsOf) : [expression];
}

function isOfLiterals(expression: as.Expression): boolean {
  const operation = operationOf(expression);
  if (operation === "arithmetic" || operation === "bitwise")
    return operandsOf(expression).every(isOfLiterals);
  return expression.isLiteralKind(as.LiteralKind.Integer);
}
