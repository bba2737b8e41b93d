// Records all that one entry into the ROM takes from outside, so that other code can be given the same.
import { Machine, type Snapshot } from "../../machine/machine.js";
import type { Answer, Entry, EntryObserver } from "../../machine/observer.js";
import type { MachineState } from "../variables/reader.js";

/** A frame, a boot or a call, which can be run again on any machine. */
export interface Stretch {
  start: Snapshot;
  run(machine: Machine): void;
}

/** The memory and the globals are as they were when the entry began. */
export interface RecordedEntry extends MachineState, Pick<Entry, "index" | "args"> {
  answers: { name: string; result: number; writes: { address: number; bytes: Uint8Array }[] }[];
  cycles: number;
}

export class EntryRecorder implements EntryObserver {
  private readonly machine: Machine;
  /** How many entries come before the one that is wanted. */
  private toSkip = -1;
  private running: RecordedEntry | null = null;
  private recorded: RecordedEntry | null = null;

  constructor({ rom, options }: Machine) {
    this.machine = new Machine(rom, options, { observer: this });
  }

  /** Runs the stretch, and records its `nth` entry. */
  record({ start, run }: Stretch, nth: number): RecordedEntry {
    this.machine.restore(start);
    this.toSkip = nth;
    run(this.machine);
    const { recorded } = this;
    [this.toSkip, this.recorded] = [-1, null];
    if (!recorded) throw new Error("a stretch of the run did not repeat");
    return recorded;
  }

  attached(): void {}

  entering({ index, args, memory }: Entry): void {
    if (this.toSkip-- !== 0) return;
    this.running = {
      index,
      args,
      memory: memory.slice(),
      globals: this.machine.globals,
      answers: [],
      cycles: 0,
    };
  }

  answered({ name, result, transfers }: Answer): void {
    if (!this.running || name === "flash_read8") return;
    const writes = transfers
      .filter(({ isWrite }) => isWrite)
      .map(({ address, length }) => ({
        address,
        bytes: this.machine.memory.slice(address, address + length),
      }));
    this.running.answers.push({ name, result, writes });
  }

  left(_: unknown, cycles: number): void {
    if (this.running) [this.recorded, this.running] = [{ ...this.running, cycles }, null];
  }
}
