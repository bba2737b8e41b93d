// One benchmark run: a ROM, a script and perhaps a call, measured. `verdict.ts` judges it.

import type { ArmSummary } from "../arm/results.js";
import type { ArmRun } from "../arm/run.js";
import type { FoundRom } from "../loader/find-rom.js";
import { prepareCall } from "../machine/call.js";
import { type Fault, withoutStack } from "../machine/fault.js";
import { type CallResult, Machine, type MachineParts } from "../machine/machine.js";
import type { MachineOptions } from "../machine/options.js";
import { usageProbe } from "../machine/probes/usage.js";
import { playScript, type Script } from "../machine/script.js";
import { BENCH_FORMAT } from "./baseline.js";
import { type BudgetLimits, type Gauge, gaugesOf } from "./budgets.js";
import { FrameLog } from "./frame-log.js";
import { type ExportCall, inputsOf, type RunInputs } from "./inputs.js";
import { type Measurements, measurementsOf } from "./measurements.js";
import {
  type Profile,
  type Profilers,
  probesFor,
  profileParts,
  type RunPart,
  takeProfile,
} from "./replay.js";

const WORST_FRAMES_KEPT = 4;

export interface BenchPlan {
  found: FoundRom;
  scenario: string | null;
  options: Partial<MachineOptions>;
  script: Script;
  frames: number;
  call: ExportCall | null;
  budgets: BudgetLimits;
  /** How to profile the whole run. */
  probes: Profilers;
  /** The part whose profile is wanted in place of the whole run's. */
  frame: RunPart | "worst" | null;
  /** The cost model that the run would have had, if a baseline's has taken its place. */
  replacedModel?: string;
}

/** An i64 that a JSON number cannot hold is a string of digits. */
type JsonValue = number | string;

/** What `bench --json` prints, but for the verdict. */
export interface BenchResult extends Measurements {
  format: typeof BENCH_FORMAT;
  rom: string;
  scenario: string | null;
  inputs: RunInputs;
  /** The result is null if there is none, and a list if there are several. */
  call: { result: JsonValue | JsonValue[] | null; cycles: number } | null;
  fault: Omit<Fault, "stack"> | null;
  arm?: Omit<ArmSummary, "call"> & {
    call: (NonNullable<BenchResult["call"]> & { coreCycles: number }) | null;
    unaligned: ArmRun["unaligned"];
  };
}

export interface WorstFrame {
  frame: number;
  cycles: number;
  lcd: Uint8Array;
}

export interface BenchRun {
  plan: BenchPlan;
  result: BenchResult;
  /** As the run left it: its options, last screen, map of touched RAM, and fault with its calls. */
  machine: Machine;
  gauges: Gauge[];
  frameCycles: Float64Array;
  /** The most cycles first. */
  worstFrames: WorstFrame[];
  wholeRun: Profile;
  /** The same run as ARM code, if that was asked for. */
  arm: ArmRun | null;
  /** The profile of the part that the plan asks for, or else of the whole run. */
  profile: Profile;
  /** Takes the plan's part, the call, or one of `worstFrames`. The first use replays the run. */
  profileOf(part: RunPart): Profile;
}

export function runBench(
  plan: BenchPlan,
  hooks: Pick<MachineParts, "onEvent"> & { onFrame?(frame: number): void } = {},
  arm: ArmRun | null = null,
): BenchRun {
  const { rom, name, debug } = plan.found;
  // The call comes last, so its name and arguments are checked before the frames are run.
  if (plan.call) prepareCall(rom.module, plan.call.name, plan.call.args);
  const probes = [usageProbe, ...probesFor(plan.probes, debug)];
  const machine = new Machine(rom, plan.options, {
    probes,
    onEvent: hooks.onEvent,
    observer: arm ?? undefined,
  });
  const log = new FrameLog();
  const worstFrames: WorstFrame[] = [];

  playScript(machine, plan.script, plan.frames, (result) => {
    const { frame, cycles } = result;
    if (machine.fault) return;
    log.add(result);
    if (cycles > (worstFrames[WORST_FRAMES_KEPT - 1]?.cycles ?? -1)) {
      worstFrames.push({ frame, cycles, lcd: machine.lcd.slice() });
      worstFrames.sort((a, b) => b.cycles - a.cycles).splice(WORST_FRAMES_KEPT);
    }
    hooks.onFrame?.(frame);
  });
  const called = plan.call && machine.call(plan.call.name, plan.call.args);

  const measured = measurementsOf(machine, log);
  const result: BenchResult = {
    format: BENCH_FORMAT,
    rom: name,
    scenario: plan.scenario,
    inputs: inputsOf(plan, machine.options),
    ...measured,
    call: called && { result: jsonResult(called), cycles: called.cycles },
    fault: machine.fault && withoutStack(machine.fault),
    ...(arm && { arm: armResult(arm) }),
  };
  const wholeRun = { part: null, ...takeProfile(machine, plan.probes, debug) };
  const chosen = plan.frame === "worst" ? measured.worstFrame : plan.frame;
  const ofInterest: RunPart[] = [...worstFrames.map(({ frame }) => frame), chosen ?? "call", "call"];
  let replayed: Profile[] | undefined;
  const profileOf = (part: RunPart | null): Profile => {
    if (part !== null) replayed ??= profileParts(plan, ofInterest, hooks.onFrame);
    return (
      replayed?.find((profile) => profile.part === part) ?? {
        part,
        calls: null,
        instructions: null,
        lines: [],
      }
    );
  };
  const profile = plan.frame === null ? wholeRun : profileOf(chosen);
  const gauges = gaugesOf(measured, machine.options.stack, plan.budgets);
  return {
    plan,
    result,
    machine,
    gauges,
    frameCycles: log.cycles,
    worstFrames,
    wholeRun,
    arm,
    profile,
    profileOf,
  };
}

/** `maze: tour`, or the ROM's name alone. */
export function runName({ rom, scenario }: BenchResult): string {
  return scenario === null ? rom : `${rom}: ${scenario}`;
}

function armResult({ summary: { call, ...counts }, unaligned }: ArmRun): BenchResult["arm"] {
  const called = call && { result: jsonResult(call), cycles: call.cycles, coreCycles: call.coreCycles };
  return { ...counts, call: called, unaligned };
}

function jsonResult({ results }: Pick<CallResult, "results">): JsonValue | JsonValue[] | null {
  const values = results.map((value) =>
    Number.isSafeInteger(Number(value)) ? Number(value) : String(value),
  );
  return values.length > 1 ? values : (values[0] ?? null);
}
