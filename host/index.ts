// The library. All that is exported here keeps working in later releases.
export { InputError } from "./base/errors.js";
export type { Measurements } from "./bench/measurements.js";
export type { FunctionProfile } from "./bench/profile.js";
export { Handset } from "./library/handset.js";
export type {
  HandsetEvent,
  HandsetOptions,
  HandsetSnapshot,
  Key,
  RomSource,
  Sound,
} from "./library/types.js";
export { type Fault, FaultError, type FaultKind } from "./machine/fault.js";
