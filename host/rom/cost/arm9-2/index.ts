// Prices code as an optimising ARM compiler would translate it, in linear time. Released: it never changes.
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
import { Kind, type Operation } from "./operations.js";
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

type PricingStep = (pass: Pass, at: number, arg: number, operation: Operation) => void;

const begin: PricingStep = (pass, at, _, { kind }) => pass.flow.begin(at, kind);
const endArm: PricingStep = (pass, at, _, { kind }) => pass.flow.endArm(at, kind);
const nothing: PricingStep = () => {};

// Not a `switch`: at every start-up, V8 would spend longer optimising so large a loop than running it.
const STEPS: Record<Kind, PricingStep> = {
  [Kind.Get]: (pass, at, index) => pass.stack.push(pass.registers.local(at, index)),
  [Kind.Constant]: constant,
  [Kind.Set]: (pass, at, index) => pass.operands.setLocal(at, index, false),
  [Kind.Tee]: (pass, at, index) => pass.operands.setLocal(at, index, true),
  [Kind.Arithmetic]: (pass, at, _, operation) => pass.arithmetic.price(at, operation),
  [Kind.Load]: (pass, at, offset, operation) => pass.accesses.load(at, operation, offset),
  [Kind.Store]: (pass, at, offset, operation) => pass.accesses.store(at, operation, offset),
  [Kind.GetGlobal]: (pass, at, index) => pass.operands.getGlobal(at, index),
  [Kind.SetGlobal]: (pass, at, index) => pass.operands.setGlobal(at, index),
  [Kind.Block]: begin,
  [Kind.Loop]: begin,
  [Kind.If]: begin,
  [Kind.Else]: endArm,
  [Kind.End]: endArm,
  [Kind.Branch]: (pass, at, depth) => pass.flow.branch(at, depth),
  [Kind.BranchIf]: (pass, at) => pass.flow.branchIf(at),
  [Kind.BranchTable]: (pass, at) => pass.flow.branchTable(at),
  [Kind.Return]: (pass, at) => pass.flow.branch(at, pass.fn.code.length),
  [Kind.Unreachable]: nothing,
  [Kind.Call]: call,
  [Kind.CallIndirect]: call,
  [Kind.BulkMemory]: bulkMemory,
  [Kind.MemorySize]: (pass, at) => pass.operands.pushNew(at, "register"),
  [Kind.Select]: (pass, at) => pass.operands.select(at),
  [Kind.Drop]: (pass) => pass.stack.pop(),
  [Kind.Nop]: nothing,
};

function constant({ program: { constants }, stack }: Pass, _at: number, number: number): void {
  let value = constants.get(number);
  if (!value) {
    value = newConstant(number);
    constants.set(number, value);
  }
  stack.push(value);
}

function call(pass: Pass, at: number, index: number, { kind }: Operation): void {
  const { operands } = pass;
  const { module, calls } = pass.program;
  const callee = kind === Kind.Call ? module.functions[index] : null;
  const { params, results } = callee?.signature ?? module.types[index];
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

function run(pass: Pass, { code }: RomFunction, operations: Operation[]): void {
  for (let at = 0, { length } = code; at < length; at++) {
    const operation = operations[at];
    STEPS[operation.kind](pass, at, code[at].arg, operation);
  }
}

const programs = new WeakMap<Module, ModuleFacts>();

function price(fn: RomFunction, module: Module): FunctionPrices {
  const program = programs.get(module) ?? { module, calls: new Calls(module), constants: new Map() };
  programs.set(module, program);
  const outline = program.calls.outlineOf(fn);
  const prices = new PriceList(fn.code.length);
  const registers = new Registers();
  const operands = new OperandStack(prices, registers);
  const arithmetic = new Arithmetic(outline.operations, prices, registers, operands);
  const accesses = new Accesses(prices, registers, operands);
  const flow = new Flow(outline, program.calls, prices, registers, operands);
  const { stack } = operands;
  run(
    { program, fn, prices, registers, operands, stack, arithmetic, accesses, flow },
    fn,
    outline.operations,
  );
  return { entry: program.calls.entry(fn), code: prices.code };
}

export const ARM9_2: CostModel = { name: "arm9-2", price, ...BULK_RATES, replacement: "round-robin" };
