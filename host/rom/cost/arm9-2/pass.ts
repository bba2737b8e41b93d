// One walk through a function, with a step for each instruction.
import type { Instruction } from "../../../wasm/code.js";
import { OPCODES, type Opcode } from "../../../wasm/opcodes.js";
import type { Module, RomFunction } from "../../module.js";
import { Accesses } from "./accesses.js";
import { Arithmetic } from "./arithmetic.js";
import type { Calls } from "./calls.js";
import { Flow } from "./flow.js";
import { newConstant, type Operand } from "./operand.js";
import { HiddenDelay, OperandStack } from "./operand-stack.js";
import { PriceList } from "./price-list.js";
import type { Registers } from "./registers.js";

/** What a module's functions share. */
export interface ModuleFacts {
  module: Module;
  calls: Calls;
  constants: Map<number, Operand>;
}

/** The pricing of one function. */
export interface Pass {
  program: ModuleFacts;
  fn: RomFunction;
  prices: PriceList;
  registers: Registers;
  operands: OperandStack;
  stack: Operand[];
  arithmetic: Arithmetic;
  accesses: Accesses;
  flow: Flow;
}

type PricingStep<State = Pass> = (pass: State, at: number, instruction: Instruction) => void;

// Steps are found by an opcode's name, or else by its kind.
// This is not a `switch`: at every start-up, V8 would spend longer optimising so large a loop than running it.
export const STEPS: Record<string, PricingStep> = {
  "local.get": (pass, at, { arg }) => pass.stack.push(pass.registers.local(at, arg)),
  "local.set": (pass, at, { arg }) => pass.operands.setLocal(at, arg, false),
  "local.tee": (pass, at, { arg }) => pass.operands.setLocal(at, arg, true),
  "global.get": (pass, at, { arg }) => pass.operands.getGlobal(at, arg),
  "global.set": (pass, at, { arg }) => pass.operands.setGlobal(at, arg),
  constant,
  arithmetic: (pass, at) => pass.arithmetic.price(at),
  comparison: (pass, at) => pass.arithmetic.price(at),
  load: (pass, at, { opcode, arg }) => pass.accesses.load(at, opcode, arg),
  store: (pass, at, { opcode, arg }) => pass.accesses.store(at, opcode, arg),
  block: (pass, at, { op }) => pass.flow.begin(at, op),
  end: (pass, at, { op }) => pass.flow.endArm(at, op),
  br: (pass, at, { arg }) => pass.flow.branch(at, arg),
  br_if: (pass, at) => pass.flow.branchIf(at),
  br_table: (pass, at) => pass.flow.branchTable(at),
  return: (pass, at) => pass.flow.branch(at, pass.fn.code.length),
  call,
  bulk: bulkMemory,
  "memory.size": (pass, at) => pass.operands.pushNew(at, "register"),
  select: (pass, at) => pass.operands.select(at),
  drop: (pass) => pass.stack.pop(),
};

export function stepsByOpcode<State>(
  steps: Record<string, PricingStep<State>>,
): Map<Opcode, PricingStep<State> | undefined> {
  return new Map([...OPCODES.values()].map((opcode) => [opcode, steps[opcode.name] ?? steps[opcode.kind]]));
}

export function beginPass(fn: RomFunction, program: ModuleFacts, registers: Registers): Pass {
  const { calls } = program;
  const prices = new PriceList(fn.code.length);
  const operands = new OperandStack(prices, registers);
  const arithmetic = new Arithmetic(fn.code, prices, registers, operands);
  const accesses = new Accesses(prices, registers, operands);
  const flow = new Flow(fn.code, calls.outlineOf(fn), calls, prices, registers, operands);
  return { program, fn, prices, registers, operands, stack: operands.stack, arithmetic, accesses, flow };
}

function constant({ program: { constants }, stack }: Pass, _at: number, { arg }: Instruction): void {
  let value = constants.get(arg);
  if (!value) {
    value = newConstant(arg);
    constants.set(arg, value);
  }
  stack.push(value);
}

function call(pass: Pass, at: number, { op, arg }: Instruction): void {
  const { operands } = pass;
  const { module, calls } = pass.program;
  const callee = op === "call" ? module.functions[arg] : null;
  const { params, results } = callee?.signature ?? module.types[arg];
  if (!callee) operands.take(at, HiddenDelay.Arithmetic);
  for (let i = 0; i < params.length; i++) operands.take(at, HiddenDelay.All);
  for (let i = 0; i < results.length; i++) operands.pushNew(at, "register");
  if (!callee?.imported) pass.registers.forget(at);
  pass.flow.leave(at);
  // An import's own price includes the call, which here only takes time.
  if (callee?.imported) pass.prices.clock += calls.call(pass.fn, at);
  else pass.prices.charge(at, calls.call(pass.fn, at));
}

function bulkMemory({ operands, registers, flow }: Pass, at: number): void {
  for (let i = 0; i < 3; i++) operands.take(at, HiddenDelay.All);
  registers.forget(at);
  flow.leave(at);
}
