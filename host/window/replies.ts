// What a session tells its pages, and the sizes that both sides agree on.
import { MIB } from "../base/numbers.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8] as const;
export const MAX_FILE_BYTES = 32 * MIB;
export const HOTTEST_FUNCTIONS = 5;
export const RAM_VIEW_BYTES = 128;
export const CHART_FRAMES = 125;
export const CONSOLE_LINES = 500;

/** The whole state that a page shows, so a newer one always replaces an older. */
export interface Status {
  rom: RomEntry;
  /** What the switcher offers. */
  roms: RomEntry[];
  /** Frames run so far, and the range of that count which the scrubber can reach. */
  frame: number;
  earliest: number;
  latest: number;
  millis: number;
  totalCycles: number;
  seed: number;
  clock: number;
  speed: number;
  paused: boolean;
  /** The frame that a replay is heading for. */
  replayingTo: number | null;
  /** The keys that are down in the machine. */
  held: number[];
  fault: FaultReport | null;
  /** Null unless the ROM is watched. */
  build: BuildStatus | null;
  /** This run's saves are kept apart from the ROM's store, which holds something that the run has not seen. */
  savingApart: boolean;
}

export interface RomEntry {
  name: string;
  title: string;
}

export interface FaultReport {
  kind: string;
  frame: number | null;
  message: string;
  /** Innermost first. */
  stack: { function: string; source: string | null }[];
}

export interface BuildStatus {
  building: boolean;
  problem: string | null;
  replay: boolean;
}

/** What only the workbench shows. */
export interface Meters {
  frameBudget: number;
  /** Of the latest frames, oldest first. */
  cycles: number[];
  overruns: number;
  ramUsed: number;
  ramSize: number;
  stackPeak: number;
  stackSize: number;
  /** By their own cycles in a frame, and share of all cycles, over the last seconds. */
  hottest: { name: string; cycles: number; share: number }[];
  memory: { address: number; size: number; values: number[] };
}

export interface ConsoleLine {
  /** Null during boot. */
  frame: number | null;
  text: string;
  /** Written by the host, not by the ROM. */
  remark?: true;
}

export type Effect =
  { type: "tone"; note: number; ms: number; volume: number } | { type: "vibrate"; ms: number };

export interface Notice {
  type: "notice";
  level: "info" | "warning";
  text: string;
}

export interface Update {
  type: "update";
  status: Status;
  meters: Meters | null;
  /** New lines; with `clear`, they replace the old ones. */
  console: { clear: boolean; lines: ConsoleLine[] };
  effects: Effect[];
  /** The LCD, if it has changed. */
  bytes?: Uint8Array;
}

export interface Download {
  type: "download";
  name: string;
  bytes: Uint8Array;
}

export type Reply = Update | Notice | Download;

/** What a capture is saved as: `maze-250.png`. */
export function captureName({ rom, frame }: Status, extension: string): string {
  return `${rom.title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 60)}-${frame}.${extension}`;
}
