// Reads numbers from a machine's state, and remembers where it has looked.
import { memoize } from "../../base/memoize.js";
import { littleEndian } from "../../dwarf/expression.js";
import type { Location } from "../../machine/probes/watch-reader.js";
import type { Value } from "../../machine/processor.js";
import type { Rom } from "../../rom/rom.js";

/** A machine's values at one moment, as a snapshot or a debugger's stop holds them. */
export interface MachineState {
  memory: Uint8Array;
  /** Only the mutable globals are here, in their order. */
  globals: readonly Value[];
  /** The wasm locals of the call that is being looked at, by index. */
  locals?: readonly Value[];
}

export interface Range {
  address: number;
  bytes: number;
}

export class StateReader {
  /** All that has been read. Ranges that were read one after the other are joined. */
  readonly locations: Location[] = [];

  constructor(
    readonly rom: Rom,
    private readonly state: MachineState,
  ) {}

  /** Whether the range lies in memory. A pointer or a length that was overwritten may lead anywhere. */
  holds({ address, bytes }: Range): boolean {
    return address >= 0 && bytes >= 0 && address + bytes <= this.state.memory.length;
  }

  bytes(address: number, bytes: number): Uint8Array {
    if (!this.holds({ address, bytes })) return new Uint8Array();
    const last = this.locations.at(-1);
    if (last && "address" in last && address >= last.address && address <= last.address + last.bytes) {
      last.bytes = Math.max(last.bytes, address + bytes - last.address);
    } else if (bytes > 0) this.locations.push({ address, bytes });
    return this.state.memory.subarray(address, address + bytes);
  }

  unsigned(address: number, bytes: number): number {
    return Number(this.bitsAt({ address, bytes }));
  }

  bitsAt(location: Location): bigint {
    if ("address" in location) return littleEndian(this.bytes(location.address, location.bytes));
    this.locations.push(location);
    return BigInt(this.state.globals[this.slotOf(location.global)] ?? 0);
  }

  /** The bits of a wasm local, as an unsigned number. Null if the state does not have that local. */
  local(index: number): bigint | null {
    const value = this.state.locals?.[index];
    return value === undefined ? null : BigInt.asUintN(typeof value === "number" ? 32 : 64, BigInt(value));
  }

  /** Null if the ROM has no such global. */
  global(index: number): bigint | null {
    const global = this.rom.module.globals[index];
    return global?.mutable ? this.bitsAt({ global: index }) : (global?.initial ?? null);
  }

  write(location: Location, bits: bigint): void {
    const { state } = this;
    if ("address" in location) {
      for (let nth = 0; nth < location.bytes; nth++)
        state.memory[location.address + nth] = Number(BigInt.asUintN(8, bits >> BigInt(8 * nth)));
      return;
    }
    const isLong = this.rom.module.globals[location.global].type === "i64";
    const value = isLong ? BigInt.asIntN(64, bits) : Number(BigInt.asIntN(32, bits));
    state.globals = state.globals.with(this.slotOf(location.global), value);
  }

  private slotOf(global: number): number {
    return this.rom.module.globals.slice(0, global).filter(({ mutable }) => mutable).length;
  }
}

/** The state at power-on, before any code has run. */
export const initialState = memoize(({ module }: Rom): MachineState => {
  const memory = new Uint8Array(module.memoryBytes);
  for (const { offset, bytes } of module.data) memory.set(bytes, offset);
  return { memory, globals: module.globals.filter(({ mutable }) => mutable).map(({ initial }) => initial) };
});
