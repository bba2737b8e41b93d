// The verdict on each run, and on all the runs of a command. The terminal, the JSON, the report and the
// exit status show what is decided here, and decide nothing themselves.
import { counted, formatCount } from "../base/numbers.js";
import { armWarnings } from "./arm.js";
import { type Baseline, type Comparison, compareWithBaseline, regressions } from "./baseline.js";
import { type BudgetName, type Excess, overBudget } from "./budgets.js";
import { culpritsOf } from "./culprits.js";
import { describeDoubt } from "./doubt.js";
import { mapOf } from "./map.js";
import { functionCosts } from "./profile.js";
import type { RunPart } from "./replay.js";
import { JUDGES } from "./result.js";
import type { BenchPlan, BenchRun } from "./run.js";
import { explainStackBound } from "./stack.js";
import type { Tone } from "./tables/table.js";

/** How a run can come out, the gravest first. `tally` follows "2 of 5 runs". */
const OUTCOMES = {
  faulted: { tone: "bad", title: "Faulted", tally: "faulted" },
  "over-budget": { tone: "bad", title: "Over budget", tally: "went over budget" },
  "worse-than-baseline": { tone: "bad", title: "Worse than baseline", tally: "did worse than the baseline" },
  "not-compared": { tone: "warn", title: "Not compared", tally: "could not be compared with the baseline" },
  unchecked: { tone: "plain", title: "Nothing checked", tally: "had no budget to check" },
  passed: { tone: "good", title: "Passed", tally: "passed" },
} as const;

export type Outcome = keyof typeof OUTCOMES;

const GRAVEST_FIRST = Object.keys(OUTCOMES) as Outcome[];

/** One sentence of a verdict. It may quote a ROM or a baseline, so it needs `printable`. */
export interface Finding {
  tone: Tone;
  text: string;
  /** It names a cause of the failure before it. */
  isDetail?: boolean;
}

interface RunVerdict {
  outcome: Outcome;
  tone: Tone;
  /** The outcome in two or three words. */
  title: string;
  /** Failures first. There is always at least one. */
  findings: Finding[];
  /** Broken budgets, then growth beyond the tolerance. */
  overBudget: Excess[];
  /** The worst frame or the call, if that broke its budget or grew too much. */
  partToBlame: RunPart | null;
  /** Null if no baseline was given. */
  comparison: Comparison | null;
}

export interface JudgedRun extends BenchRun {
  verdict: RunVerdict;
}

export interface Verdict {
  /** Decides the exit status. A baseline is stale if it has another version of a run, or none of the runs. */
  status: "ok" | "failed" | "stale-baseline" | "faulted";
  tone: Tone;
  headline: string;
  runs: JudgedRun[];
  /** The first run with the gravest outcome. */
  gravest: JudgedRun;
  /** They concern no single run, and fail nothing. */
  warnings: string[];
}

export function judgeRun(run: BenchRun, baseline: Baseline | null): JudgedRun {
  const { result, plan, judged } = run;
  const comparison = baseline && compare(run, baseline);
  const broken = overBudget(run.gauges);
  const grown = comparison?.kind === "compared" ? regressions(comparison.changes) : [];
  const excesses = [...broken, ...grown];
  const budgeted = run.gauges.some(({ budget }) => budget !== undefined);

  let outcome: Outcome = "passed";
  if (result.fault) outcome = "faulted";
  else if (broken.length > 0) outcome = "over-budget";
  else if (grown.length > 0) outcome = "worse-than-baseline";
  else if (comparison && comparison.kind !== "compared") outcome = "not-compared";
  else if (!budgeted && !comparison) outcome = "unchecked";

  const findings: Finding[] = [];
  const add = (tone: Tone, text: string): number => findings.push({ tone, text });
  if (result.fault) {
    const when = result.frames > 0 ? ` after ${counted(result.frames, "frame")}` : "";
    add("bad", `Stopped by a fault${when}, so the figures are incomplete.`);
  }
  for (const excess of excesses) {
    add("bad", describeExcess(excess, run));
    const culprits = broken.includes(excess) ? culpritsOf(run, excess.budget as BudgetName) : [];
    for (const text of culprits) findings.push({ tone: "plain", text, isDetail: true });
  }
  if (comparison?.kind === "compared") {
    for (const remark of comparison.remarks) add("plain", remark);
  } else if (comparison) add("warn", `Not compared: ${comparison.reason}.`);
  if (plan.replacedModel) {
    add(
      "warn",
      `Counted with the baseline's cost model, ${result.costModel}, in place of ${plan.replacedModel}.`,
    );
  }
  for (const warning of run.arm ? armWarnings(run, run.arm) : []) add("warn", warning);
  const doubt = describeDoubt(run);
  if (doubt) add("warn", doubt);
  const stackRisk = describeStackRisk(run);
  if (stackRisk) add("warn", stackRisk);
  // A stack in RAM is guarded only against the data, and only where their end is known.
  if (result.memory.stackPeak > run.machine.options.stack) {
    const [peak, size] = [result.memory.stackPeak, run.machine.options.stack].map(formatCount);
    add(
      "warn",
      `The stack reached ${peak} bytes, over the handset's ${size}, and may have overwritten data.`,
    );
  }
  if (judged.overruns > 0) add("warn", `${counted(judged.overruns, "frame")} overran.`);
  const skipped = skippedBudgets(plan);
  for (const warning of skipped) add("warn", warning);
  if (outcome === "unchecked" && skipped.length === 0) add("plain", "No budgets are set.");
  if (outcome === "passed") {
    const judge = result.judge === "arm" ? `, as judged by ${JUDGES.arm}` : "";
    if (budgeted) add("good", `Within budget${judge}.`);
    if (comparison) add("good", `Nothing grew by more than the baseline allows${judge}.`);
  }

  const callToBlame = excesses.some(limitsCall) ? "call" : null;
  const partToBlame = excesses.some(limitsWorstFrame) ? judged.worstFrame : callToBlame;
  const { tone, title } = OUTCOMES[outcome];
  return {
    ...run,
    verdict: { outcome, tone, title, findings, overBudget: excesses, partToBlame, comparison },
  };
}

/** Needs at least one run. */
export function judgeAll(runs: JudgedRun[], warnings: string[] = []): Verdict {
  const groups = GRAVEST_FIRST.map((outcome) => ({
    ...OUTCOMES[outcome],
    members: runs.filter(({ verdict }) => verdict.outcome === outcome),
  })).filter(({ members }) => members.length > 0);
  const tallies = groups.map(({ members: { length }, tally }, i) => {
    if (i > 0) return `${length} ${tally}`;
    if (runs.length === 1) return `The run ${tally}`;
    return `${length === runs.length ? "All" : `${length} of`} ${runs.length} runs ${tally}`;
  });
  const status = statusOf(runs);
  // A failure is the graver outcome, but must not hide why the command's status is another.
  if (status === "stale-baseline" && !groups.some(({ tone }) => tone === "warn")) {
    tallies.push("the baseline does not match");
  }
  const [{ tone, members }] = groups;
  return { status, tone, headline: tallies.join("; "), runs, gravest: members[0], warnings };
}

function statusOf(runs: JudgedRun[]): Verdict["status"] {
  const verdicts = runs.map(({ verdict }) => verdict);
  const kinds = verdicts.map(({ comparison }) => comparison?.kind);
  if (verdicts.some(({ outcome }) => outcome === "faulted")) return "faulted";
  if (kinds.includes("different") || kinds.every((kind) => kind === "missing")) return "stale-baseline";
  return verdicts.some(({ overBudget }) => overBudget.length > 0) ? "failed" : "ok";
}

function compare({ result, plan, machine, wholeRun }: BenchRun, baseline: Baseline): Comparison {
  const functions = wholeRun.calls ? functionCosts(wholeRun.calls) : undefined;
  const map = baseline.entries.some((entry) => entry.map) ? mapOf(machine, plan.found.debug()) : undefined;
  return compareWithBaseline(baseline, { ...result, functions, map }, plan.found.rom.id);
}

/** Another run may need more stack than this one did. That is a warning, since the call graph cannot say that it will. */
function describeStackRisk({ result, plan, machine }: BenchRun): string | null {
  const { stackBound } = result.memory;
  const reason = explainStackBound(machine.rom.module);
  if (stackBound === null) return `The stack has no bound, because ${reason}.`;
  const limit = Math.min(plan.budgets.stack ?? Number.POSITIVE_INFINITY, machine.options.stack);
  if (stackBound <= limit) return null;
  const what = limit === plan.budgets.stack ? "its budget of" : "the handset's";
  return `The stack could reach ${counted(stackBound, "byte")}, over ${what} ${formatCount(limit)}: ${reason}.`;
}

function skippedBudgets({ budgets, frames, call }: BenchPlan): string[] {
  const reasons = { frameCycles: frames === 0 && "no frame ran", callCycles: !call && "no call was made" };
  return Object.entries(reasons).flatMap(([name, reason]) =>
    reason && budgets[name as BudgetName] !== undefined
      ? `The ${name} budget was not checked, because ${reason}.`
      : [],
  );
}

function limitsWorstFrame({ budget }: Excess): boolean {
  return budget === "frameCycles" || budget.endsWith(".frameMax");
}

export function limitsCall({ budget }: Excess): boolean {
  return budget === "callCycles" || budget.endsWith("call.cycles");
}

function describeExcess(excess: Excess, { result, judged }: BenchRun): string {
  const { budget, limit, actual } = excess;
  const [amount, allowed, over] = [actual, limit, actual - limit].map(formatCount);
  const metric = budget.replace("baseline:", "");
  const kind = metric === budget ? "Over budget" : "Worse than baseline";
  const where = limitsWorstFrame(excess) ? ` (frame ${judged.worstFrame})` : "";
  const whose = result.judge === "arm" && metric.endsWith("Cycles") ? " in the ARM run" : "";
  return `${kind}: ${metric} is ${amount}${whose}, which is ${over} over the limit of ${allowed}${where}.`;
}
