import { MAX_ROM_BYTES } from "../base/layout.js";
import { ramNeeded } from "../machine/probes/usage.js";
import type { Measurements } from "./measurements.js";
import type { JudgedCycles } from "./result.js";

export const BUDGETS = {
  frameCycles: { title: "Worst frame", unit: "cycle" },
  callCycles: { title: "Call", unit: "cycle" },
  ram: { title: "RAM", unit: "byte" },
  stack: { title: "Stack", unit: "byte" },
  rom: { title: "ROM", unit: "byte" },
};

export type BudgetName = keyof typeof BUDGETS;

export const BUDGET_NAMES = Object.keys(BUDGETS) as BudgetName[];

export type BudgetLimits = Partial<Record<BudgetName, number>>;

/** How much a run used of something that a budget can limit. */
export interface Gauge {
  name: BudgetName;
  amount: number;
  budget?: number;
  /** What the handset has. Only the watchdog limits a call. */
  capacity?: number;
}

export interface Excess {
  /** The name of a budget, or for growth a name such as `baseline:cycles.total`. */
  budget: string;
  limit: number;
  actual: number;
}

/** A run has no gauge for frames or a call unless it ran them. */
export function gaugesOf(
  { frames, cycles, memory }: Measurements,
  judged: JudgedCycles,
  stack: number,
  budgets: BudgetLimits,
): Gauge[] {
  const gauges: Gauge[] = [
    { name: "ram", amount: ramNeeded(memory.ramReserved, memory.ramHighWater), capacity: memory.ramSize },
    { name: "stack", amount: memory.stackPeak, capacity: stack },
    { name: "rom", amount: memory.romSize, capacity: MAX_ROM_BYTES },
  ];
  if (judged.call !== undefined) gauges.unshift({ name: "callCycles", amount: judged.call });
  if (frames > 0)
    gauges.unshift({ name: "frameCycles", amount: judged.frameMax, capacity: cycles.frameBudget });
  return gauges.map((gauge) => ({ ...gauge, budget: budgets[gauge.name] }));
}

export function overBudget(gauges: Gauge[]): Excess[] {
  return gauges.flatMap(({ name, amount, budget = amount }) =>
    amount > budget ? [{ budget: name, limit: budget, actual: amount }] : [],
  );
}
