// Says when much of a run is in code of a kind that its cost model counts badly.
//
// An older model is blind to spills and to the instruction cache, so the run is played again under the newest, which
// sees them. The newest is least sure of instruction misses: a little more or less code changes them greatly.
import { percent, sum } from "../base/numbers.js";
import { Machine } from "../machine/machine.js";
import { callsProbe } from "../machine/probes/calls.js";
import { playScript } from "../machine/script.js";
import { costModelNamed, NEWEST_COST_MODEL } from "../rom/cost/index.js";
import { LINE_FILL_CYCLES } from "../rom/cost/memory-system.js";
import { type FunctionCost, functionCosts } from "./profile.js";
import type { BenchRun } from "./run.js";

/** A count is doubtful if this share of the run is in question. */
const DOUBTFUL_SHARE = 0.28;
/** Fewer cycles in question than this are not worth a warning. Merely filling the instruction cache takes as many. */
const FEWEST_CYCLES = 25_000;
/** A second run plays only the frames that took the first of so many cycles. */
const MOST_REPLAYED = 500_000_000;

/** A kind of cost that a model may not see. */
interface Cause {
  cyclesIn(row: FunctionCost): number;
  /** Follows the name of a function. */
  text: string;
}

const SPILLS: Cause = {
  cyclesIn: ({ spills }) => spills,
  text: "has more live values than an ARM has registers",
};
const CODE: Cause = {
  cyclesIn: ({ instructionMisses }) => instructionMisses * LINE_FILL_CYCLES,
  text: "misses the instruction cache",
};

/** Returns a sentence, or null if there is no reason for doubt. */
export function describeDoubt(run: BenchRun): string | null {
  const { result } = run;
  if (result.judge === "arm" || result.fault) return null;
  const reason = result.costModel === NEWEST_COST_MODEL ? doubtOfNewest(run) : doubtOfOlder(run);
  return (
    reason && `The count is doubtful: ${reason}. ${run.arm ? "Go by the count from" : "Check it with"} --arm.`
  );
}

function doubtOfNewest(run: BenchRun): string | null {
  const { cycles, cache } = run.result;
  const waits = (cache?.instructionMisses ?? 0) * LINE_FILL_CYCLES;
  if (!isMuch(waits, cycles.total)) return null;
  const rows = run.wholeRun.calls ? functionCosts(run.wholeRun.calls) : replay(run).rows;
  const { name } = worst(rows, CODE.cyclesIn);
  return `${name} ${CODE.text}, and such misses, which can only be estimated, are ${percent(waits, cycles.total)} of the run`;
}

function doubtOfOlder(run: BenchRun): string | null {
  const { costModel } = run.result;
  const { rows, machine, counted } = replay(run);
  const { readMisses = 0, stallCycles = 0 } = machine.cache ?? {};
  const causes = [SPILLS, CODE];
  let truer = sum(rows, "self");
  if (!costModelNamed(costModel).dataCache) {
    // Whatever draws waits for the write buffer, and a model without a cache leaves that out on purpose.
    const dataWaits = stallCycles - cyclesOf(CODE, rows);
    const readShare = (readMisses * LINE_FILL_CYCLES) / Math.max(1, dataWaits);
    truer -= dataWaits * (1 - readShare);
    causes.push({
      cyclesIn: (row) => (row.waits - CODE.cyclesIn(row)) * readShare,
      text: "misses the data cache",
    });
  }

  const unseen = causes.reduce((total, cause) => total + cyclesOf(cause, rows), 0);
  if (isMuch(unseen, truer)) {
    const cause = worst(causes, (candidate) => cyclesOf(candidate, rows));
    const { name } = worst(rows, cause.cyclesIn);
    return `${name} ${cause.text}, and ${costModel} leaves out such costs, which are about ${percent(unseen, truer)} of the run`;
  }
  if (!isMuch(Math.abs(truer - counted), Math.max(truer, counted))) return null;
  return `most cycles are in ${rows[0].name}, and ${NEWEST_COST_MODEL} counts far ${truer > counted ? "more" : "fewer"} than ${costModel} does`;
}

/** Plays the run, or its start, under the newest model. `counted` is what the first run took to get as far. */
function replay({ plan, result, frameCycles }: BenchRun): {
  rows: FunctionCost[];
  machine: Machine;
  counted: number;
} {
  let [frames, counted] = [0, result.cycles.boot];
  while (frames < frameCycles.length && counted < MOST_REPLAYED) counted += frameCycles[frames++];
  const options = { ...plan.options, costModel: NEWEST_COST_MODEL };
  const machine = new Machine(plan.found.rom, options, { probes: [callsProbe] });
  playScript(machine, plan.script, frames);
  if (plan.call && frames === frameCycles.length) {
    machine.call(plan.call.name, plan.call.args);
    counted = result.cycles.total;
  }
  return { rows: functionCosts(machine.probe(callsProbe).take()), machine, counted };
}

function isMuch(part: number, whole: number): boolean {
  return part >= FEWEST_CYCLES && part >= DOUBTFUL_SHARE * whole;
}

function cyclesOf({ cyclesIn }: Cause, rows: FunctionCost[]): number {
  return rows.reduce((total, row) => total + cyclesIn(row), 0);
}

function worst<Item>(items: Item[], size: (item: Item) => number): Item {
  return items.reduce((a, b) => (size(b) > size(a) ? b : a));
}
