// Runs a kernel as WebAssembly: plainly, and on the handset's meter.
import { Machine } from "../../host/machine/machine.js";
import { COST_MODELS } from "../../host/rom/cost/index.js";
import { loadRom, type Rom } from "../../host/rom/rom.js";

interface KernelExports {
  memory: WebAssembly.Memory;
  boot?(): void;
  run(): number;
}

function fail(message: string): never {
  throw new Error(message);
}

/**
 * Runs a kernel unmetered. The ROM that comes back has zeros in all the flash that it did not read, so a
 * game's tables and pictures take next to no room in the committed reference.
 */
export function runPlainly(file: Uint8Array): { result: number; rom: Rom } {
  const rom = loadRom(file);
  const used = new Uint8Array(rom.flash.length);
  const read = (from: number, length: number) => {
    const bytes = rom.flash.subarray(from, from + length);
    used.set(bytes, from);
    return bytes;
  };
  const handset = {
    flash_read8: (from: number) => read(from, 1)[0],
    flash_read: (to: number, from: number, length: number) =>
      new Uint8Array(kernel.memory.buffer).set(read(from, length), to),
    panic: () => fail("the kernel panicked"),
    card_read: () => fail("a kernel has no card"),
  };
  const module = new WebAssembly.Module(new Uint8Array(file));
  const kernel = new WebAssembly.Instance(module, { handset }).exports as unknown as KernelExports;
  kernel.boot?.();
  const result = kernel.run();
  // The flash is a view of the file's bytes.
  rom.flash.set(used);
  return { result, rom: loadRom(rom.bytes) };
}

/** The cycles of `run` under each cost model. It must return `expected`. */
export function meter(rom: Rom, expected: number): Record<string, number> {
  const counts = COST_MODELS.map(({ name }) => {
    const machine = new Machine(rom, { costModel: name });
    const call = machine.call("run");
    if (!call) fail(`the kernel faulted: ${machine.fault?.message}`);
    if (call.result !== expected) fail(`the handset returns ${call.result}, not ${expected}`);
    return [name, call.cycles];
  });
  return Object.fromEntries(counts);
}
