// Runs a recorded entry again on the unoptimised copy of the ROM's code. Its imports get the answers that the ROM got.
import { unlessRefused } from "../../base/errors.js";
import { KIB } from "../../base/numbers.js";
import { DeviceFault } from "../../devices/fault.js";
import { completeOptions } from "../../machine/options.js";
import { framesWithLocalsProbe } from "../../machine/probes/frames.js";
import type { Hit, Watched, WatchReader } from "../../machine/probes/watch-reader.js";
import { type HostFunctions, Processor, type Value } from "../../machine/processor.js";
import type { CostModel } from "../../rom/cost/model.js";
import type { Probe, ProbeReader } from "../../rom/instrument/probe.js";
import type { DebugInfo } from "../debug-info.js";
import type { Place } from "../place.js";
import { lineStartsOf } from "../replay/line-starts.js";
import { StateReader } from "../variables/reader.js";
import type { RecordedEntry } from "./entry-recorder.js";
import { argumentsProbe } from "./pure-calls.js";
import { SourceStack } from "./source-stack.js";
import type { UnoptimisedCopy } from "./unoptimised-copy.js";

const FREE = { fixed: 0, perByte: 0 };
/** Each turn of a loop costs the ROM more than this, so the ROM's own cycles are enough, and end an endless loop. */
const TURNS_ONLY: CostModel = {
  name: "turns",
  price: ({ code }) => ({
    entry: 0,
    code: code.map((_, at) => ({ cycles: Number(code[at - 1]?.op === "loop") })),
  }),
  copy: FREE,
  fill: FREE,
  flashIsMapped: false,
  replacement: "round-robin",
};
/** The copy also passes the heads of loops that the optimiser found never to turn. */
const SPARE_CYCLES = 100_000;
/** Its frames are larger than the ROM's, and it has more of them. Its time is set for each entry. */
const LIMITS = { ...completeOptions({}), stack: 500 * KIB, watchdog: 10_000 };

export class UnoptimisedRun {
  readonly stack: SourceStack;
  /** A live view. */
  readonly memory: Uint8Array;
  private readonly processor: Processor;
  private readonly watcher: WatchReader;
  private answers: Iterator<RecordedEntry["answers"][number]> = [].values();

  constructor(
    private readonly romDebug: DebugInfo,
    private readonly copy: UnoptimisedCopy,
  ) {
    const { probe } = lineStartsOf(copy.debug);
    const probes = [argumentsProbe, framesWithLocalsProbe, probe];
    this.processor = new Processor(copy.debug.rom, TURNS_ONLY, LIMITS, probes, () => this.imports());
    const { readers, memory } = this.processor;
    const read = <Reader extends ProbeReader>(each: Probe<Reader>) => readers.get(each) as Reader;
    this.memory = memory.bytes;
    this.watcher = read(probe);
    this.stack = new SourceStack(copy, read(framesWithLocalsProbe), read(argumentsProbe), romDebug.variables);
  }

  /** Reports each start of a line or, without one, each write. `onHit` says whether to go on. */
  run(entry: RecordedEntry, line: Place | null, onHit: (hit: Hit) => boolean): void {
    const { processor, copy, watcher } = this;
    const { functions } = copy.debug.rom.module;
    const index = functions.findIndex((_, index) => copy.romFunction(index) === entry.index);
    if (index < 0) return;
    processor.restore({ memory: entry.memory, globals: this.globalsAt(entry), probes: {} });
    this.answers = entry.answers.values();
    const lines = line ? [lineStartsOf(copy.debug).indexOf(line) ?? []].flat() : [];
    watcher.watch(lines, line ? [] : this.everything(), {
      entering: () => processor.meter.charge(processor.meter.left - entry.cycles - SPARE_CYCLES),
      hit: (hit) => onHit(hit) || halt(),
    });
    // If the engine's own stack runs out, the rest of the entry goes without locals.
    unlessRefused(() => processor.enter(index, [...entry.args]));
  }

  private globalsAt(entry: RecordedEntry): Value[] {
    const reader = new StateReader(this.romDebug.rom, entry);
    return this.copy.debug.rom.module.globals.flatMap(({ mutable, initial, type }, index) => {
      const global = this.copy.romGlobals[index];
      const bits = global === null ? BigInt(initial) : reader.bitsAt({ global });
      return mutable ? [type === "i64" ? bits : Number(bits)] : [];
    });
  }

  private everything(): Watched[] {
    const { globals, memoryBytes } = this.copy.debug.rom.module;
    const locations = [{ address: 0, bytes: memoryBytes }, ...globals.map((_, global) => ({ global }))];
    return locations.map((location) => ({ location, onlyChanges: false }));
  }

  private imports(): HostFunctions {
    const { module, flash } = this.copy.debug.rom;
    const imports: HostFunctions = {};
    for (const { imported } of module.functions)
      if (imported) imports[imported.name] = () => this.answer(imported.name);
    return { ...imports, flash_read8: (address) => flash[address] ?? halt() };
  }

  /** There is no answer to the call at which the ROM faulted. */
  private answer(name: string): number {
    const { done, value: answer } = this.answers.next();
    if (done || answer.name !== name) halt();
    for (const { address, bytes } of answer.writes) this.processor.memory.write(address, bytes);
    return answer.result;
  }
}

function halt(): never {
  throw new DeviceFault("trap", "the copy has run far enough");
}
