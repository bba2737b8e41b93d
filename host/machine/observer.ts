import { DeviceMemory } from "../devices/memory.js";
import type { CostModel } from "../rom/cost/model.js";
import type { HostFunctions, Processor, Value } from "./processor.js";

/** One call from the handset into the ROM. */
export interface Entry {
  /** The index of the function. */
  index: number;
  args: readonly Value[];
  /** A number is that of a frame. The start function is part of boot. */
  during: "boot" | "call" | number;
  /** A live view of the ROM's memory. */
  memory: Uint8Array;
}

/** What an import did. */
export interface Answer {
  name: string;
  args: readonly number[];
  result: number;
  /** The parts of the ROM's memory that it read or wrote. */
  transfers: { address: number; length: number; isWrite: boolean }[];
}

/** Sees all that passes between the handset and the ROM. `cycles` are those of the entry so far. */
export interface EntryObserver {
  /** The machine has been made, with this cost model, and is about to boot. */
  attached(model: CostModel): void;
  entering(entry: Entry): void;
  /** An import has done its work. It must not throw. A direct call of `flash_read8` is not seen. */
  answered(answer: Answer, cycles: number): void;
  /** `results` is null after a fault. `stackInRam` is the peak, in this entry, of the stack that C and Rust keep there. */
  left(results: readonly Value[] | null, cycles: number, stackInRam: number): void;
}

/** The imports that `connect` makes, each of which tells the observer what it answered. */
export function observeImports(
  connect: (memory: DeviceMemory) => HostFunctions,
  observer: EntryObserver,
  { memory: { bytes, traffic }, meter }: Processor,
): HostFunctions {
  const transfers: Answer["transfers"] = [];
  const memory = new DeviceMemory(bytes, {
    read(space, address, length) {
      if (space === "memory") transfers.push({ address, length, isWrite: false });
      traffic.read(space, address, length);
    },
    written(address, length) {
      transfers.push({ address, length, isWrite: true });
      traffic.written(address, length);
    },
  });
  const observed: HostFunctions = {};
  for (const [name, run] of Object.entries(connect(memory))) {
    observed[name] = (...args) => {
      const result = run(...args);
      observer.answered(
        { name, args, result: Number(result ?? 0), transfers: transfers.splice(0) },
        meter.spent,
      );
      return result;
    };
  }
  return observed;
}
