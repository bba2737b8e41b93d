// What the report hands to its script, as JSON inside each chart's element.

export interface FrameChart {
  /** Each item is the worst of `step` frames. The step is 1 unless the run is very long. */
  cycles: number[];
  /** With an ARM run there are two counts. The one that does not judge is drawn as a line. */
  line: { label: string; cycles: number[] } | null;
  step: number;
  /** The cycles in one slot; a frame that takes more overruns. */
  slot: number;
  /** The `frameCycles` budget, if there is one. */
  budget: number | null;
}

export interface Flame {
  name: string;
  /** Cycles, with those of the functions that it called. */
  value: number;
  calls: number;
  /** Its hottest line, as `FILE_INDEX:LINE`. */
  line?: string;
  children: Flame[];
}

/** The page holds one list of these. A `problem` is the rest of a sentence that begins "This file". */
export type SourceFile = { path: string } & ({ text: string } | { problem: string });

type ListedLine = [file: number, line: number, cycles: number, ...causes: string[]];

export interface Listing {
  /** The cycles profiled, those on no known line included. */
  total: number;
  /** What was profiled, such as "run" or "frame". */
  scope: string;
  /** The headings of the columns that say why a line is slow. */
  causes: string[];
  /** The hottest line comes first. */
  lines: ListedLine[];
}
