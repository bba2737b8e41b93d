// What a session tells its pages, and the sizes that both sides agree on.
import { MIB } from "../base/numbers.js";
import type { Call } from "../debug/debug-info.js";
import type { Place } from "../debug/place.js";
import type { Sound } from "../devices/buzzer.js";
import type { MazeDraft } from "../games/maze/draft.js";
import type { DebugView, StopReport } from "./debug-replies.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8] as const;
export const MAX_FILE_BYTES = 32 * MIB;
export const HOTTEST_FUNCTIONS = 5;
export const RAM_VIEW_BYTES = 128;
export const RAM_ROW_BYTES = 8;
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
  /** Null while the run is stopped at a moment before it. */
  fault: FaultReport | null;
  stop: StopReport | null;
  /** The debugger is looking for the next stop. */
  searching: boolean;
  /** Null unless the ROM is watched. */
  build: BuildStatus | null;
  /** Keys that were pressed while the machine stood still. The next frame gets them. */
  waitingKeys: number[];
  /** The length in frames of the recording or key script that this run began with. */
  scriptFrames: number | null;
  /** Why this run's progress will not be there next time; null if it will. */
  unsaved: Unsaved | null;
  /** The latest copies of the ROM's store, newest first. */
  copies: StoreCopy[];
  /** A copy that may hold progress which the user has not seen. */
  offeredCopy: StoreCopy | null;
  /** Why the file of `--record` cannot be written. */
  recordProblem: string | null;
  card: CardStatus | null;
  /** How much of a GIF is made, from 0 to 1. */
  gifProgress: number | null;
}

export type Unsaved =
  /** The run started from a store that was given to it, as a recording's is. */
  | { why: "given-store" }
  /** After a rewind or a rebuild, the store holds a save that the run has not seen. */
  | { why: "diverged" }
  | { why: "failed"; problem: string };

/** The README in this folder says when each kind of copy is made. */
export const COPY_KINDS = ["rewound", "replaced", "other", "similar", "offered"] as const;
export type CopyKind = (typeof COPY_KINDS)[number];

export interface StoreCopy {
  label: string;
  kind: CopyKind;
  /** When it was set aside, in milliseconds since 1970. */
  time: number;
}

export interface CardStatus {
  /** The name of the file that the card was made from, if that is known. */
  name: string | null;
  /** The other games that can open that file. */
  alsoFor: RomEntry[];
}

export interface RomEntry {
  name: string;
  title: string;
  /** The title, and where the ROM came from if another has the same title. */
  label: string;
}

export interface FaultReport {
  kind: string;
  frame: number | null;
  message: string;
  /** Innermost first. */
  stack: Call[];
}

export interface BuildStatus {
  building: boolean;
  problem: string | null;
  replay: boolean;
}

/** What only the workbench shows. */
export interface Meters {
  frameBudget: number;
  /** The cycles of the latest frames, oldest first. */
  cycles: number[];
  overruns: number;
  ramUsed: number;
  ramSize: number;
  stackPeak: number;
  stackSize: number;
  /** Over the last two seconds or so: each function's own cycles in a mean frame, and its share of all cycles. */
  hottest: { name: string; cycles: number; share: number; place: Place | null; isImport: boolean }[];
  /** The share of those frames' cycles that were waits for memory. Null under a cost model that has no cache. */
  waitShare: number | null;
  memory: {
    /** The start of the first row, and the byte that was asked for. */
    address: number;
    wanted: number;
    size: number;
    values: number[];
    /** Each byte has the name of the field, item or block that holds it, if any does. */
    names: (string | null)[];
  };
}

export interface ConsoleLine {
  /** Null during boot. */
  frame: number | null;
  text: string;
  /** Written by the host, not by the ROM. */
  remark?: true;
}

export interface Notice {
  type: "notice";
  level: "info" | "warning";
  text: string;
}

export interface Update {
  type: "update";
  status: Status;
  /** The meters and the debugger's view are null while the workbench is hidden. */
  meters: Meters | null;
  debug: Partial<DebugView> | null;
  /** New lines; with `clear`, they replace the old ones. */
  console: { clear: boolean; lines: ConsoleLine[] };
  sounds: Sound[];
  /** The LCD, if it has changed. */
  bytes?: Uint8Array;
}

interface Download {
  type: "download";
  name: string;
  bytes: Uint8Array;
}

/** Asks what a file means. The answer is an `open-card` request. */
export interface MazeQuestion {
  type: "maze-question";
  /** The file's name, and that of the ROM in the switcher which is to open it. */
  name: string;
  rom: string;
  draft: MazeDraft;
}

export type Reply = Update | Notice | Download | MazeQuestion;

/** What a capture is saved as: `maze-250.png`, or for a moment inside a frame, `maze-250-cycle-1234.png`. */
export function captureName({ rom, frame }: Status, extension: string, cycle?: number): string {
  const title = rom.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  return `${title.slice(0, 60)}-${frame}${cycle === undefined ? "" : `-cycle-${cycle}`}.${extension}`;
}
