// Compares a run with what `bench --json` printed before.
import * as v from "valibot";
import { InputError } from "../base/errors.js";
import { counted, formatCount, MIB } from "../base/numbers.js";
import { quote } from "../base/printable.js";
import type { Excess } from "./budgets.js";
import { RunInputs } from "./inputs.js";
import { flagsLacking, type ItemChange, Items, itemChanges } from "./item-changes.js";
import { BENCH_FORMAT, JUDGES } from "./result.js";

export const MAX_BASELINE_BYTES = 16 * MIB;

const ARM_METRICS = ["cycles", "boot", "frameMean", "frameP99", "frameMax", "overruns"] as const;

const amount = v.pipe(v.number(), v.minValue(0));
const Entry = v.object({
  format: v.literal(BENCH_FORMAT),
  rom: v.string(),
  scenario: v.nullable(v.string()),
  costModel: v.string(),
  /** The first release did not write this. */
  inputs: v.optional(RunInputs),
  /** The first two releases did not write this. */
  judge: v.optional(v.picklist(["meter", "arm"]), "meter"),
  frames: v.optional(amount),
  overruns: amount,
  cycles: v.object({
    total: amount,
    boot: amount,
    frameBudget: v.optional(amount),
    frameMean: amount,
    frameP99: amount,
    frameMax: amount,
  }),
  memory: v.object({
    ramReserved: v.nullable(amount),
    ramTouched: amount,
    ramHighWater: amount,
    stackPeak: amount,
    romSize: amount,
  }),
  call: v.nullable(v.object({ cycles: amount })),
  /** Only a run that the ARM run judged needs these. */
  arm: v.optional(
    v.object({
      ...v.entriesFromList(ARM_METRICS, v.optional(amount)),
      call: v.nullish(v.object({ cycles: amount })),
      compiler: v.optional(v.string()),
    }),
  ),
  fault: v.nullish(v.object({})),
  ...Items.entries,
});

/** The part of a result that is compared. */
type BaselineEntry = v.InferOutput<typeof Entry>;

export interface Baseline {
  entries: BaselineEntry[];
  /** The growth to allow, in percent. */
  tolerance: number;
}

/**
 * A run is not compared in three cases. It is `missing` if the baseline has no run of its name, and `different`
 * if that run had other inputs or ended in a fault. It is `faulted` if it ended in a fault itself.
 */
export type Comparison =
  | { kind: "compared"; changes: MetricChange[]; items: ItemChange[]; remarks: string[] }
  | { kind: "missing" | "different" | "faulted"; reason: string };

export interface MetricChange {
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
    // A JSON string cannot hold a line break, so a line break between braces separates two objects.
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

export function compareWithBaseline(
  { entries, tolerance }: Baseline,
  result: BaselineEntry,
  romId: string | null,
): Comparison {
  if (result.fault)
    return { kind: "faulted", reason: "a run that stops early would look cheaper than it is" };
  const namesakes = runsNamed(entries, result.rom, romId, result.scenario);
  const earlier = namesakes.findLast((entry) => mismatches(entry, result).length === 0) ?? namesakes.at(-1);
  if (!earlier) {
    const scenario =
      result.scenario === null ? "without a scenario" : `in the scenario ${quote(result.scenario)}`;
    return { kind: "missing", reason: `the baseline has no run of ${result.rom} ${scenario}` };
  }
  const reasons = mismatches(earlier, result);
  if (reasons.length > 0) return { kind: "different", reason: `the baseline's run ${reasons.join("; it ")}` };
  const changes = changesBetween(earlier, result, tolerance);
  const flags = flagsLacking(
    earlier,
    changes.map(({ metric }) => metric),
  );
  const remarks: string[] = [];
  if (!earlier.inputs) {
    remarks.push(
      "The baseline does not record its keys, seed, card, store or call, so they are taken to be the same.",
    );
  }
  if (flags.length > 0)
    remarks.push(`To see what changed by name, save the baseline with ${flags.join(" ")}.`);
  return { kind: "compared", changes, items: itemChanges(earlier, result), remarks };
}

/** The baseline's runs of a ROM and scenario. */
export function runsNamed(
  entries: BaselineEntry[],
  name: string,
  id: string | null,
  scenario: string | null,
): BaselineEntry[] {
  const rom = nameInBaseline(entries, name, id);
  return entries.filter((entry) => entry.rom === rom && entry.scenario === scenario);
}

export function regressions(changes: MetricChange[]): Excess[] {
  return changes
    .filter(({ after, limit }) => after > limit)
    .map(({ metric, after, limit }) => ({ budget: `baseline:${metric}`, limit, actual: after }));
}

/** The scenarios of a project that the baseline has runs of, and that are not among those `listed` in its manifest. */
export function lostScenarios({ entries }: Baseline, rom: string, listed: string[]): string[] {
  const saved = entries.flatMap((entry) => (entry.rom === rom ? (entry.scenario ?? []) : []));
  return [...new Set(saved)].filter((name) => !listed.includes(name));
}

/** A ROM without an id goes by its file's name, so `new.wasm` is held to a baseline that has only `old.wasm`. */
function nameInBaseline(entries: BaselineEntry[], name: string, id: string | null): string {
  const [only, ...others] = new Set(entries.map(({ rom }) => rom));
  return id === null && others.length === 0 && /\.wasm$|^-$/i.test(only ?? "") ? only : name;
}

/** Each way in which the earlier run is not the same run, in words that follow "the baseline's run". */
function mismatches(earlier: BaselineEntry, now: BaselineEntry): string[] {
  if (earlier.fault) return ["ended in a fault"];
  const reasons: string[] = [];
  /** What either run does not record is taken to agree. */
  const check = <T>(
    before: T | undefined,
    after: T | undefined,
    say: (before: T, after: T) => string,
  ): void => {
    if (before !== undefined && after !== undefined && before !== after) reasons.push(say(before, after));
  };
  const [was, is] = [earlier.inputs, now.inputs];
  check(
    earlier.costModel,
    now.costModel,
    (a, b) => `was counted with ${quote(a)}, not ${quote(b)} (see --cost-model)`,
  );
  check(earlier.judge, now.judge, (a, b) => `was judged by ${JUDGES[a]}, not ${JUDGES[b]} (see --judge)`);
  if (earlier.judge === "arm" && now.judge === "arm") {
    check(
      earlier.arm?.compiler ?? "an unknown compiler",
      now.arm?.compiler,
      (a, b) => `was compiled by ${a}, not ${b}`,
    );
  }
  check(earlier.frames, now.frames, (a, b) => `had ${counted(a, "frame")}, not ${formatCount(b)}`);
  // The digest covers the keys only up to the last frame, so it says nothing about runs of different lengths.
  if ((earlier.frames ?? now.frames) === now.frames)
    check(was?.keys, is?.keys, () => "had other key presses");
  check(was?.seed, is?.seed, (a, b) => `had seed ${a}, not ${b}`);
  check(was?.card, is?.card, () => "had another card");
  check(was?.store, is?.store, () => "began with another store");
  check(was?.clock, is?.clock, (a, b) => `ran at ${a} MHz, not ${b}`);
  check(was?.call, is?.call, (a, b) => `called ${a ?? "nothing"}, not ${b ?? "nothing"}`);
  if (!was) {
    // An older baseline still shows its clock, and whether it made a call.
    check(earlier.cycles.frameBudget, now.cycles.frameBudget, () => "ran at another clock rate");
    check(earlier.call !== null, now.call !== null, (called) => (called ? "made a call" : "made no call"));
  }
  return reasons;
}

function changesBetween(earlier: BaselineEntry, result: BaselineEntry, tolerance: number): MetricChange[] {
  const now = metricsOf(result);
  return Object.entries(metricsOf(earlier)).flatMap(([metric, before]) => {
    const after = now[metric];
    if (before === null || after === null || before === after) return [];
    // The small addition keeps a product that is whole on paper from being rounded below it.
    return [{ metric, before, after, limit: before + Math.floor((before * tolerance) / 100 + 1e-6) }];
  });
}

/** The measurements that are compared, each under its path in the JSON. */
function metricsOf(entry: BaselineEntry): Record<string, number | null> {
  const { judge, arm, cycles, memory, call, overruns } = entry;
  const metered = {
    "cycles.total": cycles.total,
    "cycles.boot": cycles.boot,
    "cycles.frameMean": cycles.frameMean,
    "cycles.frameP99": cycles.frameP99,
    "cycles.frameMax": cycles.frameMax,
    "call.cycles": call?.cycles ?? null,
    overruns,
  };
  const onArm = {
    ...Object.fromEntries(ARM_METRICS.map((name) => [`arm.${name}`, arm?.[name] ?? null])),
    "arm.call.cycles": arm?.call?.cycles ?? null,
  };
  return {
    ...(judge === "arm" ? onArm : metered),
    "memory.ramReserved": memory.ramReserved,
    "memory.ramTouched": memory.ramTouched,
    "memory.ramHighWater": memory.ramHighWater,
    "memory.stackPeak": memory.stackPeak,
    "memory.romSize": memory.romSize,
  };
}
