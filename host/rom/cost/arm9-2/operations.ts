// What one arithmetic instruction costs by itself, and the form in which it leaves its result.
import { OPCODES } from "../../opcodes.js";
import type { Price } from "../model.js";
import { wideDivision } from "../shared.js";
import type { Form, Value } from "./value.js";

export interface Operation {
  /** Without type or sign: `shr` for `i32.shr_u`. */
  name: string;
  isWide: boolean;
  isUnary: boolean;
  form: Form;
  /** Whether one operand may go through the barrel shifter. */
  takesShift: boolean;
  price(left: Value, right: Value): Price;
}

type Rule = number | Operation["price"];

/** How many powers of two must be added or subtracted to make a number. */
function terms(constant: number): number {
  let count = 0;
  for (let rest = Math.abs(constant); rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2 === 0) continue;
    count++;
    if (rest % 4 === 3) rest++;
  }
  return count;
}

function multiplication(left: Value, right: Value): Price {
  const constant = right.constant ?? left.constant;
  return { cycles: constant === null ? 4 : Math.max(1, Math.min(terms(constant) - 1, 5)) };
}

/** By a constant it is shifts or a multiplication; otherwise a library routine. */
function division(byConstant: number, byRoutine: number): Rule {
  return (_, { constant }) => {
    if (constant === null) return { cycles: byRoutine, perBit: 6 };
    return { cycles: terms(constant) === 1 ? 3 : byConstant };
  };
}

function shift(byConstant: number, byRegister: number): Rule {
  return (_, { constant }) => ({ cycles: constant === null ? byRegister : byConstant });
}

const COMPARISON = /^(eqz?|ne|[lg][te])$/;

/** Names, the form of an `i32` result, and the prices for `i32` and `i64`. */
const TABLE: [RegExp, Form, Rule, Rule][] = [
  [/^(add|sub)$/, "sum", 1, 2],
  [/^(and|or|xor)$/, "result", 1, 2],
  [COMPARISON, "flag", 1, 2],
  [/^(shl|shr)$/, "shift", shift(1, 2), shift(2, 10)],
  [/^(rotl|rotr)$/, "shift", shift(1, 2), shift(4, 22)],
  [
    /^mul$/,
    "product",
    multiplication,
    (left, right) => ({ cycles: left.isNarrow && right.isNarrow ? 7 : 14 }),
  ],
  [/^div$/, "register", division(7, 30), (_, right) => wideDivision(right.constant)],
  [/^rem$/, "register", division(9, 50), (_, right) => wideDivision(right.constant)],
  [/^(clz|ctz)$/, "register", 24, 44],
  [/^popcnt$/, "register", 20, 34],
  [/^extend(8|16)$/, "register", 2, 3],
  [/^extend(32)?$/, "register", 1, 1],
  [/^wrap$/, "register", 0, 0],
];

export const OPERATIONS = new Map<string, Operation>();

for (const op of OPCODES.keys()) {
  const [type, name] = op.split(/[._]/);
  const row = TABLE.find(([names]) => names.test(name));
  if (!row) continue;
  const isWide = type === "i64";
  const rule = row[isWide ? 3 : 2];
  OPERATIONS.set(op, {
    name,
    isWide,
    isUnary: /^(eqz|clz|ctz|popcnt|wrap|extend)/.test(name),
    form: isWide && row[1] !== "flag" ? "register" : row[1],
    takesShift: !isWide && /^(sum|result|flag)$/.test(row[1]),
    price: typeof rule === "number" ? () => ({ cycles: rule }) : rule,
  });
}
