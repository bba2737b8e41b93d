// Works out which runs to make, from `bench`'s flags and a ROM's manifest.
import { InputError, withErrorPrefix } from "../../base/errors.js";
import { quote } from "../../base/printable.js";
import { type Baseline, runsNamed } from "../../bench/baseline.js";
import type { BudgetLimits } from "../../bench/budgets.js";
import type { Profilers } from "../../bench/replay.js";
import type { Judge } from "../../bench/result.js";
import type { BenchPlan } from "../../bench/run.js";
import type { FoundRom } from "../../loader/find-rom.js";
import { prepareCall } from "../../machine/call.js";
import { COST_MODELS, DEFAULT_COST_MODEL } from "../../rom/cost/index.js";
import type { Manifest, Scenario } from "../../toolchain/project/manifest.js";
import type { RunFlags } from "../options.js";
import { setUpRun, withScenario } from "../setup.js";
import { type ShotCommand, shotCommand } from "./shot-command.js";
import type { Lists } from "./text.js";

export interface BenchFlags extends RunFlags, Lists {
  json?: boolean;
  arm?: boolean;
  judge?: Judge;
  sweep?: bigint[];
  frame?: NonNullable<BenchPlan["frame"]>;
  profile?: string;
  report?: string;
  summary?: string;
  maxFrameCycles?: number;
  maxCallCycles?: number;
  maxRam?: number;
  maxStack?: number;
  maxRom?: number;
  baseline?: string;
  tolerance?: number;
}

/** A ROM to measure. */
export interface Subject {
  /** Its name as the user gave it. */
  wanted: string;
  found: FoundRom;
  manifest: Manifest | null;
}

export interface Job extends BenchPlan {
  shot: ShotCommand;
}

/** Whatever is wrong with any of the runs is refused here, before the first is made. */
export async function planJobs(
  subject: Subject,
  flags: BenchFlags,
  baseline: Baseline | null,
): Promise<Job[]> {
  const { wanted, found, manifest } = subject;
  const { keys, script, frames, call, args, sweep } = flags;
  const isChosen = [keys, script, frames, call, args, sweep, flags.scenario].some(
    (flag) => flag !== undefined,
  );
  const scenarios = manifest?.scenarios ?? [];
  const judge = flags.judge ?? manifest?.judge ?? "meter";
  const probes = profilersFor({ ...flags, arm: flags.arm || judge === "arm" }, baseline);

  const jobs: Job[] = [];
  for (const name of isChosen || scenarios.length === 0
    ? [flags.scenario]
    : scenarios.map(({ name }) => name)) {
    const scenario = scenarios.find((scenario) => scenario.name === name);
    const setup = await setUpRun(found, { ...flags, scenario: name });
    const budgets = budgetsFor(setup, flags, manifest, scenario);
    const asked: BenchPlan = {
      ...setup,
      found,
      scenario: name ?? null,
      budgets,
      judge,
      probes,
      frame: flags.frame ?? null,
    };
    const plan = baseline && !flags.costModel ? withModelOf(baseline, asked) : asked;
    // A picture of a frame must not be taken after the scenario's call, so such a scenario is spelt out.
    const inputs = scenario?.call
      ? { ...withScenario(flags, scenario), scenario: undefined }
      : { ...flags, scenario: name };
    const shot = shotCommand(
      wanted,
      plan.replacedModel ? { ...inputs, costModel: plan.options.costModel } : inputs,
    );
    jobs.push(...(sweep ? swept(plan, sweep) : [plan]).map((plan) => ({ ...plan, shot })));
  }
  // `--frame call` passes over the scenarios that make no call.
  const calling = flags.frame === "call" ? jobs.filter(({ call }) => call) : jobs;
  if (calling.length === 0)
    throw new InputError("--frame call needs --call, or a scenario that makes a call");
  calling.forEach(check);
  return calling;
}

function swept({ call, ...plan }: BenchPlan, values: bigint[]): BenchPlan[] {
  if (!call) throw new InputError("--sweep needs --call");
  return values.map((value) => ({ ...plan, call: { ...call, args: [value, ...call.args] }, isSweep: true }));
}

function check({ found, scenario, call, frame, frames }: BenchPlan): void {
  const checkAll = (): void => {
    if (call) prepareCall(found.rom.module, call.name, call.args);
    if (typeof frame === "number" && frame >= frames) {
      throw new InputError(`--frame ${frame} is past the end of the run, which has ${frames} frames from 0`);
    }
  };
  if (scenario === null) checkAll();
  else withErrorPrefix(`the scenario ${quote(scenario)}`, checkAll);
}

/** Where some of a manifest's scenarios make calls and others play frames, neither kind is asked for the other's budget. */
function budgetsFor(
  { call, frames }: Pick<BenchPlan, "call" | "frames">,
  flags: BenchFlags,
  manifest: Manifest | null,
  scenario?: Scenario,
): BudgetLimits {
  const { budgets = {}, scenarios = [] } = manifest ?? {};
  const skipsFrames = frames === 0 && scenario?.call && scenarios.some(({ call }) => !call);
  const skipsCall = !call && scenarios.some(({ call }) => call);
  return {
    frameCycles: flags.maxFrameCycles ?? (skipsFrames ? undefined : budgets.frameCycles),
    callCycles: flags.maxCallCycles ?? (skipsCall ? undefined : budgets.callCycles),
    ram: flags.maxRam ?? budgets.ram,
    stack: flags.maxStack ?? budgets.stack,
    rom: flags.maxRom ?? budgets.rom,
  };
}

/** Chooses only the profilers whose results will be shown or compared. */
function profilersFor(flags: BenchFlags, baseline: Baseline | null): Profilers {
  const { json, functions, lines, map, profile, report, arm } = flags;
  const showsWholeRun = flags.frame === undefined;
  const showsFunctions = functions || profile || !(json || lines || map);
  const comparesFunctions = baseline?.entries.some((entry) => entry.functions);
  return {
    calls: Boolean(report || (arm && !json) || comparesFunctions || (showsWholeRun && showsFunctions)),
    lines: Boolean(report || (showsWholeRun && (lines || profile))),
    callers: Boolean(report || (showsWholeRun && lines && !json)),
  };
}

/** Counts by the baseline's cost model, so that a baseline outlives a change of model in the manifest. */
function withModelOf({ entries }: Baseline, plan: BenchPlan): BenchPlan {
  const { found, scenario, options } = plan;
  const own = options.costModel ?? found.rom.costModel ?? DEFAULT_COST_MODEL;
  const saved = runsNamed(entries, found.name, found.rom.id, scenario).map(({ costModel }) => costModel);
  const costModel = saved.findLast((name) => COST_MODELS.some((model) => model.name === name));
  if (!costModel || saved.includes(own)) return plan;
  return { ...plan, options: { ...options, costModel }, replacedModel: own };
}
