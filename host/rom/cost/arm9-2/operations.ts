// What arithmetic costs on variables, and the form in which it leaves its result.
import { OPCODES, type Opcode } from "../../../wasm/opcodes.js";
import type { Form } from "./operand.js";

export interface Operation {
  /** The opcode's name without its type and sign, such as `shr`. */
  name: string;
  opcode: Opcode;
  isWide: boolean;
  form: Form;
  cycles: number;
}

type ArithmeticPrice = [form: Form, i32: number, i64: number];

const COMPARISON: ArithmeticPrice = ["flag", 1, 2];
const ARITHMETIC: Record<string, ArithmeticPrice> = {
  add: ["sum", 1, 2],
  sub: ["sum", 1, 2],
  and: ["result", 1, 2],
  or: ["result", 1, 2],
  xor: ["result", 1, 2],
  eqz: ["flag", 1, 2],
  eq: COMPARISON,
  ne: COMPARISON,
  lt: COMPARISON,
  gt: COMPARISON,
  le: COMPARISON,
  ge: COMPARISON,
  shl: ["shift", 2, 8],
  shr: ["shift", 2, 8],
  rotl: ["shift", 2, 22],
  rotr: ["shift", 2, 22],
  mul: ["product", 4, 14],
  div: ["register", 30, 160],
  rem: ["register", 50, 160],
  clz: ["register", 24, 44],
  ctz: ["register", 24, 44],
  popcnt: ["register", 20, 34],
  extend8: ["register", 2, 3],
  extend16: ["register", 2, 3],
  extend32: ["register", 1, 1],
  extend: ["register", 1, 1],
  wrap: ["register", 0, 0],
};

export const OPERATIONS = new Map<Opcode, Operation>();
for (const opcode of OPCODES.values()) {
  if (!ARITHMETIC[opcode.operation]) continue;
  const [narrowForm, narrow, wide] = ARITHMETIC[opcode.operation];
  const isWide = opcode.type === "i64";
  const form = isWide && narrowForm !== "flag" ? "register" : narrowForm;
  OPERATIONS.set(opcode, { name: opcode.operation, opcode, isWide, form, cycles: isWide ? wide : narrow });
}
