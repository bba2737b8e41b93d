// Runs the instrumented ROM, one entry at a time, and turns whatever stops it into a fault.
import { InputError } from "../base/errors.js";
import { PAGE_BYTES } from "../base/layout.js";
import { formatCount, formatSize } from "../base/numbers.js";
import { DeviceMemory } from "../devices/memory.js";
import type { CostModel } from "../rom/cost/model.js";
import { FLASH_ADDRESS } from "../rom/instrument/host-memory.js";
import type { Probe, ProbeInstance, ProbeReader } from "../rom/instrument/probe.js";
import { type InstrumentedProgram, programFor } from "../rom/instrument/program.js";
import type { Rom } from "../rom/rom.js";
import { cyclesIn } from "./clock.js";
import type { Fault } from "./fault.js";
import { Meter } from "./meter.js";
import type { MachineOptions } from "./options.js";
import { stackGuard } from "./probes/stack-guard.js";
import {
  activeCalls,
  causeOf,
  exhaustedEngine,
  type FaultCause,
  isRomError,
  locate,
  TRACE_DEPTH,
} from "./trap.js";

/** An i32 is a number, and an i64 a bigint. */
export type Value = number | bigint;

export interface EntryResult {
  returned: Value | Value[] | undefined;
  cycles: number;
  fault: Omit<Fault, "frame"> | null;
}

export type HostFunctions = Record<string, (...args: number[]) => unknown>;

export interface ProcessorState {
  memory: Uint8Array;
  globals: Value[];
  /** Each probe's state goes by the probe's name. */
  probes: Record<string, unknown>;
}

export class Processor {
  readonly memory: DeviceMemory;
  readonly meter: Meter;
  readonly readers = new Map<Probe, ProbeReader>();
  private readonly program: InstrumentedProgram;
  private readonly entries: ((...args: Value[]) => EntryResult["returned"])[];
  private readonly mutableGlobals: WebAssembly.Global[];
  private readonly initialGlobals: Value[];

  /** `connect` gives the ROM's imports, once there is a memory and a meter for them to use. */
  constructor(
    private readonly rom: Rom,
    model: CostModel,
    private readonly options: MachineOptions,
    wanted: Probe[],
    connect: (processor: Processor) => HostFunctions,
  ) {
    const guard = rom.module.memoryStack ? stackGuard : [];
    // The instruction cache comes last, so that the others have met an instruction before its fetch is charged.
    const probes = [model.dataCache ?? [], wanted, guard, model.instructionCache ?? []].flat();
    this.program = programFor(rom, model, probes);
    const { compiled, romBase } = this.program;
    const pages = (romBase + rom.memoryBytes) / PAGE_BYTES;
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const view = new DataView(memory.buffer);
    new Uint8Array(memory.buffer).set(rom.flash, FLASH_ADDRESS);
    this.memory = new DeviceMemory(new Uint8Array(memory.buffer, romBase), {
      read: (space, address, length) => this.tellProbes((reader) => reader.read?.(space, address, length)),
      written: (address, length) => this.tellProbes((reader) => reader.written?.(address, length)),
    });
    this.meter = new Meter(view, cyclesIn(options.watchdog, options.clock), options.stack);

    const host = { memory, ...connect(this) };
    const instance: ProbeInstance = {
      view,
      emptyStack: this.meter.emptyStack,
      cyclesLeft: () => this.meter.left,
      wait: (cycles) => {
        this.meter.charge(cycles);
        this.tellProbes((reader) => reader.waited?.(cycles));
      },
      memory: this.memory.bytes,
      global: (index) => (exports[`global:${index}`] as WebAssembly.Global).value,
      calls: () => activeCalls(rom.module, this.program),
    };
    this.program.probes.forEach(({ attach }, nth) => {
      const reader = attach(instance);
      this.readers.set(probes[nth], reader);
      Object.assign(host, reader.callbacks);
    });
    const { exports } = new WebAssembly.Instance(compiled, { host });
    this.entries = rom.module.functions.map((_, index) => exports[`function:${index}`] as () => undefined);
    this.mutableGlobals = rom.module.globals.flatMap(({ mutable }, index) =>
      mutable ? [exports[`global:${index}`] as WebAssembly.Global] : [],
    );
    this.initialGlobals = this.globals;
  }

  get globals(): Value[] {
    return this.mutableGlobals.map((global) => global.value);
  }

  private set globals(values: Value[]) {
    this.mutableGlobals.forEach((global, index) => {
      global.value = values[index];
    });
  }

  /** Back to the state in the ROM file. */
  reset(): void {
    this.tellProbes((reader) => reader.reset());
    this.memory.bytes.fill(0);
    for (const { offset, bytes } of this.rom.module.data) this.memory.write(offset, bytes);
    this.globals = this.initialGlobals;
  }

  snapshot(): ProcessorState {
    const probes = [...this.readers].map(([{ name }, reader]) => [name, reader.snapshot?.()]);
    return { memory: this.memory.bytes.slice(), globals: this.globals, probes: Object.fromEntries(probes) };
  }

  /** A probe that the snapshot lacks starts afresh. */
  restore({ memory, globals, probes }: ProcessorState): void {
    this.memory.bytes.set(memory);
    this.globals = globals;
    for (const [{ name }, reader] of this.readers) {
      if (probes[name]) reader.restore?.(probes[name]);
      else reader.reset();
    }
  }

  /** Runs the ROM's function `index`: an export, or the start function. */
  enter(index: number, args: Value[]): EntryResult {
    const { meter } = this;
    const usualDepth = Error.stackTraceLimit;
    Error.stackTraceLimit = TRACE_DEPTH;
    meter.begin();
    this.tellProbes((reader) => reader.entering?.());
    try {
      const returned = this.entries[index](...args);
      if (meter.left >= 0) return { returned, cycles: meter.spent, fault: null };
      const { name } = this.rom.module.functions[index];
      const fault = { ...this.watchdog(), function: name, stack: [{ function: name, offset: null }] };
      return { returned: undefined, cycles: meter.spent, fault };
    } catch (error) {
      return this.stopped(error, index);
    } finally {
      Error.stackTraceLimit = usualDepth;
    }
  }

  private tellProbes(tell: (reader: ProbeReader) => void): void {
    this.readers.forEach(tell);
  }

  private stopped(error: unknown, entry: number): EntryResult {
    const { meter, rom } = this;
    const stop = isRomError(error) ? locate(error, rom.module, this.program) : null;
    meter.charge(stop?.pending ?? 0);
    this.tellProbes((reader) => reader.unwind?.(meter.left, stop?.instruction ?? null));
    if (exhaustedEngine(error)) {
      throw new InputError(
        "the WebAssembly engine ran out of its own stack before the ROM ran out of the handset's; give a smaller --stack, or raise node's --stack-size",
      );
    }
    if (!stop) throw error;
    const cause = this.limitPassed() ?? causeOf(error as Error, stop.instruction);
    const name = stop.function ?? rom.module.functions[entry].name;
    return {
      returned: undefined,
      cycles: meter.spent,
      fault: { ...cause, function: name, stack: stop.stack },
    };
  }

  private limitPassed(): FaultCause | null {
    if (this.meter.stackOverflowed) {
      const message = `the calls need more than the ${formatSize(this.options.stack)} of stack`;
      return { kind: "stack-overflow", message };
    }
    return this.meter.left < 0 ? this.watchdog() : null;
  }

  private watchdog(): FaultCause {
    const limit = `${this.options.watchdog} s (${formatCount(this.meter.allowance)} cycles)`;
    return { kind: "watchdog", message: `the ROM did not return within ${limit}` };
  }
}
