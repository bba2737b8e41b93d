// Prices code as an optimising ARM compiler would translate it, in linear time. Released: it never changes.
import type { Module, RomFunction } from "../../module.js";
import type { CostModel, FunctionPrices } from "../model.js";
import { DEVICE_RATES } from "../shared.js";
import { Arithmetic } from "./arithmetic.js";
import { Calls } from "./calls.js";
import { Flow } from "./flow.js";
import { Ledger } from "./ledger.js";
import { Memory } from "./memory.js";
import { Filled, Operands } from "./operands.js";
import { Kind } from "./operations.js";
import { Registers } from "./registers.js";
import { newConstant, type Value } from "./value.js";

/** What a module's functions share. */
const modules = new WeakMap<Module, { calls: Calls; constants: Map<number, Value> }>();

function price(fn: RomFunction, module: Module): FunctionPrices {
  const { code } = fn;
  const shared = modules.get(module) ?? { calls: new Calls(module), constants: new Map<number, Value>() };
  modules.set(module, shared);
  const { calls, constants } = shared;
  const outline = calls.outlineOf(fn);
  const { operations } = outline;
  const ledger = new Ledger(code.length);
  const registers = new Registers();
  const operands = new Operands(ledger, registers);
  const { stack } = operands;
  const arithmetic = new Arithmetic(operations, ledger, registers, operands);
  const memory = new Memory(ledger, registers, operands);
  const flow = new Flow(outline, calls, ledger, registers, operands);

  for (let at = 0, { length } = code; at < length; at++) {
    const operation = operations[at];
    const { kind } = operation;
    const { arg } = code[at];
    switch (kind) {
      case Kind.Get:
        stack.push(registers.local(at, arg));
        break;
      case Kind.Constant: {
        let value = constants.get(arg);
        if (!value) {
          value = newConstant(arg);
          constants.set(arg, value);
        }
        stack.push(value);
        break;
      }
      case Kind.Set:
      case Kind.Tee:
        operands.setLocal(at, arg, kind === Kind.Tee);
        break;
      case Kind.Arithmetic:
        arithmetic.price(at, operation);
        break;
      case Kind.Load:
        memory.load(at, operation, arg);
        break;
      case Kind.Store:
        memory.store(at, operation, arg);
        break;
      case Kind.GetGlobal:
        operands.getGlobal(at, arg);
        break;
      case Kind.SetGlobal:
        operands.setGlobal(at, arg);
        break;
      case Kind.Block:
      case Kind.Loop:
      case Kind.If:
        flow.begin(at, kind);
        break;
      case Kind.Else:
      case Kind.End:
        flow.endArm(at, kind);
        break;
      case Kind.Branch:
      case Kind.Return:
        flow.branch(at, kind === Kind.Branch ? arg : length);
        break;
      case Kind.BranchIf:
        flow.branchIf(at);
        break;
      case Kind.BranchTable:
        flow.branchTable(at);
        break;
      case Kind.Call:
      case Kind.CallIndirect: {
        const callee = kind === Kind.Call ? module.functions[arg] : null;
        const { params, results } = callee?.signature ?? module.types[arg];
        if (!callee) operands.take(at, Filled.Arithmetic);
        for (let i = 0; i < params.length; i++) operands.take(at, Filled.All);
        for (let i = 0; i < results.length; i++) operands.pushNew(at, "register");
        if (!callee?.imported) registers.forget(at);
        flow.leave(at);
        ledger.charge(at, calls.call(fn, at));
        break;
      }
      case Kind.BulkMemory:
        for (let i = 0; i < 3; i++) operands.take(at, Filled.All);
        registers.forget(at);
        flow.leave(at);
        break;
      case Kind.MemorySize:
        operands.pushNew(at, "register");
        break;
      case Kind.Select:
        operands.select(at);
        break;
      case Kind.Drop:
        stack.pop();
        break;
    }
  }
  return { entry: calls.entry(fn), code: ledger.prices };
}

export const ARM9_2: CostModel = { name: "arm9-2", price, ...DEVICE_RATES };
