// Gives the locals of every call on the stack, while a tracer is at a hit.
//
// DWARF says where in the ROM's own wasm locals they are. For AssemblyScript, the same entry is run on the unoptimised
// copy, and they are read at the moment that has the same key. Where no moment has it, they are optimised out.
import type { Machine } from "../../machine/machine.js";
import { type FramesReader, framesProbe, framesWithLocalsProbe } from "../../machine/probes/frames.js";
import type { Hit } from "../../machine/probes/watch-reader.js";
import type { Probe } from "../../rom/instrument/probe.js";
import type { DebugInfo } from "../debug-info.js";
import { lineStartsOf } from "../replay/line-starts.js";
import type { Variable } from "../table.js";
import type { MachineState } from "../variables/reader.js";
import type { CallLocals } from "../variables/scope.js";
import { EntryRecorder, type RecordedEntry, type Stretch } from "./entry-recorder.js";
import { type CallValues, SourceStack } from "./source-stack.js";
import { scopesOfLine, unoptimisedCopyOf } from "./unoptimised-copy.js";
import { UnoptimisedRun } from "./unoptimised-run.js";

/**
 * Takes what it needs from the calls that have a line, innermost first. Their memory is live, and is that of the
 * unoptimised copy if they were found there, so only locals may be read from it.
 */
export type Inspector<Result> = (calls: CallLocals[]) => Result;

/** A moment of the unoptimised copy. */
interface Visit<Result> {
  /** How many visits came before it in the entry. */
  number: number;
  calls: CallValues[];
  /** This is left out if several moments have the key. `calls` then has only the values on which they all agree. */
  result?: Result;
}

interface Visits<Result> {
  byKey: Map<number | null, Visit<Result>>;
  /** The number of the first visit that there was no room for. */
  end: number;
}

/** A line may run millions of times in one entry, so its visits are gathered in batches. */
const BATCH = 100_000;
/** The ROM may reach its lines in a slightly different order, so each batch repeats the end of the one before. */
const OVERLAP = 1000;

export class LocalsReader {
  private readonly stack: SourceStack;
  private readonly unoptimised: { run: UnoptimisedRun; recorder: EntryRecorder } | null;
  private entry: { stretch: Stretch; nth: number; recorded?: RecordedEntry } | null = null;
  private readonly batches = new Map<Inspector<unknown>, Visits<unknown>>();

  /** The machine must have this probe, before the one that reports hits. */
  static probeFor(debug: DebugInfo): Probe<FramesReader> {
    return unoptimisedCopyOf(debug) ? framesProbe : framesWithLocalsProbe;
  }

  constructor(
    private readonly debug: DebugInfo,
    private readonly machine: Machine,
  ) {
    const code = { debug, romFunction: (index: number) => index, isInlinedInRom: () => false };
    this.stack = new SourceStack(code, machine.probe(LocalsReader.probeFor(debug)), debug.variables);
    const copy = unoptimisedCopyOf(debug);
    this.unoptimised = copy && { run: new UnoptimisedRun(debug, copy), recorder: new EntryRecorder(machine) };
  }

  /** The machine is about to make the `nth` entry of this stretch. */
  entering(stretch: Stretch, nth: number): void {
    this.entry = { stretch, nth };
    this.batches.clear();
  }

  /** For a single hit. */
  inspectOnce<Result>(hit: Hit, inspect: Inspector<Result>): Result {
    const key = this.stack.keyOf(hit);
    return this.resultOf(hit, this.gather(hit, inspect, 0, key).byKey.get(key), inspect);
  }

  /** For each hit of one line in turn, with an inspector that serves no other line. It may be called ahead of time. */
  inspectEach<Result>(hit: Hit, inspect: Inspector<Result>): Result {
    const batch = (this.batches.get(inspect) as Visits<Result> | undefined) ?? this.gather(hit, inspect, 0);
    const visit = batch.byKey.get(this.stack.keyOf(hit));
    const isNearEnd = visit && visit.number >= batch.end - OVERLAP;
    this.batches.set(inspect, isNearEnd ? this.gather(hit, inspect, visit.number - OVERLAP) : batch);
    return this.resultOf(hit, visit, inspect);
  }

  private resultOf<Result>(hit: Hit, visit: Visit<Result> | undefined, inspect: Inspector<Result>): Result {
    if (visit?.result !== undefined) return visit.result;
    const calls = visit?.calls ?? (this.unoptimised ? this.withoutValues(hit) : this.stack.calls(hit));
    return inspect(withState(calls, this.machine));
  }

  private withoutValues(hit: Hit): CallValues[] {
    return this.stack.calls(hit).map(({ variables, place }) => ({
      variables: scopesOfLine(this.debug, place)[0] ?? variables,
      place,
      locals: [],
    }));
  }

  /** Runs the entry on the copy, and keeps the visits that are like the hit, from number `first` on. */
  private gather<Result>(
    hit: Hit,
    inspect: Inspector<Result>,
    first: number,
    onlyKey?: number | null,
  ): Visits<Result> {
    const visits: Visits<Result> = { byKey: new Map(), end: Number.POSITIVE_INFINITY };
    const { unoptimised, entry } = this;
    if (!unoptimised || !entry) return visits;
    const { run, recorder } = unoptimised;
    entry.recorded ??= recorder.record(entry.stretch, entry.nth);
    const line = hit.kind === "line" ? lineStartsOf(this.debug).lines[hit.line] : null;
    let count = 0;
    run.run(entry.recorded, line, (hit) => {
      const key = run.stack.keyOf(hit);
      if (key === null || key !== (onlyKey ?? key) || count++ < first) return true;
      const [calls, earlier] = [run.stack.calls(hit), visits.byKey.get(key)];
      const visit = earlier
        ? { calls: earlier.calls.map((call, nth) => agreed(call, calls[nth])) }
        : { calls, result: inspect(withState(calls, { memory: run.memory, globals: [] })) };
      visits.byKey.set(key, { ...visit, number: count - 1 });
      if (count === first + BATCH) visits.end = count;
      return count < visits.end;
    });
    return visits;
  }
}

function withState(calls: CallValues[], { memory, globals }: MachineState): CallLocals[] {
  return calls.map(({ variables, locals }) => ({ variables, state: { memory, globals, locals } }));
}

/** The call, without the values that `other` does not share. */
function agreed(call: CallValues, other: CallValues | undefined): CallValues {
  const valueIn = ({ variables, locals }: CallValues, name: string): string | null => {
    const storage = variables.locals.find((local) => local.name === name)?.storage;
    if (storage?.kind === "local") return `${locals[storage.index]}`;
    return storage?.kind === "constant" ? storage.value : null;
  };
  const locals = call.variables.locals.map(
    (local): Variable =>
      other && valueIn(call, local.name) === valueIn(other, local.name)
        ? local
        : { ...local, storage: { kind: "optimised out" } },
  );
  return { ...call, variables: call.variables.seenFrom(locals) };
}
