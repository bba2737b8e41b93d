// What kind of operation an expression is, and the source that must be rewritten before AssemblyScript reads it rightly.
import * as as from "assemblyscript";
import { toLong } from "../long.js";
import { withoutParentheses } from "../resolved.js";

const COMPOUND_ASSIGNMENTS = [
  as.Token.Plus_Equals,
  as.Token.Minus_Equals,
  as.Token.Asterisk_Equals,
  as.Token.Asterisk_Asterisk_Equals,
  as.Token.Slash_Equals,
  as.Token.Percent_Equals,
  as.Token.LessThan_LessThan_Equals,
  as.Token.GreaterThan_GreaterThan_Equals,
  as.Token.GreaterThan_GreaterThan_GreaterThan_Equals,
  as.Token.Ampersand_Equals,
  as.Token.Bar_Equals,
  as.Token.Caret_Equals,
];
const STEPS = [as.Token.Plus_Plus, as.Token.Minus_Minus];
const POSTFIXES = [...STEPS, as.Token.Exclamation];
const ARITHMETIC = [
  as.Token.Plus,
  as.Token.Minus,
  as.Token.Asterisk,
  as.Token.Asterisk_Asterisk,
  as.Token.Slash,
  as.Token.Percent,
  as.Token.LessThan_LessThan,
  as.Token.GreaterThan_GreaterThan,
  as.Token.GreaterThan_GreaterThan_GreaterThan,
];
const BITWISE = [as.Token.Ampersand, as.Token.Bar, as.Token.Caret, as.Token.Tilde];
const COMPARISONS = [
  as.Token.LessThan,
  as.Token.LessThan_Equals,
  as.Token.GreaterThan,
  as.Token.GreaterThan_Equals,
  as.Token.Equals_Equals,
  as.Token.Equals_Equals_Equals,
  as.Token.Exclamation_Equals,
  as.Token.Exclamation_Equals_Equals,
];

/** An "update" reads its first operand and then assigns to it, as `+=` and `++` do. */
export type Operation = "assignment" | "update" | "arithmetic" | "bitwise" | "comparison" | "logical";

const OPERATIONS = new Map<as.Token, Operation>([
  [as.Token.Equals, "assignment"],
  [as.Token.Ampersand_Ampersand, "logical"],
  [as.Token.Bar_Bar, "logical"],
  ...[...COMPOUND_ASSIGNMENTS, ...STEPS].map((token) => [token, "update"] as const),
  ...ARITHMETIC.map((token) => [token, "arithmetic"] as const),
  ...BITWISE.map((token) => [token, "bitwise"] as const),
  ...COMPARISONS.map((token) => [token, "comparison"] as const),
]);

export function operationOf(expression: as.Expression): Operation | undefined {
  const hasOperator = expression instanceof as.BinaryExpression || expression instanceof as.UnaryExpression;
  return hasOperator ? OPERATIONS.get(expression.operator) : undefined;
}

/** The operands of a unary or binary operator, without their parentheses. */
export function operandsOf(expression: as.Expression): as.Expression[] {
  if (expression instanceof as.UnaryExpression) return [withoutParentheses(expression.operand)];
  if (expression instanceof as.BinaryExpression)
    return [expression.left, expression.right].map(withoutParentheses);
  return [];
}

/** The parser reads `a ? b : c, d` as `a ? b : (c, d)`. */
export function withCommaLast(expression: as.Expression): as.Expression {
  const parts = expression instanceof as.TernaryExpression ? commaParts(expression) : [];
  return parts.length > 1 ? as.Node.createCommaExpression(parts, expression.range) : expression;
}

function commaParts(expression: as.Expression): as.Expression[] {
  if (expression instanceof as.CommaExpression) return expression.expressions;
  if (!(expression instanceof as.TernaryExpression)) return [expression];
  const { condition, ifThen, ifElse, range } = expression;
  const [otherwise, ...rest] = commaParts(ifElse);
  if (rest.length === 0) return [expression];
  return [as.Node.createTernaryExpression(condition, ifThen, otherwise, range), ...rest];
}

/** Writes `B = A + 1` for a bare `B`. In a constant enum, the compiler's own counting crashes on passing from -1 to 0. */
export function numberMembers({ values }: as.EnumDeclaration): void {
  for (const [index, member] of values.entries()) {
    if (index === 0 || member.initializer) continue;
    const { range } = member.name;
    const previous = as.Node.createIdentifierExpression(values[index - 1].name.text, range);
    const one = as.Node.createIntegerLiteralExpression(toLong(1), range);
    member.initializer = as.Node.createBinaryExpression(as.Token.Plus, previous, one, range);
  }
}

/** The parser would join a `++`, `--` or `!` that starts a line to the line before, if that has no semicolon. */
export function keepLinesApart({ parser }: as.Program): void {
  const parse = parser.parseTopLevelStatement.bind(parser);
  parser.parseTopLevelStatement = (tokenizer, namespace) => {
    tokenizer.peek = peekAtOperator;
    return parse(tokenizer, namespace);
  };
}

/** The parser peeks to see whether an expression goes on, and then reads the real token for the next statement. */
function peekAtOperator(this: as.Tokenizer, ...args: Parameters<as.Tokenizer["peek"]>): as.Token {
  const token = as.Tokenizer.prototype.peek.apply(this, args);
  const startsLine =
    POSTFIXES.includes(token) && this.source.text.slice(this.pos, this.nextTokenPos).includes("\n");
  return startsLine ? as.Token.Invalid : token;
}
