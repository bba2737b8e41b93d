// Conditions such as `cell == 42 && hero.lives < 3`. They are parsed into comparisons, and never run as code.
import { InputError } from "../../base/errors.js";
import { quote } from "../../base/printable.js";
import type { Comparable } from "./comparable.js";

const TESTS = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
} satisfies Record<string, (a: bigint | string, b: bigint | string) => boolean>;

/** The arrow of C's `p->x` is part of a name, and no comparison. */
const OPERAND = String.raw`((?:->|[^\s=!<>&|()])+)`;
const COMPARISON = new RegExp(String.raw`^${OPERAND}\s*([=!]=|<=?|(?<!-)>=?)\s*${OPERAND}$`);
const WORDS = new Map([
  ["true", 1n],
  ["false", 0n],
  ["null", 0n],
]);

/** A number, or the name of a variable or of an enum's member. */
type Operand = bigint | string;

interface Comparison {
  left: Operand;
  operator: keyof typeof TESTS;
  right: Operand;
}

export class Condition {
  readonly names: string[];
  /** It holds if all the comparisons of any one of these do, since `&&` binds more tightly than `||`. */
  private readonly alternatives: Comparison[][];

  constructor(readonly text: string) {
    this.alternatives = text.split("||").map((alternative) => alternative.split("&&").map(parseComparison));
    const operands = this.alternatives.flat().flatMap(({ left, right }) => [left, right]);
    this.names = [...new Set(operands.filter((operand) => typeof operand === "string"))];
  }

  /** A comparison fails if either of its values is not known. Text differs from every number, and from null. */
  holds(read: (name: string) => Comparable): boolean {
    const evaluate = (operand: Operand): Comparable =>
      typeof operand === "string" ? read(operand) : operand;
    return this.alternatives.some((comparisons) =>
      comparisons.every(({ left, operator, right }) => {
        const [a, b] = [evaluate(left), evaluate(right)];
        if (a === null || b === null) return false;
        return typeof a === typeof b ? TESTS[operator](a, b) : operator === "!=";
      }),
    );
  }
}

function parseComparison(text: string): Comparison {
  const [, left, operator, right] = COMPARISON.exec(text.trim()) ?? [];
  if (!operator) {
    throw new InputError(
      `${quote(text.trim())} is not a comparison; compare two names or numbers with ==, !=, <, <=, > or >=, and join comparisons with && or ||`,
    );
  }
  return {
    left: parseOperand(left),
    operator: operator as Comparison["operator"],
    right: parseOperand(right),
  };
}

function parseOperand(word: string): Operand {
  const [, minus, digits] = /^(-?)(\d+|0x[\da-f]+)$/i.exec(word) ?? [];
  if (digits) return minus ? -BigInt(digits) : BigInt(digits);
  if (/^-?\d/.test(word)) throw new InputError(`${quote(word)} is not a whole number`);
  return WORDS.get(word) ?? word;
}
