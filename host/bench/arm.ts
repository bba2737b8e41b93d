import { describeMoment } from "../arm/results.js";
import type { ArmRun } from "../arm/run.js";
import { formatCount } from "../base/numbers.js";
import { formatAddress } from "./map.js";
import type { BenchRun } from "./run.js";

/** What the ARM run has found that the meter's verdict does not show. */
export function armWarnings({ plan, result }: BenchRun, arm: ArmRun): string[] {
  const warnings = arm.unaligned.map(
    ({ function: name, count, address, bytes, during }) =>
      `A real ARM9 would get ${formatCount(count)} unaligned ${count === 1 ? "access" : "accesses"} in ${name} wrong. The first is of ${bytes} bytes at ${formatAddress(address)}, in ${describeMoment(during)}.`,
  );
  const { frameMax } = arm.summary;
  const limit = plan.budgets.frameCycles ?? result.cycles.frameBudget;
  if (frameMax > limit && result.cycles.frameMax <= limit) {
    const what = plan.budgets.frameCycles === undefined ? "a slot's" : "the budget of";
    warnings.push(
      `As ARM code, frame ${arm.frameCycles.indexOf(frameMax)} takes ${formatCount(frameMax)} cycles, which is over ${what} ${formatCount(limit)}.`,
    );
  }
  if (result.fault) warnings.push("The ARM figures leave out the entry into the ROM that faulted.");
  return warnings;
}
