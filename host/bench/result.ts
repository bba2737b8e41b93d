// What `bench --json` prints of a run, and which of its cycles are judged.
import type { ArmSummary } from "../arm/results.js";
import type { ArmRun } from "../arm/run.js";
import { jsonInteger } from "../base/numbers.js";
import type { Fault } from "../machine/fault.js";
import type { CallResult } from "../machine/machine.js";
import { type FrameSummary, summariseFrames } from "./frame-log.js";
import type { RunInputs } from "./inputs.js";
import type { Measurements } from "./measurements.js";

export const BENCH_FORMAT = 1;

/** Whose cycles the budgets and a baseline go by. */
export const JUDGES = { meter: "the meter", arm: "the ARM run" };

export type Judge = keyof typeof JUDGES;

/** An i64 that a JSON number cannot hold is a string of digits. */
type JsonValue = number | string;

interface JsonCall {
  /** It is null if there is none, and a list if there are several. */
  result: JsonValue | JsonValue[] | null;
  cycles: number;
}

interface ArmResult extends Omit<ArmSummary, "call">, Omit<FrameSummary, "frames"> {
  boot: number;
  call: (JsonCall & { coreCycles: number }) | null;
  unaligned: ArmRun["unaligned"];
  compiler: string;
}

/** The JSON has the verdict too. */
export interface BenchResult extends Measurements {
  format: typeof BENCH_FORMAT;
  rom: string;
  scenario: string | null;
  inputs: RunInputs;
  judge: Judge;
  call: JsonCall | null;
  fault: Omit<Fault, "stack"> | null;
  arm?: ArmResult;
}

/** A run's cycles, as its judge counted them. */
export interface JudgedCycles extends Omit<FrameSummary, "frames"> {
  total: number;
  boot: number;
  call?: number;
  /** A cost model without a cache knows of none. */
  waits?: number;
}

export function judgedCycles(result: BenchResult): JudgedCycles {
  const { judge, arm, cycles, cache, call, worstFrame, overruns } = result;
  if (judge === "arm" && arm) {
    return { ...arm, total: arm.cycles, call: arm.call?.cycles, waits: arm.cycles - arm.coreCycles };
  }
  return { ...cycles, worstFrame, overruns, call: call?.cycles, waits: cache?.stallCycles };
}

/** `the meter (cost model arm9-2)`, or the ARM run with its compiler. */
export function describeJudge({ judge, arm, costModel }: BenchResult): string {
  return `${JUDGES[judge]} (${judge === "arm" ? arm?.compiler : `cost model ${costModel}`})`;
}

export function armResult(arm: ArmRun, boot: number, frameBudget: number): ArmResult {
  const { summary, unaligned, compiler } = arm;
  const { frames, ...perFrame } = summariseFrames(Float64Array.from(arm.frameCycles), frameBudget);
  const call = summary.call && { ...jsonCall(summary.call), coreCycles: summary.call.coreCycles };
  return { ...summary, call, unaligned, boot, ...perFrame, compiler };
}

export function jsonCall({ results, cycles }: Pick<CallResult, "results" | "cycles">): JsonCall {
  const values = results.map((value) => jsonInteger(value));
  return { result: values.length > 1 ? values : (values[0] ?? null), cycles };
}
