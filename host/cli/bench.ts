import { existsSync } from "node:fs";
import type { Command } from "commander";
import { describeMoment } from "../arm/results.js";
import type { ArmHooks, ArmRun } from "../arm/run.js";
import { InputError, withErrorPrefix } from "../base/errors.js";
import { formatCount, parseDecimal, parseInteger, parseSize } from "../base/numbers.js";
import { quote } from "../base/printable.js";
import { type Baseline, MAX_BASELINE_BYTES, parseBaseline, runsNamed } from "../bench/baseline.js";
import { formatCpuProfile } from "../bench/cpuprofile.js";
import { type BenchPlan, type BenchRun, runBench } from "../bench/run.js";
import { formatSummary } from "../bench/summary.js";
import { type JudgedRun, judgeAll, judgeRun, type Verdict } from "../bench/verdict.js";
import { displayName, readText } from "../files/read.js";
import { writeWhole } from "../files/write.js";
import { BUNDLED_ROMS, findRom } from "../loader/find-rom.js";
import { MAX_FRAMES } from "../machine/script.js";
import { COST_MODELS, DEFAULT_COST_MODEL } from "../rom/cost/index.js";
import { printRunAsJson } from "./bench/json.js";
import { type ShotCommand, shotCommand } from "./bench/shot-command.js";
import { type Lists, printRun, printVerdict } from "./bench/text.js";
import { outputOption } from "./file-guard.js";
import { addHeadlessOptions, examples, integer, parsed, ROM_HELP, type RunFlags } from "./options.js";
import { note, progress, raiseStatus, reportFault, STATUS, serialConsole } from "./output.js";
import { manifestOf, saveStore, setUpRun } from "./setup.js";

interface BenchFlags extends RunFlags, Lists {
  json?: boolean;
  arm?: boolean;
  call?: string;
  args?: bigint[];
  frame?: number | "worst";
  profile?: string;
  report?: string;
  summary?: string;
  maxFrameCycles?: number;
  maxRam?: number;
  maxStack?: number;
  maxRom?: number;
  baseline?: string;
  tolerance?: number;
}

/** A plan, with the ROM's name as the user gave it. */
type Job = BenchPlan & { wanted: string };

const EXIT_STATUS: Record<Verdict["status"], number> = {
  ok: STATUS.done,
  failed: STATUS.no,
  "stale-baseline": STATUS.badInput,
  faulted: STATUS.fault,
};

export function register(program: Command): void {
  const command = program
    .command("bench")
    .description("measure cycles and memory against the budgets")
    .argument("[rom]", `${ROM_HELP} (default: both games)`)
    .option("--json", "print one JSON object for each run")
    .option("--call <export>", "boot, run the frames if any are asked for, then call this function")
    .option("--args <list>", "its arguments, such as 1,2", parsed(parseArguments))
    .optionsGroup("Budgets (a flag wins over the manifest):")
    .option("--max-frame-cycles <n>", "cycles in the worst frame", integer(0))
    .option("--max-ram <size>", "RAM reserved, or up to the highest byte written", parsed(parseSize))
    .option("--max-stack <size>", "peak of the call stack", parsed(parseSize))
    .option("--max-rom <size>", "size of the ROM file", parsed(parseSize))
    .option("--baseline <file.json>", "fail on growth since this output of --json")
    .option("--tolerance <percent>", "growth to allow (default: 0)", parsed(parsePercentage))
    .addOption(outputOption("--summary <file.md>", "write the verdict and what changed as Markdown"))
    .optionsGroup("Profiling:")
    .option("--functions", "list every function, in the JSON too")
    .option("--lines", "list the hottest source lines; in the JSON, all of them")
    .option("--map", "list RAM by block, flash by asset and code by function")
    .option("--arm", "also run the ROM as ARM code, and compare; needs arm-none-eabi-gcc")
    .option("--frame <n>", 'profile only this frame, or "worst"', parsed(parseFrame))
    .addOption(
      outputOption("--profile <file.cpuprofile>", "write a profile for Chrome DevTools or speedscope"),
    )
    .addOption(outputOption("--report <file.html>", "write a report as one page"));
  examples(
    addHeadlessOptions(command),
    "bench",
    'bench maze --keys "select wait:50" --max-frame-cycles 2000000 --frame worst --lines',
    "bench my-game --baseline before.json --tolerance 2 --report report.html",
  ).action(bench);
}

async function bench(rom: string | undefined, flags: BenchFlags): Promise<void> {
  if (flags.args && flags.call === undefined) throw new InputError("--args needs --call");
  if (flags.tolerance !== undefined && !flags.baseline) throw new InputError("--tolerance needs --baseline");
  const baseline = flags.baseline === undefined ? null : readBaseline(flags.baseline, flags.tolerance);
  if (rom === undefined && existsSync("handset.json")) {
    note('These are the bundled games. To measure the project in this folder, run "handset bench ."');
  }
  const jobs: Job[] = [];
  for (const wanted of rom === undefined ? BUNDLED_ROMS : [rom])
    jobs.push(...(await plan(wanted, flags, baseline)));
  if (flags.saveStore && jobs.length > 1) {
    throw new InputError("--save-store needs a single run; give keys, frames or a --scenario");
  }

  const runs: JudgedRun[] = [];
  for (const job of jobs) {
    const onFrame = (frame: number) =>
      progress(() => `frame ${formatCount(frame)} of ${formatCount(job.frames)}`);
    const measure = (arm: ArmRun | null) => runBench(job, { onEvent: serialConsole(), onFrame }, arm);
    const measured = flags.arm ? await measureOnArm(job, measure) : measure(null);
    const run = judgeRun(measured, baseline);
    const costModel = job.replacedModel ? job.options.costModel : flags.costModel;
    show(run, shotCommand(job.wanted, { ...flags, costModel, scenario: job.scenario ?? undefined }), flags);
    saveStore(run.machine, flags);
    runs.push(run);
  }
  const verdict = judgeAll(runs);
  raiseStatus(EXIT_STATUS[verdict.status]);
  printVerdict(verdict, flags.json ?? false);
  if (flags.summary) writeWhole(flags.summary, formatSummary(verdict));
  if (flags.profile) writeWhole(flags.profile, formatCpuProfile(runs));
  if (flags.report) writeWhole(flags.report, (await import("../report/render.js")).renderReport(verdict));
}

async function measureOnArm({ found }: Job, measure: (arm: ArmRun) => BenchRun): Promise<BenchRun> {
  const { withArmRun } = await import("../arm/run.js");
  const hooks: ArmHooks = {
    onCompile: () => note(`Compiling ${found.name} to ARM code, once for this build of it.`),
    onProgress: (cycles, during) =>
      progress(() => `${describeMoment(during)}, ${formatCount(cycles)} ARM cycles`),
    onRestart: () => note("Starting again, with ARM code that allows for stores that partly overlap."),
  };
  return withArmRun(found.rom, hooks, measure);
}

async function plan(wanted: string, flags: BenchFlags, baseline: Baseline | null): Promise<Job[]> {
  const found = await findRom(wanted);
  const manifest = await manifestOf(found);
  const runChosen = [flags.keys, flags.script, flags.frames, flags.scenario].some(
    (flag) => flag !== undefined,
  );
  const listed = runChosen || flags.call !== undefined ? [] : (manifest?.scenarios ?? []);
  const budgets = {
    frameCycles: flags.maxFrameCycles ?? manifest?.budgets.frameCycles,
    ram: flags.maxRam ?? manifest?.budgets.ram,
    stack: flags.maxStack ?? manifest?.budgets.stack,
    rom: flags.maxRom ?? manifest?.budgets.rom,
  };
  const call = flags.call === undefined ? null : { name: flags.call, args: flags.args ?? [] };
  const { frame = null } = flags;
  const probes = probesFor(flags, baseline);

  const jobs: Job[] = [];
  for (const scenario of listed.length > 0 ? listed.map(({ name }) => name) : [flags.scenario]) {
    const setup = await setUpRun(found, { ...flags, scenario });
    const frames = call && !runChosen ? 0 : setup.frames;
    if (typeof frame === "number" && frame >= frames) {
      throw new InputError(`--frame ${frame} is past the end of the run, which has ${frames} frames from 0`);
    }
    const job = { ...setup, frames, wanted, found, scenario: scenario ?? null, call, budgets, probes, frame };
    jobs.push(baseline && !flags.costModel ? withModelOf(baseline, job) : job);
  }
  return jobs;
}

/** Only the probes whose results will be shown or compared. */
function probesFor(flags: BenchFlags, baseline: Baseline | null): BenchPlan["probes"] {
  const { json, functions, lines, map, profile, report, arm } = flags;
  const showsWholeRun = flags.frame === undefined;
  const showsFunctions = functions || profile || !(json || lines || map);
  const comparesFunctions = baseline?.entries.some((entry) => entry.functions);
  return {
    calls: Boolean(report || (arm && !json) || comparesFunctions || (showsWholeRun && showsFunctions)),
    lines: Boolean(report || (showsWholeRun && (lines || profile))),
  };
}

/** Counts by the baseline's cost model, so that a baseline outlives a change of model in the manifest. */
function withModelOf({ entries }: Baseline, job: Job): Job {
  const { found, scenario, options } = job;
  const own = options.costModel ?? found.rom.costModel ?? DEFAULT_COST_MODEL;
  const saved = runsNamed(entries, found.name, found.rom.id, scenario).map(({ costModel }) => costModel);
  const costModel = saved.findLast((name) => COST_MODELS.some((model) => model.name === name));
  if (!costModel || saved.includes(own)) return job;
  return { ...job, options: { ...options, costModel }, replacedModel: own };
}

function show(run: JudgedRun, shot: ShotCommand, flags: BenchFlags): void {
  (flags.json ? printRunAsJson : printRun)(run, shot, flags);
  if (run.machine.fault) reportFault(run.machine.fault, run.plan.found);
}

function readBaseline(path: string, tolerance = 0): Baseline {
  const text = readText(path, MAX_BASELINE_BYTES, "a baseline");
  return { entries: withErrorPrefix(displayName(path), () => parseBaseline(text)), tolerance };
}

function parseArguments(text: string): bigint[] {
  return (text.trim() === "" ? [] : text.split(",")).map((word) => {
    const [, sign, digits] = /^\s*([+-]?)(\d+|0x[\da-f]+)\s*$/i.exec(word) ?? [];
    if (!digits) throw new InputError(`${quote(word)} is not a whole number`);
    return sign === "-" ? -BigInt(digits) : BigInt(digits);
  });
}

function parsePercentage(text: string): number {
  return parseDecimal(text.replace(/%$/, ""));
}

function parseFrame(text: string): number | "worst" {
  return text === "worst" ? text : parseInteger(text, 0, MAX_FRAMES);
}
