import type { KeyName } from "../devices/keys.js";
import type { MachineOptions } from "../machine/options.js";

/** `"maze"`, `"puzzle"`, a .wasm file, a project's folder (built if it has changed), or a ROM's bytes. */
export type RomSource = string | URL | Uint8Array | ArrayBuffer;

export type Key = KeyName | "*" | "#";

export interface HandsetOptions extends Partial<MachineOptions> {
  /** The contents of a maze, board or picture file, for a bundled game or a solver. */
  open?: string | Uint8Array;
  /** Builds the project from this source file, for a unit test. A relative path is taken from the project's folder. */
  entry?: string | URL;
  /** Count cycles for each function too. The counts are the same; the host is slower. */
  profile?: boolean;
}

/** An enum goes by its name or its number. */
export type VariableValue =
  | number
  | bigint
  | boolean
  | string
  | null
  | ArrayLike<VariableValue>
  | { readonly [field: string]: VariableValue };

export type { Sound } from "../devices/buzzer.js";
/** Later releases may add kinds. */
export type { DeviceEvent as HandsetEvent } from "../devices/index.js";

declare const opaque: unique symbol;

/** `restore` takes it, on any handset with the same ROM and cost model. It is not a format to store. */
export interface HandsetSnapshot {
  readonly [opaque]: true;
}
