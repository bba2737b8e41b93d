import type { Fault } from "../machine/fault.js";

/** Thrown when the ROM faults. The handset stays as it was at that moment, until `reset` or `restore`. */
export class FaultError extends Error {
  override name = "FaultError";

  constructor(
    message: string,
    readonly fault: Fault,
  ) {
    super(message);
  }
}
