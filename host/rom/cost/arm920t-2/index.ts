// arm9-2's prices, refined, with the costs of too few registers and of both caches. Once released, it never changes.
import { memoize } from "../../../base/memoize.js";
import type { Module, RomFunction } from "../../module.js";
import { Calls } from "../arm9-2/calls.js";
import type { ModuleFacts } from "../arm9-2/pass.js";
import { dataCacheProbe } from "../arm920t-1/index.js";
import type { CostModel } from "../model.js";
import type { FunctionPrices } from "../price.js";
import { FIRST_RULES } from "../shared.js";
import { instructionCacheProbe } from "./instruction-cache.js";
import { codeWords } from "./sizes.js";
import { chargeSpills } from "./spills.js";
import { layOut, type SizedFunction, type Stretch } from "./stretches.js";
import { translate } from "./translate.js";

type PricedFunction = FunctionPrices & SizedFunction;

/** A module is priced all at once, since its layout needs the size of every function. */
const priceAll = memoize((module: Module): Map<RomFunction, PricedFunction> => {
  const facts: ModuleFacts = { module, calls: new Calls(module), constants: new Map() };
  const own = module.functions.filter(({ imported }) => !imported);
  return new Map(own.map((fn) => [fn, priceFunction(fn, facts)]));
});

function priceFunction(fn: RomFunction, facts: ModuleFacts): PricedFunction {
  const translation = translate(fn, facts);
  chargeSpills(translation);
  const { prices, structure } = translation;
  return { entry: facts.calls.entry(fn), code: prices.code, fn, structure, words: codeWords(translation) };
}

export function stretchesOf(module: Module): Stretch[] {
  return layOut(priceAll(module).values());
}

const RULES = {
  ...FIRST_RULES,
  // These come from timing the ARM run's routine alone. It moves odd bytes singly, and shifts words that do not line up.
  copy: { fixed: 52, perByte: 1 },
  misalignedCopy: { fixed: 44, perByte: 0.375 },
  flashIsMapped: true,
  replacement: "random",
} as const;

export const ARM920T_2: CostModel = {
  name: "arm920t-2",
  ...RULES,
  price: (fn, module) => priceAll(module).get(fn) as PricedFunction,
  dataCache: dataCacheProbe(RULES),
  instructionCache: instructionCacheProbe(stretchesOf),
};
