// What this model changes in arm9-2's prices for branches and calls.
import { MIB } from "../../../base/numbers.js";
import type { Instruction } from "../../../wasm/code.js";
import { OPCODES, type Opcode } from "../../../wasm/opcodes.js";
import { STEPS } from "../arm9-2/pass.js";
import { type Access, load } from "./accesses.js";
import type { Translation } from "./translation.js";

/** Flash is mapped into the address space, above the largest memory. */
const FLASH_BYTE: Access = { opcode: OPCODES.get("i32.load8_u") as Opcode, arg: 4 * MIB, alignment: 1 };
/** A compiler inlines a function of this many instructions into itself, which leaves this share of its calls' cost. */
const SMALL_RECURSION = { instructions: 60, share: 0.6 };

/** `br` and `br_if`. One that carries a constant to a test goes straight to where the test would lead, so one jump is saved. */
export function branch(t: Translation, at: number, instruction: Instruction): void {
  const { op } = instruction;
  const carried = t.stack.at(op === "br" ? -1 : -2);
  STEPS[op](t, at, instruction);
  if (typeof carried?.constant !== "number" || !isTestedAtOnce(t, t.structure.partner[at])) return;
  if (op === "br") t.prices.waive(at);
  else t.prices.code[at].taken = 0;
}

function isTestedAtOnce({ fn: { code }, structure }: Translation, block: number): boolean {
  if (code[block]?.signature?.results.length !== 1 || code[block].op === "loop") return false;
  let at = structure.partner[block] + 1;
  if (code[at].op === "local.tee") at++;
  if (code[at].op === "i32.const" && code[at + 1].opcode.kind === "comparison") at += 2;
  else if (code[at].op === "i32.eqz") at++;
  return code[at].op === "if" || code[at].op === "br_if";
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
  const isInlined = callee && !callee.imported && !program.calls.remain([instruction.arg]);
  if (!isInlined && fn.code[at + 1].op !== "unreachable") t.calls.push(at);
}
