// Four ways to run one ROM.

import { callExport } from "../../host/apps/call-export.js";
import type { Bus } from "../../host/machine/devices/bus.js";
import { buzzerImports } from "../../host/machine/devices/buzzer.js";
import { cardImports, flashImports } from "../../host/machine/devices/media.js";
import { serialImports } from "../../host/machine/devices/serial.js";
import { storeImports } from "../../host/machine/devices/store.js";
import { Keypad } from "../../host/machine/keypad.js";
import { Machine } from "../../host/machine/machine.js";
import { Memory } from "../../host/machine/memory.js";
import { SLOT_MS } from "../../host/machine/options.js";
import type { Probes } from "../../host/rom/instrument/backstage.js";
import type { Rom } from "../../host/rom/rom.js";
import { meterWithPackage } from "./wasm-metering.js";

export interface Engine {
  /** To check that all engines have done the same work. */
  readonly memory: Uint8Array;
  call(name: string, ...args: number[]): number;
  key(code: number, down: boolean): void;
  frame(): void;
}

export const ENGINES = {
  unmetered: (rom: Rom): Engine => bare(rom, rom.bytes),
  ours: (rom: Rom): Engine => metered(rom, { measure: false, profile: false }),
  probed: (rom: Rom): Engine => metered(rom, { measure: true, profile: true }),
  rival: (rom: Rom): Engine => bare(rom, meterWithPackage(rom.bytes)),
};

export type EngineName = keyof typeof ENGINES;

function metered(rom: Rom, probes: Probes): Engine {
  const machine = new Machine(rom, probes);
  return {
    memory: machine.memory,
    call: (name, ...args) => callExport(machine, name, args),
    key: (code, down) => (down ? machine.keyDown(code) : machine.keyUp(code)),
    frame: () => machine.runFrame(),
  };
}

/** The wasm as it is, with the handset's own devices and nothing charged for them. */
function bare(rom: Rom, wasm: Uint8Array): Engine {
  const keypad = new Keypad();
  const bus = { charge() {} } as unknown as Bus;
  let store: Uint8Array = new Uint8Array();
  let slot = 0;
  let gas = 0;
  const instance = new WebAssembly.Instance(new WebAssembly.Module(wasm as BufferSource), {
    handset: {
      millis: () => slot * SLOT_MS,
      cycles: () => 0,
      seed: () => 0,
      key_states: () => keypad.takeStates(),
      ...serialImports(bus, () => {}),
      ...buzzerImports(bus, {}),
      ...flashImports(bus, rom.flash),
      ...cardImports(bus, () => new Uint8Array()),
      ...storeImports(bus, {
        read: () => store,
        replace(bytes) {
          store = bytes;
        },
      }),
    },
    metering: {
      usegas(amount: number) {
        gas += amount;
        if (gas > Number.MAX_SAFE_INTEGER) throw new Error("out of gas");
      },
    },
  });
  const { buffer } = instance.exports.memory as WebAssembly.Memory;
  bus.memory = new Memory(buffer, { base: 0, shadow: 0 }, false);
  const exports = instance.exports as Record<string, (...args: number[]) => number>;
  exports.boot?.();
  return {
    memory: bus.memory.bytes,
    call: (name, ...args) => exports[name](...args),
    key: (code, down) => (down ? keypad.press(code) : keypad.release(code)),
    frame() {
      for (const { code, kind } of keypad.takeEvents(slot)) exports.key(code, kind);
      exports.tick();
      slot++;
    },
  };
}
