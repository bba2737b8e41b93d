// Walks through a function with arm9-2's steps, some of them refined, and notes what each instruction reads and writes.
import type { Instruction } from "../../../wasm/code.js";
import { OPCODES } from "../../../wasm/opcodes.js";
import type { RomFunction } from "../../module.js";
import { newConstant, type Operand } from "../arm9-2/operand.js";
import { beginPass, type ModuleFacts, STEPS, stepsByOpcode } from "../arm9-2/pass.js";
import { Registers } from "../arm9-2/registers.js";
import { Absorbable } from "./absorbable.js";
import { load, store } from "./accesses.js";
import { arithmetic } from "./arithmetic.js";
import { branch, call, endArm } from "./control.js";
import { structureOf } from "./structure.js";
import type { Translation } from "./translation.js";
import { Values } from "./values.js";

const steps = stepsByOpcode<Translation>({
  ...STEPS,
  "i64.const": wideConstant,
  "local.set": assign,
  "local.tee": assign,
  arithmetic,
  comparison: arithmetic,
  load,
  store,
  br: branch,
  br_if: branch,
  end: endArm,
  call,
});

/** These only move a value that is already in a register, or name a constant. */
const SILENT = new Set(
  [...OPCODES.values()].filter(
    ({ kind, name }) => kind === "local" || kind === "constant" || name === "drop",
  ),
);

/** What was in a register before a block is still there after it, unless something in the block may have changed it. */
class LastingRegisters extends Registers {
  constructor(private readonly code: Instruction[]) {
    super();
  }

  override closeArm(): void {
    super.closeArm(false);
  }

  override forget(at: number): void {
    if (this.code[at].opcode.kind !== "end") super.forget(at);
  }
}

export function translate(fn: RomFunction, facts: ModuleFacts): Translation {
  const { code } = fn;
  // Spreading the pass would give each translation a shape of its own, which the engine reads far more slowly.
  const t: Translation = Object.assign(beginPass(fn, facts, new LastingRegisters(code)), {
    structure: structureOf(code),
    values: new Values(fn),
    absorbable: new Absorbable(),
    extraWords: new Int32Array(code.length),
    addedWords: new Int32Array(code.length),
    halves: new Map(),
    foregone: [],
    calls: [],
  });
  for (let at = 0; at < code.length; at++) {
    const instruction = code[at];
    const operands = SILENT.has(instruction.opcode) ? null : operandsOf(instruction, t.stack);
    steps.get(instruction.opcode)?.(t, at, instruction);
    if (operands) noteValues(t, at, instruction, operands);
  }
  for (const at of [...t.absorbable.free(), ...t.foregone]) t.prices.waive(at);
  return t;
}

/** A label takes all that is on the stack, as arm9-2 has it. */
function operandsOf({ op, opcode, signature }: Instruction, stack: Operand[]): Operand[] {
  const { kind, pops } = opcode;
  if (kind === "block" || kind === "end" || op === "br" || op === "return") return stack.slice();
  return stack.slice(Math.max(0, stack.length - pops - (signature?.params.length ?? 0)));
}

function noteValues(t: Translation, at: number, instruction: Instruction, operands: Operand[]): void {
  const { values, registers } = t;
  const { op, opcode, signature } = instruction;
  const top = t.stack.at(-1);
  const result = top?.at === at ? top : null;
  const gives = opcode.kind === "call" ? signature?.results.length : opcode.pushes;
  // Its result was in a register already.
  if (gives && !result) return;

  values.words[at] = result?.isNarrow ? 1 : wordsOf(t, instruction, operands);
  const isHoisted = result?.isLoopInvariant || (op === "global.get" && t.operands.holdsGlobals);
  if (isHoisted && registers.loop) {
    values.write(registers.loop.start, at);
    return;
  }
  for (let i = 0; i < operands.length; i++) values.readOperand(at, t.absorbable.use(at, operands[i]));
  // What is stored stays in its register, and may stand in for a later load.
  if (result || opcode.kind === "store" || op === "global.set") values.write(at, at);
}

/** How many registers an instruction's result takes. */
function wordsOf({ program, values }: Translation, instruction: Instruction, operands: Operand[]): number {
  const { op, opcode, arg, signature } = instruction;
  if (op === "select") return Math.max(1, ...operands.map((operand) => values.wordsOf(operand)));
  if (opcode.kind === "comparison") return 1;
  const type =
    opcode.kind === "global" ? program.module.globals[arg].type : (signature?.results[0] ?? opcode.type);
  return type === "i64" ? 2 : 1;
}

function wideConstant({ stack, halves }: Translation, _at: number, { arg, wide }: Instruction): void {
  const constant = newConstant(arg);
  halves.set(
    constant,
    [0n, 32n].map((shift) => Number(BigInt.asIntN(32, (wide as bigint) >> shift))),
  );
  stack.push(constant);
}

/** `local.set` and `local.tee`. A result is made where the local keeps it. Anything else is moved there. */
function assign(t: Translation, at: number, { op, arg }: Instruction): void {
  const { stack, values } = t;
  const value = stack.at(-1);
  const isResult = value !== undefined && value.at >= 0;
  values.assigned[at] = isResult ? value.at : at;
  if (isResult) t.absorbable.keep(value);
  else {
    values.words[at] = values.words[values.local(arg)];
    values.write(at, at);
    if (value?.constant === null) {
      // The copy is a value of its own, since the local that it came from may change.
      values.readOperand(at, value);
      t.prices.charge(at, 1);
      stack[stack.length - 1] = { ...value, at };
    }
  }
  t.operands.setLocal(at, arg, op === "local.tee");
}
