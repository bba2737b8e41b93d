// Prices code as an optimising ARM compiler would translate it, in one pass. Released: it never changes.
import { intSignature, type Module, type RomFunction, type Signature } from "../../module.js";
import type { CostModel, FunctionPrices } from "../model.js";
import { DEVICE_RATES } from "../shared.js";
import { Arithmetic } from "./arithmetic.js";
import { Calls } from "./calls.js";
import { Flow } from "./flow.js";
import { Ledger } from "./ledger.js";
import { ACCESSES, priceAccess } from "./memory.js";
import { FILLED, Operands } from "./operands.js";
import { outline } from "./outline.js";
import { newValue, type Value } from "./value.js";

const BULK_MEMORY = intSignature(3, 0);
const callsByModule = new WeakMap<Module, Calls>();

function price(fn: RomFunction, module: Module): FunctionPrices {
  const { code } = fn;
  const calls = callsByModule.get(module) ?? new Calls(module);
  callsByModule.set(module, calls);
  const ledger = new Ledger(code.length);
  const operands = new Operands(ledger);
  const arithmetic = new Arithmetic(code, ledger, operands);
  const flow = new Flow(code, outline(code, calls), ledger, operands);

  const pass = (at: number, { params, results }: Signature): void => {
    for (let i = 0; i < params.length; i++) operands.take(at);
    for (let i = 0; i < results.length; i++) operands.push(newValue(at));
    flow.leave(at);
  };

  for (let at = 0; at < code.length; at++) {
    const { op, arg } = code[at];
    switch (op) {
      case "local.get":
        operands.getLocal(arg);
        break;
      case "i32.const":
      case "i64.const":
        operands.push(constant(at, arg));
        break;
      case "local.set":
      case "local.tee":
        operands.setLocal(at, arg, op === "local.tee");
        break;
      case "global.get":
        operands.getGlobal(at, arg);
        break;
      case "global.set":
        operands.setGlobal(at, arg);
        break;
      case "block":
      case "loop":
      case "if":
        flow.begin(at);
        break;
      case "else":
      case "end":
        flow.endArm(at);
        break;
      case "br":
      case "br_if":
      case "br_table":
      case "return":
        flow.branch(at);
        break;
      case "call":
      case "call_indirect": {
        const callee = op === "call" ? module.functions[arg] : null;
        if (!callee) operands.take(at, FILLED.arithmetic);
        if (!callee?.imported) operands.forgetGlobals();
        pass(at, callee?.signature ?? module.types[arg]);
        ledger.charge(at, calls.call(fn, at));
        break;
      }
      case "memory.copy":
      case "memory.fill":
        pass(at, BULK_MEMORY);
        break;
      case "select":
        operands.test(at);
        operands.take(at, FILLED.arithmetic);
        operands.take(at, FILLED.arithmetic);
        ledger.charge(at, 1);
        operands.push(newValue(at));
        break;
      case "memory.size":
        operands.push(newValue(at));
        break;
      case "drop":
        operands.pop(at);
        break;
      case "nop":
      case "unreachable":
        break;
      default:
        if (ACCESSES.has(op)) priceAccess(code[at], at, ledger, operands);
        else arithmetic.price(at);
    }
  }
  return { entry: calls.entry(fn), code: ledger.prices };
}

function constant(at: number, number: number): Value {
  const value = newValue(at);
  value.constant = number;
  value.isSteady = true;
  value.isNarrow = Math.abs(number) < 2 ** 31;
  return value;
}

export const ARM9_2: CostModel = { name: "arm9-2", price, ...DEVICE_RATES };
