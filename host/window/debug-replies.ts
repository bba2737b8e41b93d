// What a session tells a page's debugger.
import type { Call } from "../debug/debug-info.js";
import type { Place } from "../debug/place.js";
import type { SourceFile, SourceText } from "../debug/table.js";

/** The margin shows the mean of this many frames. */
export const MARGIN_FRAMES = 25;
export const HOTTEST_LINES = 20;
/** An open container shows at most this many items. A later one is found by its name. */
export const MAX_MEMBERS = 500;

export type SourceName = Pick<SourceFile, "name" | "isLibrary">;
export type Source = SourceName & SourceText;

/** A moment inside a frame. While there is one, the LCD, memory and variables are shown as they were then. */
export interface StopReport {
  /** Differs from one stop to the next. */
  id: number;
  /** Null during boot. */
  frame: number | null;
  /** Spent in that frame so far. */
  cycles: number;
  reason: string;
  /** Innermost first. */
  calls: Call[];
  /** The line to show: that of the innermost call in the project's own code. */
  place: Place | null;
}

export type Listing = Source & {
  /** The lines that can have a breakpoint. */
  linesWithCode: number[];
};

export interface Margin {
  file: string;
  /** The cycles of all lines in all files, in a mean frame. */
  total: number;
  lines: { line: number; cycles: number; waits: number; spills: number; instructionMisses: number }[];
}

/** The top of `bench`'s ranking, for the same frames as the margin. */
export interface LineRanking {
  total: number;
  /** For a line of a library, `caller` is the author's line under which it took the most cycles. */
  lines: { place: Place | null; function: string; caller: Place | null; cycles: number }[];
  /** For each import by name, the line that spent the most cycles in calling it. */
  importCallers: Record<string, Place | undefined>;
}

export interface BreakpointState {
  /** A rebuild may leave a line without code, or remove a variable. Its breakpoint stays, and is not active. */
  active: boolean;
  condition: string | null;
  /** Why this build cannot test the condition. Such a breakpoint stops every time. */
  problem: string | null;
}

export interface BreakpointList {
  lines: ({ place: Place } & BreakpointState)[];
  changes: ({ name: string } & BreakpointState)[];
}

export interface TreeRow {
  /** The whole name: `hero.shots[2]`. */
  name: string;
  /** The part of it that is not its parent's. */
  label: string;
  type: string;
  text: string;
  depth: number;
  /** How many fields or items it has, and how many of those follow as rows. */
  members: number;
  shown: number;
  place: Place | null;
  /** Whether writes to it can be found. That is not so for a constant, a local, or what the optimiser has removed. */
  isStored: boolean;
  /** Since the moment that the page was shown before this one. */
  isChanged: boolean;
  isPinned: boolean;
  breaks: boolean;
}

export interface VariablesView {
  pinned: TreeRow[];
  /** The index of the stop's call whose locals these are; null without a stop. */
  call: number | null;
  locals: TreeRow[];
  /** The variables at the top of the file that is shown. */
  ofFile: TreeRow[];
  /** The rest of the project's variables. During a search it has all the matches, and the two above are empty. */
  found: TreeRow[];
  /** There were too many rows to send them all. */
  isCut: boolean;
  hasAny: boolean;
}

/** An update holds only the parts that have changed. */
export interface DebugView {
  /** A page asks for a file by its index here. */
  files: SourceName[];
  /** Where the Source panel opens: at `tick`. */
  home: Place | null;
  listing: Listing | null;
  margin: Margin | null;
  ranking: LineRanking | null;
  breakpoints: BreakpointList;
  pins: string[];
  variables: VariablesView | null;
  /** The value of the name that is pointed at; null if it is no variable there, or its call is not on the stack. */
  pointed: Pick<TreeRow, "name" | "type" | "text"> | null;
}
