// The sixteen operations of the ALU.
import { type ArmInstruction, PC } from "./instruction.js";
import { rotatedConstant, type Shifted, shiftedByConstant, shiftedByRegister } from "./shifter.js";
import type { Code } from "./wasm.js";

/** What an operation makes of the operands `a` and `b`. Logic takes its carry from the shifter, and leaves the overflow flag alone. */
interface AluOutput {
  result: Code;
  carry?: Code;
  overflow?: Code;
}

function sum(withCarry: boolean): AluOutput {
  const carry = "(lt_u result a)";
  return {
    result: withCarry ? `(add (add a b) c)` : "(add a b)",
    carry: withCarry ? `(select (le_u result a) ${carry} c)` : carry,
    overflow: "(shr_u (and (xor a result) (xor b result)) 31)",
  };
}

/** On an ARM, the carry is set when there is no borrow. */
function difference(x: Code, y: Code, withCarry: boolean): AluOutput {
  const carry = `(ge_u ${x} ${y})`;
  return {
    result: withCarry ? `(sub (sub ${x} ${y}) (eqz c))` : `(sub ${x} ${y})`,
    carry: withCarry ? `(select ${carry} (gt_u ${x} ${y}) c)` : carry,
    overflow: `(shr_u (and (xor ${x} ${y}) (xor ${x} result)) 31)`,
  };
}

/** In the order of their opcodes. */
const OPERATIONS = Object.entries<AluOutput>({
  and: { result: "(and a b)" },
  eor: { result: "(xor a b)" },
  sub: difference("a", "b", false),
  rsb: difference("b", "a", false),
  add: sum(false),
  adc: sum(true),
  sbc: difference("a", "b", true),
  rsc: difference("b", "a", true),
  tst: { result: "(and a b)" },
  teq: { result: "(xor a b)" },
  cmp: difference("a", "b", false),
  cmn: sum(false),
  orr: { result: "(or a b)" },
  mov: { result: "b" },
  bic: { result: "(and a (xor b -1))" },
  mvn: { result: "(xor b -1)" },
});
const TESTS = ["tst", "teq", "cmp", "cmn"];
const MOVES = ["mov", "mvn"];

export const SET_SIGN_AND_ZERO = "(set n (shr_u result 31)) (set z (eqz result))";

export function dataProcessing(instruction: ArmInstruction): void {
  const [name, { result, carry, overflow }] = OPERATIONS[instruction.field(21, 4)];
  const [setsFlags, target] = [instruction.bit(20), instruction.register(12)];
  // The first returns from an exception, and the second is an instruction of a later ARM.
  if (setsFlags ? target === PC : TESTS.includes(name)) {
    instruction.refuse();
    return;
  }
  const operand = secondOperand(instruction);
  if (!MOVES.includes(name)) instruction.emit(`(set a ${instruction.read(instruction.register(16))})`);
  instruction.emit(`(set b ${operand.value}) (set result ${result})`);
  if (setsFlags) instruction.emit(SET_SIGN_AND_ZERO, `(set c ${carry ?? operand.carry})`);
  if (setsFlags && overflow) instruction.emit(`(set v ${overflow})`);
  if (!TESTS.includes(name)) instruction.write(target, "result");
}

function secondOperand(instruction: ArmInstruction): Shifted {
  if (instruction.bit(25)) return rotatedConstant(instruction);
  return instruction.bit(4) ? shiftedByRegister(instruction) : shiftedByConstant(instruction);
}
