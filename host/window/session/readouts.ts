// A run's state, as pages show it.
import { printable } from "../../base/text.js";
import type { Fault } from "../../machine/fault.js";
import { ramNeeded } from "../../machine/usage.js";
import { type FaultReport, type Meters, RAM_VIEW_BYTES } from "../replies.js";
import type { Cartridge } from "./cartridge.js";
import { hottest } from "./frame-stats.js";
import type { Run } from "./run.js";

export function faultReport(fault: Fault, { sourceOf }: Cartridge): FaultReport {
  const calls = fault.stack.length > 0 ? fault.stack : [{ function: fault.function, offset: null }];
  const stack = calls.map((call) => ({
    function: printable(call.function),
    source: call.offset === null ? null : (sourceOf?.(call.offset) ?? null),
  }));
  return { kind: fault.kind, frame: fault.frame, message: printable(fault.message), stack };
}

export function meters({ machine, stats }: Run, wantedAddress: number): Meters {
  const { ramHighWater, stackPeak } = machine.usage();
  const size = machine.memory.length;
  const address = Math.min(wantedAddress, size - RAM_VIEW_BYTES);
  return {
    frameBudget: machine.frameBudget,
    cycles: [...stats.cycles],
    overruns: stats.overruns,
    ramUsed: ramNeeded(machine.rom.ramReserved, ramHighWater),
    ramSize: machine.ram.length,
    stackPeak,
    stackSize: machine.options.stack,
    hottest: hottest(stats),
    memory: { address, size, values: [...machine.memory.subarray(address, address + RAM_VIEW_BYTES)] },
  };
}
