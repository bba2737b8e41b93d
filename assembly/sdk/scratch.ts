import { reserveBytes } from "./reserve";

export const SCRATCH_BYTES = 160;

/** Where the SDK stages bytes between a device and their use. Nothing in it outlives a call. */
export const SCRATCH = reserveBytes(SCRATCH_BYTES);
