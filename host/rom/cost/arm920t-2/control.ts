// What this model changes in arm9-2's prices for branches and calls.
import { MIB } from "../../../base/numbers.js";
import type { Instruction } from "../../../wasm/code.js";
import { OPCODES, type Opcode } from "../../../wasm/opcodes.js";
import { SMALL_FUNCTION } from "../arm9-2/calls.js";
import { STEPS } from "../arm9-2/pass.js";
import { type Access, load } from "./accesses.js";
import { addInstructions, type Translation } from "./translation.js";

/** Flash is mapped into the address space, above the largest memory. */
const FLASH_BYTE: Access = { opcode: OPCODES.get("i32.load8_u") as Opcode, arg: 4 * MIB, alignment: 1 };
/** A compiler inlines a function of this many instructions into itself, which leaves this share of its calls' cost. */
const SMALL_RECURSION = { instructions: 60, share: 0.6 };
const ARGUMENT_REGISTERS = 4;
/** Most WebAssembly instructions only name a local or a constant. */
const INSTRUCTIONS_A_WORD = 4;

/** `br` and `br_if`. One that carries a constant to a test goes straight to where the test would lead, so one jump is saved. */
export function branch(t: Translation, at: number, instruction: Instruction): void {
  const { op } = instruction;
  const carried = t.stack.at(op === "br" ? -1 : -2);
  STEPS[op](t, at, instruction);
  if (typeof carried?.constant !== "number" || testAfter(t, t.structure.partner[at]) === null) return;
  if (op === "br") t.prices.waive(at);
  else t.prices.code[at].taken = 0;
}

/** `else` and `end`. If a block's last value is a constant too, the test that follows has nothing left to decide. */
export function endArm(t: Translation, at: number, instruction: Instruction): void {
  const block = t.structure.partner[at];
  const isKnown =
    instruction.op === "end" &&
    t.fn.code[block]?.op === "block" &&
    typeof t.stack.at(-1)?.constant === "number";
  const test = isKnown ? testAfter(t, block) : null;
  if (test !== null && t.fn.code[test].op === "if") t.foregone.push(test);
  STEPS.end(t, at, instruction);
}

/** Where the result of a block is tested, if that is done at once. */
function testAfter({ fn: { code }, structure }: Translation, block: number): number | null {
  if (code[block]?.signature?.results.length !== 1 || code[block].op === "loop") return null;
  let at = structure.partner[block] + 1;
  if (code[at].op === "local.tee") at++;
  if (code[at].op === "i32.const" && code[at + 1].opcode.kind === "comparison") at += 2;
  else if (code[at].op === "i32.eqz") at++;
  return code[at].op === "if" || code[at].op === "br_if" ? at : null;
}

export function call(t: Translation, at: number, instruction: Instruction): void {
  const { fn, program, prices } = t;
  const callee = instruction.op === "call" ? program.module.functions[instruction.arg] : null;
  if (callee?.imported?.name === "flash_read8") {
    load(t, at, FLASH_BYTE);
    return;
  }
  STEPS.call(t, at, instruction);
  if (callee === fn && fn.code.length <= SMALL_RECURSION.instructions) {
    prices.charge(at, -Math.floor(prices.code[at].cycles * (1 - SMALL_RECURSION.share)));
  }
  if (callee && !callee.imported && !program.calls.remain([instruction.arg])) {
    // A function with one caller is only moved, but a small one is copied into each.
    if (callee.code.length <= SMALL_FUNCTION)
      t.addedWords[at] += Math.floor(callee.code.length / INSTRUCTIONS_A_WORD);
    return;
  }
  const words = (instruction.signature?.params ?? []).reduce(
    (sum, type) => sum + (type === "i64" ? 2 : 1),
    0,
  );
  // arm9-2 has charged for putting each argument in place. The callee must load those that are on the stack.
  addInstructions(t, at, Math.max(0, words - ARGUMENT_REGISTERS));
  if (fn.code[at + 1].op !== "unreachable") t.calls.push(at);
}
