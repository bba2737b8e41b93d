// The reference: a kernel's `run` as ARM code, by the same translator and core as any other ROM.
import { join } from "node:path";
import { compileOnce } from "../../host/arm/compile/gcc.js";
import { translateRom } from "../../host/arm/compile/program.js";
import type { ArmCounts } from "../../host/arm/results.js";
import { ArmRun } from "../../host/arm/run.js";
import { writeWhole } from "../../host/files/write.js";
import { Machine } from "../../host/machine/machine.js";
import type { Replacement } from "../../host/rom/cost/replacement.js";
import type { Rom } from "../../host/rom/rom.js";

/** `boot` is not counted, and leaves nothing in the data cache. */
export function countAsArm(rom: Rom): Record<Replacement, ArmCounts> {
  return { "round-robin": countUnder(rom, "arm920t-1"), random: countUnder(rom, "arm920t-2") };
}

function countUnder(rom: Rom, costModel: string): ArmCounts {
  const arm = new ArmRun(rom);
  const machine = new Machine(rom, { costModel }, { observer: arm });
  arm.emptyDataCache();
  const before = arm.summary;
  if (!machine.call("run")) throw new Error(`the kernel faulted: ${machine.fault?.message}`);
  const after = arm.summary;
  const spent = (field: keyof ArmCounts): number => after[field] - before[field];
  return {
    cycles: spent("cycles"),
    coreCycles: spent("coreCycles"),
    writeStallCycles: spent("writeStallCycles"),
    instructions: spent("instructions"),
    instructionMisses: spent("instructionMisses"),
    dataMisses: spent("dataMisses"),
  };
}

export function keepCode(rom: Rom, folder: string, name: string): void {
  const { source } = translateRom(rom);
  writeWhole(join(folder, `${name}.c`), source);
  writeWhole(join(folder, `${name}.elf`), compileOnce(source));
}
