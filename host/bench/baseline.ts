// Compares a run with what `bench --json` printed before.
import * as v from "valibot";
import { InputError } from "../base/errors.js";
import { MIB } from "../base/numbers.js";
import { quote } from "../base/text.js";
import type { Excess } from "./budgets.js";

export const MAX_BASELINE_BYTES = 16 * MIB;
export const BENCH_FORMAT = 1;

const amount = v.pipe(v.number(), v.minValue(0));
const Entry = v.object({
  format: v.literal(BENCH_FORMAT),
  rom: v.string(),
  scenario: v.nullable(v.string()),
  costModel: v.string(),
  overruns: amount,
  cycles: v.object({ total: amount, boot: amount, frameMean: amount, frameP99: amount, frameMax: amount }),
  memory: v.object({
    ramReserved: v.nullable(amount),
    ramTouched: amount,
    ramHighWater: amount,
    stackPeak: amount,
    romSize: amount,
  }),
  call: v.nullable(v.object({ cycles: amount })),
});

/** The part of a result that is compared. */
export type BaselineEntry = v.InferOutput<typeof Entry>;

export interface Difference {
  /** The field's path in the JSON, such as `cycles.frameMax`. */
  metric: string;
  before: number;
  after: number;
  /** The most that the tolerance allows. */
  limit: number;
}

/** Takes one object a line, and also what a formatter or `jq --slurp` makes of that. */
export function parseBaseline(text: string): BaselineEntry[] {
  if (text.trim() === "") throw new InputError("the baseline is empty; save one with handset bench --json");
  let values: unknown[];
  try {
    // JSON text holds no line break, so one between braces separates two objects.
    values = JSON.parse(`[${text.replace(/\}[^\S\n]*\n\s*\{/g, "},{")}]`).flat();
  } catch {
    throw new InputError("the baseline is not JSON; save one with handset bench --json");
  }
  return values.map((value, nth) => {
    if (v.is(v.object({ format: v.pipe(v.number(), v.gtValue(BENCH_FORMAT)) }), value)) {
      throw new InputError("this baseline comes from a newer handset-sim; update to read it");
    }
    const result = v.safeParse(Entry, value);
    if (result.success) return result.output;
    const field = quote(v.getDotPath(result.issues[0]) ?? "format");
    throw new InputError(`result ${nth + 1} is not from handset bench --json: ${field} is missing or wrong`);
  });
}

/** Null if the baseline has no such run. A ROM may have been renamed, if the baseline knows only one. */
export function compareWithBaseline(
  baseline: BaselineEntry[],
  result: BaselineEntry,
  { tolerance, anyName }: { tolerance: number; anyName: boolean },
): Difference[] | null {
  const renamed = anyName && baseline.every(({ rom }) => rom === baseline[0].rom);
  const earlier = baseline.findLast(
    ({ rom, scenario }) => (renamed || rom === result.rom) && scenario === result.scenario,
  );
  if (!earlier) return null;
  if (earlier.costModel !== result.costModel) {
    throw new InputError(
      `the baseline was counted with ${quote(earlier.costModel)} and this run with ${quote(result.costModel)}; choose one with --cost-model, or save a new baseline`,
    );
  }
  const now = metricsOf(result);
  return Object.entries(metricsOf(earlier)).flatMap(([metric, before]) => {
    const after = now[metric];
    if (before === null || after === null || before === after) return [];
    // The small addition keeps a product that is whole on paper from being rounded below it.
    return [{ metric, before, after, limit: before + Math.floor((before * tolerance) / 100 + 1e-6) }];
  });
}

export function regressions(differences: Difference[]): Excess[] {
  return differences
    .filter(({ after, limit }) => after > limit)
    .map(({ metric, after, limit }) => ({ budget: `baseline:${metric}`, limit, actual: after }));
}

function metricsOf({ cycles, memory, call, overruns }: BaselineEntry): Record<string, number | null> {
  return {
    "cycles.total": cycles.total,
    "cycles.boot": cycles.boot,
    "cycles.frameMean": cycles.frameMean,
    "cycles.frameP99": cycles.frameP99,
    "cycles.frameMax": cycles.frameMax,
    "call.cycles": call?.cycles ?? null,
    overruns,
    "memory.ramReserved": memory.ramReserved,
    "memory.ramTouched": memory.ramTouched,
    "memory.ramHighWater": memory.ramHighWater,
    "memory.stackPeak": memory.stackPeak,
    "memory.romSize": memory.romSize,
  };
}
