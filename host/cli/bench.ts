import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { describeMoment } from "../arm/results.js";
import type { ArmHooks, ArmRun } from "../arm/run.js";
import { InputError, withErrorPrefix } from "../base/errors.js";
import { formatCount, parseDecimal, parseInteger, parseSize } from "../base/numbers.js";
import { quote } from "../base/printable.js";
import { type Baseline, lostScenarios, MAX_BASELINE_BYTES, parseBaseline } from "../bench/baseline.js";
import { formatCpuProfile } from "../bench/cpuprofile.js";
import { JUDGES } from "../bench/result.js";
import { type BenchRun, runBench } from "../bench/run.js";
import { formatSummary } from "../bench/summary.js";
import { type JudgedRun, judgeAll, judgeRun, type Verdict } from "../bench/verdict.js";
import { displayName, readText } from "../files/read.js";
import { writeWhole } from "../files/write.js";
import { BUNDLED_ROMS, findRom } from "../loader/find-rom.js";
import { MAX_FRAMES } from "../machine/script.js";
import { NEWEST_COST_MODEL } from "../rom/cost/index.js";
import { printRunAsJson } from "./bench/json.js";
import { type BenchFlags, type Job, planJobs, type Subject } from "./bench/plan.js";
import { printRun, printSweep, printVerdict } from "./bench/text.js";
import { outputOption } from "./file-guard.js";
import { addHeadlessOptions, examples, integer, parseArguments, parsed, ROM_HELP } from "./options.js";
import {
  note,
  print,
  progress,
  raiseStatus,
  reportFault,
  STATUS,
  serialConsole,
  standardError,
} from "./output.js";
import { manifestOf, saveStore } from "./setup.js";

/** Each run's machine is kept for the report. */
const LONGEST_SWEEP = 100;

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
    .option(
      "--sweep <list>",
      "with --call: a run for each of these first arguments, such as 10,100,1000",
      parsed(parseSweep),
    )
    .optionsGroup("Budgets (a flag wins over the manifest):")
    .option("--max-frame-cycles <n>", "cycles in the worst frame", integer(0))
    .option("--max-call-cycles <n>", "cycles in the call", integer(0))
    .option("--max-ram <size>", "RAM reserved, or up to the highest byte written", parsed(parseSize))
    .option("--max-stack <size>", "peak of the call stack", parsed(parseSize))
    .option("--max-rom <size>", "size of the ROM file", parsed(parseSize))
    .addOption(
      new Option("--judge <who>", "whose cycles count (default: meter); arm implies --arm").choices(
        Object.keys(JUDGES),
      ),
    )
    .option("--baseline <file.json>", "fail on growth since this output of --json")
    .option("--tolerance <percent>", "growth to allow (default: 0)", parsed(parsePercentage))
    .addOption(outputOption("--summary <file.md>", "write the verdict and what changed as Markdown"))
    .optionsGroup("Profiling:")
    .option("--functions", "list every function, in the JSON too")
    .option("--lines", "list the hottest source lines; in the JSON, all of them")
    .option("--map", "list RAM by block, flash by asset and code by function")
    .option("--arm", "also run the ROM as ARM code, and compare; needs arm-none-eabi-gcc")
    .option("--frame <n>", 'profile only this frame, or "worst", "call" or "boot"', parsed(parseFrame))
    .addOption(
      outputOption("--profile <file.cpuprofile>", "write a profile for Chrome DevTools or speedscope"),
    )
    .addOption(outputOption("--report <file.html>", "write a report as one page"));
  examples(
    addHeadlessOptions(command),
    "bench",
    'bench maze --keys "select wait:50" --max-frame-cycles 2000000 --frame worst --lines',
    "bench my-game --call sort --sweep 10,100,1000 --report growth.html",
    "bench my-game --baseline before.json --tolerance 2 --report report.html",
  ).action(bench);
}

async function bench(rom: string | undefined, flags: BenchFlags): Promise<void> {
  if (flags.tolerance !== undefined && !flags.baseline) throw new InputError("--tolerance needs --baseline");
  if (flags.sweep && rom === undefined) throw new InputError("--sweep needs a ROM");
  const baseline = flags.baseline === undefined ? null : readBaseline(flags.baseline, flags.tolerance);
  if (rom === undefined && existsSync("handset.json")) {
    note('These are the bundled games. To measure the project in this folder, run "handset bench ."');
  }
  const subjects: Subject[] = [];
  const jobs: Job[] = [];
  for (const wanted of rom === undefined ? BUNDLED_ROMS : [rom]) {
    const found = await findRom(wanted);
    const subject = { wanted, found, manifest: await manifestOf(found) };
    subjects.push(subject);
    jobs.push(...(await planJobs(subject, flags, baseline)));
  }
  if (flags.saveStore && jobs.length > 1) {
    throw new InputError(
      `--save-store needs a single run; ${flags.sweep ? "leave out --sweep" : "give keys, frames or a --scenario"}`,
    );
  }

  const runs: JudgedRun[] = [];
  for (const job of jobs) {
    const run = judgeRun(await measure(job, flags), baseline);
    if (flags.json) printRunAsJson(run, job.shot, flags);
    // A sweep's table stands for its runs, unless more was asked of each.
    else if (!flags.sweep || flags.functions || flags.lines || flags.map || flags.arm)
      printRun(run, job.shot, flags);
    if (run.machine.fault) reportFault(run.machine.fault, job.found);
    saveStore(run.machine, flags);
    runs.push(run);
  }
  const verdict = judgeAll(
    runs,
    baseline ? subjects.flatMap((subject) => lostScenarioWarnings(subject, baseline)) : [],
  );
  raiseStatus(EXIT_STATUS[verdict.status]);
  if (flags.sweep && !flags.json) printSweep(runs);
  printVerdict(verdict, flags.json ?? false);
  suggestNewestModel(subjects[0], runs[0], flags);
  if (flags.summary) writeWhole(flags.summary, formatSummary(verdict));
  if (flags.profile) writeWhole(flags.profile, formatCpuProfile(runs));
  if (flags.report) writeWhole(flags.report, (await import("../report/render.js")).renderReport(verdict));
}

async function measure(job: Job, flags: BenchFlags): Promise<BenchRun> {
  const { found, frames, judge } = job;
  const onFrame = (frame: number) => progress(() => `frame ${formatCount(frame)} of ${formatCount(frames)}`);
  const run = (arm: ArmRun | null) => runBench(job, { onEvent: serialConsole(), onFrame }, arm);
  if (!flags.arm && judge !== "arm") return run(null);
  const { withArmRun } = await import("../arm/run.js");
  const hooks: ArmHooks = {
    onCompile: () => note(`Compiling ${found.name} to ARM code, once for this build of it.`),
    onProgress: (cycles, during) =>
      progress(() => `${describeMoment(during)}, ${formatCount(cycles)} ARM cycles`),
    onRestart: () => note("Starting again, with ARM code that allows for stores that partly overlap."),
  };
  return withArmRun(found.rom, hooks, run);
}

function lostScenarioWarnings({ found, manifest }: Subject, baseline: Baseline): string[] {
  const listed = manifest?.scenarios.map(({ name }) => name);
  const lost = listed ? lostScenarios(baseline, found.name, listed) : [];
  return lost.map(
    (name) =>
      `The baseline has the scenario ${quote(name)} of ${found.name}, which the manifest no longer has, so it is not checked.`,
  );
}

/** A ROM or a manifest that names no cost model gets an old one, so that its counts never change. */
function suggestNewestModel(
  { found, manifest }: Subject,
  { plan, result }: BenchRun,
  { json }: BenchFlags,
): void {
  if (plan.options.costModel ?? (manifest ?? found.rom).costModel) return;
  const how = manifest
    ? `put "costModel": "${NEWEST_COST_MODEL}" in handset.json`
    : `add --cost-model ${NEWEST_COST_MODEL}`;
  const line = `Counted with ${result.costModel}, since no cost model is named. For the newest, ${how}.`;
  if (!json) print(line);
  else if (standardError.isTerminal) note(line);
}

function readBaseline(path: string, tolerance = 0): Baseline {
  const text = readText(path, MAX_BASELINE_BYTES, "a baseline");
  return { entries: withErrorPrefix(displayName(path), () => parseBaseline(text)), tolerance };
}

function parseSweep(text: string): bigint[] {
  const values = parseArguments(text);
  if (values.length > 0 && values.length <= LONGEST_SWEEP) return values;
  throw new InputError(`give from 1 to ${LONGEST_SWEEP} values`);
}

function parsePercentage(text: string): number {
  return parseDecimal(text.replace(/%$/, ""));
}

function parseFrame(text: string): BenchFlags["frame"] {
  if (text === "worst" || text === "call" || text === "boot") return text;
  if (/^\D*$/.test(text)) throw new InputError('give the number of a frame, or "worst", "call" or "boot"');
  return parseInteger(text, 0, MAX_FRAMES);
}
