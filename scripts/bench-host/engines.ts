// The ways to run one ROM.

import { SLOT_MS } from "../../host/base/layout.js";
import { setKey, takeKeyEvents } from "../../host/devices/keypad.js";
import { DeviceMemory } from "../../host/devices/memory.js";
import { callExport } from "../../host/games/call-export.js";
import { Machine } from "../../host/machine/machine.js";
import { completeOptions } from "../../host/machine/options.js";
import { Peripherals } from "../../host/machine/peripherals.js";
import { callsProbe } from "../../host/machine/probes/calls.js";
import { linesProbe } from "../../host/machine/probes/lines.js";
import { usageProbe } from "../../host/machine/probes/usage.js";
import type { Probe } from "../../host/rom/instrument/probe.js";
import type { Rom } from "../../host/rom/rom.js";

export interface Engine {
  /** To check that all engines have done the same work. */
  readonly memory: Uint8Array;
  call(name: string, ...args: number[]): number;
  key(code: number, down: boolean): void;
  frame(): void;
}

export const ENGINES = {
  unmetered: bare,
  ours: (rom: Rom): Engine => metered(rom, "arm9-2", []),
  probed: (rom: Rom): Engine => metered(rom, "arm9-2", [usageProbe, callsProbe]),
  lines: (rom: Rom): Engine => metered(rom, "arm9-2", [usageProbe, callsProbe, linesProbe]),
  cached: (rom: Rom): Engine => metered(rom, "arm920t-1", []),
  newest: (rom: Rom): Engine => metered(rom, "arm920t-2", []),
  newestLines: (rom: Rom): Engine => metered(rom, "arm920t-2", [usageProbe, callsProbe, linesProbe]),
};

export type EngineName = keyof typeof ENGINES;

function metered(rom: Rom, costModel: string, probes: Probe[]): Engine {
  const machine = new Machine(rom, { costModel }, { probes });
  return {
    memory: machine.memory,
    call: (name, ...args) => callExport(machine, name, args),
    key: (code, down) => (down ? machine.keyDown(code) : machine.keyUp(code)),
    frame: () => machine.runFrame(),
  };
}

/** The wasm as it is, with the handset's own devices and nothing charged for them. */
function bare(rom: Rom): Engine {
  const peripherals = new Peripherals(completeOptions({}));
  const { keypad } = peripherals.states;
  const memory = new DeviceMemory(new Uint8Array(), { read() {}, written() {} });
  let slot = 0;
  const bus = {
    memory,
    flash: rom.flash,
    millis: () => slot * SLOT_MS,
    cycles: () => 0,
    chargeCopy() {},
    emit() {},
  };
  const instance = new WebAssembly.Instance(new WebAssembly.Module(rom.bytes as BufferSource), {
    handset: peripherals.connect(bus, { charge() {} }),
  });
  const { buffer } = instance.exports.memory as WebAssembly.Memory;
  Object.assign(memory, { bytes: new Uint8Array(buffer) });
  const exports = instance.exports as Record<string, (...args: number[]) => number>;
  exports.boot?.();
  return {
    memory: memory.bytes,
    call: (name, ...args) => exports[name](...args),
    key: (code, down) => setKey(keypad, code, down),
    frame() {
      for (const { code, kind } of takeKeyEvents(keypad, slot)) exports.key(code, kind);
      exports.tick();
      slot++;
    },
  };
}
