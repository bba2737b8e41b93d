// Prices code as an optimising ARM compiler would translate it, in linear time. Released: it never changes.
import type { Instruction } from "../../../wasm/code.js";
import { OPCODES } from "../../../wasm/opcodes.js";
import type { Module, RomFunction } from "../../module.js";
import type { CostModel } from "../model.js";
import type { FunctionPrices } from "../price.js";
import { BULK_RATES } from "../shared.js";
import { Accesses } from "./accesses.js";
import { Arithmetic } from "./arithmetic.js";
import { Calls } from "./calls.js";
import { Flow } from "./flow.js";
import { newConstant, type Operand } from "./operand.js";
import { HiddenDelay, OperandStack } from "./operand-stack.js";
import { PriceList } from "./price-list.js";
import { Registers } from "./registers.js";

/** What a module's functions share. */
interface ModuleFacts {
  module: Module;
  calls: Calls;
  constants: Map<number, Operand>;
}

/** The pricing of one function. */
interface Pass {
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

type PricingStep = (pass: Pass, at: number, instruction: Instruction) => void;

// Not a `switch`: at every start-up, V8 would spend longer optimising so large a loop than running it.
const STEPS_BY_NAME_OR_KIND: Record<string, PricingStep> = {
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
const STEPS = new Map(
  [...OPCODES.values()].map((opcode) => [
    opcode,
    STEPS_BY_NAME_OR_KIND[opcode.name] ?? STEPS_BY_NAME_OR_KIND[opcode.kind],
  ]),
);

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
  pass.prices.charge(at, calls.call(pass.fn, at));
}

function bulkMemory({ operands, registers, flow }: Pass, at: number): void {
  for (let i = 0; i < 3; i++) operands.take(at, HiddenDelay.All);
  registers.forget(at);
  flow.leave(at);
}

function run(pass: Pass, { code }: RomFunction): void {
  for (let at = 0, { length } = code; at < length; at++) STEPS.get(code[at].opcode)?.(pass, at, code[at]);
}

const programs = new WeakMap<Module, ModuleFacts>();

function price(fn: RomFunction, module: Module): FunctionPrices {
  const program = programs.get(module) ?? { module, calls: new Calls(module), constants: new Map() };
  programs.set(module, program);
  const outline = program.calls.outlineOf(fn);
  const prices = new PriceList(fn.code.length);
  const registers = new Registers();
  const operands = new OperandStack(prices, registers);
  const arithmetic = new Arithmetic(fn.code, prices, registers, operands);
  const accesses = new Accesses(prices, registers, operands);
  const flow = new Flow(fn.code, outline, program.calls, prices, registers, operands);
  const { stack } = operands;
  run({ program, fn, prices, registers, operands, stack, arithmetic, accesses, flow }, fn);
  return { entry: program.calls.entry(fn), code: prices.code };
}

export const ARM9_2: CostModel = { name: "arm9-2", price, ...BULK_RATES, replacement: "round-robin" };
