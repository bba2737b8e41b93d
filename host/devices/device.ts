// What a device is, and what it is handed. Devices know nothing of each other or of the processor.
import type { DeviceMemory } from "./memory.js";

/** A price by length, in cycles: `fixed + ceil(perByte * length)`, where `perByte` is a multiple of 1/256. */
export interface Rate {
  fixed: number;
  perByte: number;
}

/** What the user gives the handset at power-on. */
export interface DeviceOptions {
  seed: number;
  card: Uint8Array;
  /** The store's contents at power-on. */
  store: Uint8Array;
}

/** What an import can reach while it runs. */
export interface Bus<Event = never> {
  memory: DeviceMemory;
  flash: Uint8Array;
  /** Virtual time at the start of this frame. */
  millis(): number;
  /** Spent so far in this frame, boot or call. */
  cycles(): number;
  /** Charges the import's price for moving `length` bytes. */
  charge(length?: number): void;
  /** Charges what the cost model asks for a copy, in place of the import's price. */
  chargeCopy(target: number, source: number, length: number): void;
  /** Tells the window, the library or whoever else is listening. */
  emit(event: Event): void;
}

export interface Import<State, Event> {
  /** How many `i32` values it takes and gives. */
  params: number;
  results: 0 | 1;
  /** The same in every cost model. Once released, it never changes. */
  price: Rate;
  /**
   * Checks its ranges, then charges, then acts, so that a call that faults costs and changes nothing.
   * Arguments arrive signed.
   */
  run(bus: Bus<Event>, state: State, ...args: number[]): unknown;
}

/** `State` is plain data, which snapshots copy. They share its byte arrays, so replace those rather than edit them. */
export interface Device<State = null, Event = never> {
  powerOn(options: DeviceOptions): State;
  /** Whether the state outlives a reset. If not, a reset is another power-on. */
  persistent?: boolean;
  imports: Record<string, Import<State, Event>>;
}

export function rateCycles({ fixed, perByte }: Rate, length: number): number {
  return fixed + Math.ceil(perByte * length);
}
