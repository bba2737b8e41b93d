// The handset: a processor and its devices, wired together. The caller drives time, a frame at a go.
import { InputError } from "../base/errors.js";
import { LCD_BYTES, RAM_START } from "../base/layout.js";
import { formatSize, KIB } from "../base/numbers.js";
import type { DeviceEvent, DeviceStates } from "../devices/index.js";
import { keysDown, setKey, takeKeyEvents } from "../devices/keypad.js";
import type { DeviceMemory } from "../devices/memory.js";
import { costModelNamed, DEFAULT_COST_MODEL } from "../rom/cost/index.js";
import { type CacheCounts, type CostModel, copyCycles } from "../rom/cost/model.js";
import type { Probe, ProbeReader } from "../rom/instrument/probe.js";
import { checkEngineStack } from "../rom/limits.js";
import type { Rom } from "../rom/rom.js";
import { prepareCall } from "./call.js";
import { Clock, type ClockState } from "./clock.js";
import type { Fault } from "./fault.js";
import { type Entry, type EntryObserver, observeImports } from "./observer.js";
import { checkCard, completeOptions, type MachineOptions } from "./options.js";
import { Peripherals } from "./peripherals.js";
import { stackGuard } from "./probes/stack-guard.js";
import {
  type EntryResult,
  type HostFunctions,
  Processor,
  type ProcessorState,
  type Value,
} from "./processor.js";

/** What a machine is built with, beyond the options that a recording holds. */
export interface MachineParts {
  /** Takes the place of the cost model that the options or the ROM name. */
  model?: CostModel;
  probes?: Probe[];
  observer?: EntryObserver;
  /** Called while the ROM runs, so it must not drive the machine. `frame` is null during boot and in a call. */
  onEvent?(event: DeviceEvent, frame: number | null): void;
}

export interface FrameResult {
  frame: number;
  cycles: number;
  /** More than 1 for an overrun. */
  slots: number;
}

export interface CallResult {
  /** The first result as a number, or 0 if there is none. */
  result: number;
  results: Value[];
  cycles: number;
}

/** Plain data. */
export interface Snapshot extends ProcessorState {
  romCrc: number;
  costModel: string;
  clock: ClockState;
  devices: DeviceStates;
  fault: Fault | null;
}

export class Machine {
  /** The options are those of power-on, with the cost model filled in. */
  readonly options: Readonly<Required<MachineOptions>>;
  /** Live views. */
  readonly memory: Uint8Array;
  readonly lcd: Uint8Array;
  readonly ram: Uint8Array;
  /** While there is one, the machine is stopped. */
  fault: Fault | null = null;
  private readonly model: CostModel;
  private readonly processor: Processor;
  private readonly peripherals: Peripherals;
  private clock: Clock;
  /** The cycles of the entries into the ROM that have ended in this frame, boot or call. */
  private cyclesSoFar = 0;
  private runningFrame: number | null = null;

  /** Powers on and boots. */
  constructor(
    readonly rom: Rom,
    given: Partial<MachineOptions> = {},
    private readonly parts: MachineParts = {},
  ) {
    const options = completeOptions(given);
    if (rom.memoryBytes > options.memory) {
      throw new InputError(
        `the ROM declares ${formatSize(rom.memoryBytes)} of memory, and the handset has ${formatSize(options.memory)}; admit it with --memory ${rom.memoryBytes / KIB}K`,
      );
    }
    checkEngineStack(rom.module, options.stack);
    const model = parts.model ?? costModelNamed(options.costModel ?? rom.costModel ?? DEFAULT_COST_MODEL);
    this.model = model;
    this.options = { ...options, costModel: model.name };
    this.clock = new Clock(options.clock);
    this.peripherals = new Peripherals(options);
    this.processor = new Processor(rom, model, options, parts.probes ?? [], (cpu) => this.connect(cpu));
    this.memory = this.processor.memory.bytes;
    this.lcd = this.memory.subarray(0, LCD_BYTES);
    this.ram = this.memory.subarray(RAM_START);
    parts.observer?.attached(model);
    this.reset();
  }

  /** What the caches have counted since reset, or null under a cost model that has none. */
  get cache(): CacheCounts | null {
    const { dataCache, instructionCache } = this.model;
    if (!dataCache) return null;
    const data = this.probe(dataCache).counts();
    if (!instructionCache) return data;
    const { misses, stallCycles } = this.probe(instructionCache);
    return { ...data, stallCycles: data.stallCycles + stallCycles, instructionMisses: misses };
  }

  /** The present values of the ROM's mutable globals. */
  get globals(): Value[] {
    return this.processor.globals;
  }

  /** What the ROM last saved. */
  get store(): Uint8Array {
    return this.peripherals.states.store.bytes;
  }

  /** The number of the next frame, or of the one that faulted. */
  get frame(): number {
    return this.clock.state.frame;
  }

  get slots(): number {
    return this.clock.state.slots;
  }

  get millis(): number {
    return this.clock.millis;
  }

  get frameBudget(): number {
    return this.clock.frameBudget;
  }

  get bootCycles(): number {
    return this.clock.state.bootCycles;
  }

  /** The total covers boot, frames and calls. */
  get totalCycles(): number {
    return this.clock.state.totalCycles;
  }

  get keysDown(): number[] {
    return keysDown(this.peripherals.states.keypad);
  }

  /** Off and on again: the card and the store stay as they are now. */
  reset(): void {
    const { start, exports } = this.rom.module;
    this.processor.reset();
    this.clock = new Clock(this.options.clock);
    this.peripherals.reset();
    this.fault = null;
    this.cyclesSoFar = 0;
    this.enter(start ?? undefined, [], "boot");
    this.enter(exports.get("boot"), [], "boot");
    this.clock.state.bootCycles = this.cyclesSoFar;
  }

  keyDown(code: number): void {
    setKey(this.peripherals.states.keypad, code, true);
  }

  keyUp(code: number): void {
    setKey(this.peripherals.states.keypad, code, false);
  }

  insertCard(card: Uint8Array): void {
    this.peripherals.states.card.bytes = checkCard(card);
  }

  /** A stopped machine runs nothing, and answers with 0 cycles in 0 slots. */
  runFrame(): FrameResult {
    const { state } = this.clock;
    const { frame } = state;
    if (this.fault) return { frame, cycles: 0, slots: 0 };
    const { exports } = this.rom.module;
    this.cyclesSoFar = 0;
    for (const { code, kind } of takeKeyEvents(this.peripherals.states.keypad, state.slots)) {
      this.enter(exports.get("key"), [code, kind], frame);
    }
    this.enter(exports.get("tick"), [], frame);
    const slots = this.clock.slotsFor(this.cyclesSoFar);
    if (!this.fault) {
      state.frame++;
      state.slots += slots;
    }
    return { frame, cycles: this.cyclesSoFar, slots };
  }

  /** Calls an export between frames; no virtual time passes. Null means a fault. */
  call(name: string, args: readonly Value[] = []): CallResult | null {
    const { index, values } = prepareCall(this.rom.module, name, args);
    this.cyclesSoFar = 0;
    const results = [this.enter(index, values, "call") ?? []].flat();
    return this.fault ? null : { result: Number(results[0] ?? 0), results, cycles: this.cyclesSoFar };
  }

  /** What one of this machine's probes has found. */
  probe<Reader extends ProbeReader>(probe: Probe<Reader>): Reader {
    const reader = this.processor.readers.get(probe);
    if (!reader) throw new Error(`this machine was made without the ${probe.name} probe`);
    return reader as Reader;
  }

  snapshot(): Snapshot {
    return {
      ...this.processor.snapshot(),
      romCrc: this.rom.crc,
      costModel: this.options.costModel,
      clock: { ...this.clock.state },
      devices: this.peripherals.snapshot(),
      fault: this.fault,
    };
  }

  restore(snapshot: Snapshot): void {
    if (snapshot.romCrc !== this.rom.crc) throw new InputError("the snapshot was taken of another ROM");
    if (snapshot.costModel !== this.options.costModel) {
      throw new InputError(
        `the snapshot was counted by ${snapshot.costModel}, not ${this.options.costModel}`,
      );
    }
    this.processor.restore(snapshot);
    this.peripherals.restore(snapshot.devices);
    this.clock.state = { ...snapshot.clock };
    this.fault = snapshot.fault;
  }

  private enter(index: number | undefined, args: Value[], during: Entry["during"]): EntryResult["returned"] {
    if (index === undefined || this.fault) return undefined;
    const frame = typeof during === "number" ? during : null;
    this.runningFrame = frame;
    this.parts.observer?.entering({ index, args, during, memory: this.memory });
    const { returned, cycles, fault } = this.processor.enter(index, args);
    this.cyclesSoFar += cycles;
    this.clock.state.totalCycles += cycles;
    if (fault) this.fault = { ...fault, frame };
    const stackInRam = this.rom.module.memoryStack ? this.probe(stackGuard).peak : 0;
    this.parts.observer?.left(fault ? null : [returned ?? []].flat(), cycles, stackInRam);
    return returned;
  }

  private connect(processor: Processor): HostFunctions {
    const { meter } = processor;
    const bus = {
      flash: this.rom.flash,
      millis: () => this.millis,
      cycles: () => this.cyclesSoFar + meter.spent,
      chargeCopy: (target: number, source: number, length: number) =>
        meter.charge(copyCycles(this.model, target, source, length)),
      emit: (event: DeviceEvent) => this.parts.onEvent?.(event, this.runningFrame),
    };
    const connect = (memory: DeviceMemory) => this.peripherals.connect({ ...bus, memory }, meter);
    const { observer } = this.parts;
    return observer ? observeImports(connect, observer, processor) : connect(processor.memory);
  }
}
