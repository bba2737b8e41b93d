// What `maze compare` and `puzzle compare` share: each contestant is tried on each input, and none can stop the rest.
import { ownCall } from "../debug/debug-info.js";
import { faultCalls } from "../debug/fault-trace.js";
import { formatPlace } from "../debug/place.js";
import type { FoundRom } from "../loader/find-rom.js";
import { type Fault, FaultError } from "../machine/fault.js";
import type { Cost, Mistake, SolverRom } from "./solver.js";

export interface Contestant {
  name: string;
  found: FoundRom;
  solver: SolverRom;
  /** The export that searches or shuffles. */
  entry: string;
}

/** How one contestant did on one input. After a fault, the costs are those up to it. */
export interface Trial<Work> extends Cost {
  solver: string;
  input: string;
  /** Null if the answer is right. */
  mistake: Mistake | null;
  /** The answer, right or wrong. Null if the ROM faulted or gave up. */
  work: Work | null;
  ramReserved: number | null;
}

/** An input, and a trial for each contestant, in their order. */
export interface Round<Work> {
  input: string;
  /** What the charts plot against: a maze's cells, or the moves that a board needs. */
  size: number;
  /** The fewest steps or moves. Null if there is no path, or if the fewest is not known. */
  fewest: number | null;
  trials: Trial<Work>[];
}

/** All that the tables need to know of a path or a solution. */
export interface Route {
  /** Null for the answer that there is none. */
  steps: number | null;
}

/** A fault in `attempt` becomes the trial's mistake. */
export function runTrial<Work>(
  { name, found, solver }: Contestant,
  input: string,
  attempt: () => Cost & Pick<Trial<Work>, "mistake" | "work">,
): Trial<Work> {
  const names = { solver: name, input, ramReserved: found.rom.ramReserved };
  try {
    const { cycles, ramTouched, stackPeak, mistake, work } = attempt();
    return { ...names, cycles, ramTouched, stackPeak, mistake, work };
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    const mistake = { sentence: explainFault(error.fault, found, solver), step: null };
    return { ...names, ...solver.cost(), mistake, work: null };
  }
}

function explainFault(fault: Fault, found: FoundRom, { machine }: SolverRom): string {
  const { function: name, place } = ownCall(faultCalls(fault, found.debug()));
  const where = `in ${name}${place ? ` (${formatPlace(place)})` : ""}`;
  if (fault.kind === "watchdog") {
    return `it had not finished after ${machine.options.watchdog} s on the handset, and was stopped ${where}; --watchdog allows longer`;
  }
  const what = fault.kind === "panic" ? "panicked" : `had a ${fault.kind} fault`;
  return `it ${what} ${where}: ${fault.message}`;
}
