// Prices code as an optimising ARM compiler would translate it, in linear time. Released: it never changes.

import { memoize } from "../../../base/memoize.js";
import type { Module, RomFunction } from "../../module.js";
import type { CostModel } from "../model.js";
import type { FunctionPrices } from "../price.js";
import { FIRST_RULES } from "../shared.js";
import { Calls } from "./calls.js";
import { beginPass, type ModuleFacts, type Pass, STEPS, stepsByOpcode } from "./pass.js";
import { Registers } from "./registers.js";

const steps = stepsByOpcode(STEPS);

function run(pass: Pass, { code }: RomFunction): void {
  for (let at = 0, { length } = code; at < length; at++) steps.get(code[at].opcode)?.(pass, at, code[at]);
}

const factsOf = memoize(
  (module: Module): ModuleFacts => ({ module, calls: new Calls(module), constants: new Map() }),
);

function price(fn: RomFunction, module: Module): FunctionPrices {
  const program = factsOf(module);
  const pass = beginPass(fn, program, new Registers());
  run(pass, fn);
  return { entry: program.calls.entry(fn), code: pass.prices.code };
}

export const ARM9_2: CostModel = { name: "arm9-2", price, ...FIRST_RULES };
