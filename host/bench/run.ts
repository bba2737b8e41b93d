// One benchmark run: a ROM, a script and perhaps a call, measured. `verdict.ts` judges it.
import type { FunctionCycles } from "../arm/results.js";
import type { ArmRun } from "../arm/run.js";
import type { FoundRom } from "../loader/find-rom.js";
import { withoutStack } from "../machine/fault.js";
import { Machine, type MachineParts } from "../machine/machine.js";
import { usageProbe } from "../machine/probes/usage.js";
import { playScript } from "../machine/script.js";
import { type BudgetLimits, type Gauge, gaugesOf } from "./budgets.js";
import { FrameLog } from "./frame-log.js";
import { inputsOf, type RunSetup } from "./inputs.js";
import { measurementsOf } from "./measurements.js";
import {
  type Profile,
  type Profilers,
  probesFor,
  profileParts,
  type RunPart,
  takeProfile,
  UNMEASURED,
} from "./replay.js";
import {
  armResult,
  BENCH_FORMAT,
  type BenchResult,
  type Judge,
  type JudgedCycles,
  jsonCall,
  judgedCycles,
} from "./result.js";

const WORST_FRAMES_KEPT = 4;

export interface BenchPlan extends RunSetup {
  found: FoundRom;
  scenario: string | null;
  /** The call's first argument is one of the values of a sweep. */
  isSweep?: boolean;
  budgets: BudgetLimits;
  /** `arm` needs an ARM run. The default is the meter. */
  judge?: Judge;
  /** How to profile the whole run. */
  probes: Profilers;
  /** The part whose profile is wanted in place of the whole run's. */
  frame: RunPart | "worst" | null;
  /** The cost model that the run would have had, if a baseline's has taken its place. */
  replacedModel?: string;
}

interface WorstFrame {
  frame: number;
  cycles: number;
  lcd: Uint8Array;
}

export interface BenchRun {
  plan: BenchPlan;
  result: BenchResult;
  /** The machine is as the run left it, with its last screen, its touched RAM and any fault. */
  machine: Machine;
  judged: JudgedCycles;
  gauges: Gauge[];
  /** The meter's count of each frame. */
  frameCycles: Float64Array;
  /** The frames that took the most cycles by the judge's count, the worst first. */
  worstFrames: WorstFrame[];
  wholeRun: Profile;
  /** The same run as ARM code, if that was asked for. */
  arm: ArmRun | null;
  /** What the ARM run's functions had taken when the call began. */
  armBeforeCall: FunctionCycles[];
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
  const probes = [usageProbe, ...probesFor(plan.probes, debug)];
  const machine = new Machine(rom, plan.options, {
    probes,
    onEvent: hooks.onEvent,
    observer: arm ?? undefined,
  });
  const armBoot = arm?.summary.cycles ?? 0;
  const { judge = "meter" } = plan;
  const log = new FrameLog();
  const worstFrames: WorstFrame[] = [];

  playScript(machine, plan.script, plan.frames, (result) => {
    if (machine.fault) return;
    log.add(result);
    const { frame } = result;
    const cycles = judge === "arm" && arm ? arm.frameCycles[frame] : result.cycles;
    if (cycles > (worstFrames[WORST_FRAMES_KEPT - 1]?.cycles ?? -1)) {
      worstFrames.push({ frame, cycles, lcd: machine.lcd.slice() });
      worstFrames.sort((a, b) => b.cycles - a.cycles).splice(WORST_FRAMES_KEPT);
    }
    hooks.onFrame?.(frame);
  });
  const armBeforeCall = arm?.functions ?? [];
  const called = plan.call && machine.call(plan.call.name, plan.call.args);

  const result: BenchResult = {
    format: BENCH_FORMAT,
    rom: name,
    scenario: plan.scenario,
    inputs: inputsOf(plan, machine.options),
    judge,
    ...measurementsOf(machine, log),
    call: called && jsonCall(called),
    fault: machine.fault && withoutStack(machine.fault),
    ...(arm && { arm: armResult(arm, armBoot, machine.frameBudget) }),
  };
  const judged = judgedCycles(result);
  const wholeRun = { part: null, ...takeProfile(machine, plan.probes, debug) };
  const chosen = plan.frame === "worst" ? judged.worstFrame : plan.frame;
  const ofInterest = [...worstFrames.map(({ frame }) => frame), chosen, plan.call && ("call" as const)];
  let profiles: Profile[] | undefined;
  const profileOf = (part: RunPart | null): Profile => {
    if (part !== null) profiles ??= profileParts(plan, ofInterest, hooks.onFrame);
    return profiles?.find((profile) => profile.part === part) ?? { part, ...UNMEASURED };
  };
  const profile = plan.frame === null ? wholeRun : profileOf(chosen);
  const gauges = gaugesOf(result, judged, machine.options.stack, plan.budgets);
  return {
    plan,
    result,
    machine,
    judged,
    gauges,
    frameCycles: log.cycles,
    worstFrames,
    wholeRun,
    arm,
    armBeforeCall,
    profile,
    profileOf,
  };
}

/** People are shown the call alone if there is nothing else but boot, and no other part was asked for. */
export function shownProfile({ plan, profile, profileOf }: BenchRun): Profile {
  const call = profile.part === null && plan.call && plan.frames === 0 ? profileOf("call") : null;
  return call?.calls ? call : profile;
}

/** `maze: tour`, or the ROM's name alone. The runs of a sweep are told apart by their calls. */
export function runName({ plan, result: { rom, scenario, inputs } }: BenchRun): string {
  return [rom, scenario, plan.isSweep ? inputs.call : null].filter((part) => part !== null).join(": ");
}
