import { describeMoment } from "../arm/results.js";
import type { ArmRun } from "../arm/run.js";
import { formatAddress, formatCount } from "../base/numbers.js";
import type { BudgetName } from "./budgets.js";
import type { BenchRun } from "./run.js";

/** What the ARM run has found that the meter's verdict does not show. */
export function armWarnings(run: BenchRun, arm: ArmRun): string[] {
  const { result } = run;
  const warnings = arm.unaligned.map(
    ({ function: name, count, address, bytes, during }) =>
      `A real ARM9 would get ${formatCount(count)} unaligned ${count === 1 ? "access" : "accesses"} in ${name} wrong. The first is of ${bytes} bytes at ${formatAddress(address)}, in ${describeMoment(during)}.`,
  );
  if (result.judge === "meter") warnings.push(...unseenExcesses(run, arm));
  if (result.fault) warnings.push("The ARM figures leave out the entry into the ROM that faulted.");
  return warnings;
}

/** The limits on cycles that the meter finds kept, and the ARM run broken. */
function unseenExcesses({ gauges }: BenchRun, { summary, frameCycles }: ArmRun): string[] {
  const onArm: Partial<Record<BudgetName, [string, number]>> = {
    frameCycles: [`frame ${frameCycles.indexOf(summary.frameMax)}`, summary.frameMax],
    callCycles: ["the call", summary.call?.cycles ?? 0],
  };
  return gauges.flatMap(({ name, amount, budget, capacity }) => {
    const [part, cycles = 0] = onArm[name] ?? [];
    const limit = budget ?? capacity;
    if (limit === undefined || cycles <= limit || amount > limit) return [];
    const excess = `As ARM code, ${part} takes ${formatCount(cycles)} cycles, which is over`;
    return budget === undefined
      ? `${excess} a slot's ${formatCount(limit)}.`
      : `${excess} the budget of ${formatCount(limit)}. With --judge arm, that fails the run.`;
  });
}
