import { FirmwareFault, MazeFirmware } from "../apps/maze/firmware.js";
import { findRom } from "../toolchain/find-rom.js";
import { reportFault } from "./output.js";

/** Runs `job` on the maze ROM, and reports a fault as every command does. */
export async function withFirmware(job: (firmware: MazeFirmware) => void, costModel?: string): Promise<void> {
  const found = await findRom("maze");
  try {
    job(new MazeFirmware(found.rom, costModel));
  } catch (error) {
    if (!(error instanceof FirmwareFault)) throw error;
    await reportFault(error.fault, found);
  }
}
