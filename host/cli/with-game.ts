import { type BundledRom, type FoundRom, findRom } from "../loader/find-rom.js";
import { type Fault, FaultError } from "../machine/fault.js";
import type { Rom } from "../rom/rom.js";
import { reportFault } from "./output.js";

/** Runs `job` on a bundled game's ROM. */
export async function withGame(game: BundledRom, job: (rom: Rom) => unknown): Promise<void> {
  const found = await findRom(game);
  return reportingFaults(found, () => job(found.rom));
}

/** Runs `job`, and reports a fault in the ROM `found` as every command does. */
export async function reportingFaults(
  found: FoundRom,
  job: () => unknown,
  onFault?: (fault: Fault) => void,
): Promise<void> {
  try {
    await job();
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    onFault?.(error.fault);
    reportFault(error.fault, found);
  }
}
