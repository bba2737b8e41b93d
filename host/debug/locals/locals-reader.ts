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
import { argumentsProbe } from "./pure-calls.js";
import { type CallValues, SourceStack } from "./source-stack.js";
import { scopesOfLine, unoptimisedCopyOf } from "./unoptimised-copy.js";
import { UnoptimisedRun } from "./unoptimised-run.js";

/**
 * Takes what it needs from the calls that have a line, innermost first. Their memory is live, and is that of the
 * unoptimised copy if they were found there, so only locals may be read from it.
 */
type Inspector<Result> = (calls: CallLocals[]) => Result;

/** A moment of the unoptimised copy. */
interface Visit<Result> {
  /** How many visits came before it in the entry. */
  number: number;
  calls: CallValues[];
  /** This is left out if several moments have the key. `calls` then has only the values on which they all agree. */
  result?: Result;
}

/** Describes the present moment of the copy. `earlier` is a visit that had the same key. */
type Look = <Result>(inspect: Inspector<Result>, earlier: Visit<Result> | undefined) => Visit<Result>;

/** The visits of one line, from number `first` up to `end`. */
interface Batch<Result> {
  byKey: Map<number | null, Visit<Result>>;
  first: number;
  end: number;
  /** After a key that no visit has, this many more misses are put up with before the entry is searched again. */
  patience: number;
}

/** A line may run millions of times in one entry, so its visits are gathered in batches. */
const BATCH = 100_000;
/** A visit this near to either edge of a batch is not used, since another with its key may lie just outside. */
const MARGIN = 1000;

export class LocalsReader {
  private readonly stack: SourceStack;
  private readonly unoptimised: { run: UnoptimisedRun; recorder: EntryRecorder } | null;
  private entry: { stretch: Stretch; nth: number; recorded?: RecordedEntry } | null = null;
  private readonly batches = new Map<Inspector<unknown>, Batch<unknown>>();

  /** The machine must have these probes, before the one that reports hits. */
  static probesFor(debug: DebugInfo): [Probe<FramesReader>, typeof argumentsProbe] {
    return [unoptimisedCopyOf(debug) ? framesProbe : framesWithLocalsProbe, argumentsProbe];
  }

  constructor(
    private readonly debug: DebugInfo,
    private readonly machine: Machine,
  ) {
    const copy = unoptimisedCopyOf(debug);
    const pureFunctions = copy?.pureFunctions ?? new Map();
    const code = { debug, romFunction: (index: number) => index, isInlinedInRom: () => false, pureFunctions };
    const [frames, args] = LocalsReader.probesFor(debug);
    this.stack = new SourceStack(code, machine.probe(frames), machine.probe(args), debug.variables);
    this.unoptimised = copy && { run: new UnoptimisedRun(debug, copy), recorder: new EntryRecorder(machine) };
  }

  /** The machine is about to make the `nth` entry of this stretch. */
  entering(stretch: Stretch, nth: number): void {
    this.entry = { stretch, nth };
    this.batches.clear();
  }

  /** It serves a single hit, at the cost of running the whole entry again. */
  inspectOnce<Result>(hit: Hit, inspect: Inspector<Result>): Result {
    return this.resultOf(hit, this.find(hit, inspect), inspect);
  }

  /** It serves many hits of one line. The inspector is called ahead of time, and must serve no other line. */
  inspectEach<Result>(hit: Hit, inspect: Inspector<Result>): Result {
    const key = this.stack.keyOf(hit);
    let batch = (this.batches.get(inspect) as Batch<Result> | undefined) ?? this.gather(hit, inspect, 0);
    const near = batch.byKey.get(key);
    if (!isWhole(batch) && (near ? !isInside(near, batch) : batch.patience-- <= 0)) {
      const found = near ?? this.find(hit, inspect);
      batch = found
        ? this.gather(hit, inspect, Math.max(0, found.number - MARGIN))
        : { ...batch, patience: MARGIN };
    }
    this.batches.set(inspect, batch);
    return this.resultOf(hit, batch.byKey.get(key), inspect);
  }

  private find<Result>(hit: Hit, inspect: Inspector<Result>): Visit<Result> | undefined {
    const wanted = this.stack.keyOf(hit);
    let found: Visit<Result> | undefined;
    this.visit(hit, (key, _, look) => {
      if (key === wanted) found = look(inspect, found);
      return true;
    });
    return found;
  }

  private gather<Result>(hit: Hit, inspect: Inspector<Result>, first: number): Batch<Result> {
    const batch: Batch<Result> = { byKey: new Map(), first, end: Number.POSITIVE_INFINITY, patience: 0 };
    this.visit(hit, (key, number, look) => {
      if (number === first + BATCH) batch.end = number;
      else if (number >= first) batch.byKey.set(key, look(inspect, batch.byKey.get(key)));
      return number < batch.end;
    });
    if (isWhole(batch) || !this.stack.isInPureCall) return batch;
    // Two pure calls may share their keys, and any number of visits may lie between them.
    this.visit(hit, (key, number, look) => {
      const twin = (number < first || number >= batch.end) && batch.byKey.get(key);
      if (twin) batch.byKey.set(key, look(inspect, twin));
      return true;
    });
    return batch;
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

  /** Runs the entry on the copy, and reports each moment that is like the hit, for as long as `onVisit` says to. */
  private visit(hit: Hit, onVisit: (key: number, number: number, look: Look) => boolean): void {
    const { unoptimised, entry } = this;
    if (!unoptimised || !entry) return;
    const { run, recorder } = unoptimised;
    entry.recorded ??= recorder.record(entry.stretch, entry.nth);
    const line = hit.kind === "line" ? lineStartsOf(this.debug).lines[hit.line] : null;
    let count = 0;
    run.run(entry.recorded, line, (hit) => {
      const key = run.stack.keyOf(hit);
      if (key === null) return true;
      const number = count++;
      return onVisit(key, number, (inspect, earlier) => {
        const calls = run.stack.calls(hit);
        if (earlier)
          return {
            number: earlier.number,
            calls: earlier.calls.map((call, nth) => agreed(call, calls[nth])),
          };
        return { number, calls, result: inspect(withState(calls, { memory: run.memory, globals: [] })) };
      });
    });
  }
}

function isWhole({ first, end }: Batch<unknown>): boolean {
  return first === 0 && end === Number.POSITIVE_INFINITY;
}

function isInside({ number }: Visit<unknown>, { first, end }: Batch<unknown>): boolean {
  return (first === 0 || number >= first + MARGIN) && number < end - MARGIN;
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
