// What the report hands to its script, as JSON inside each chart's element.

export interface FrameChart {
  /** For each `step` frames, the cycles of the dearest. The step is 1 unless the run is very long. */
  cycles: number[];
  step: number;
  lines: { label: string; cycles: number }[];
}

export interface Flame {
  name: string;
  /** Cycles, with those of the functions that it called. */
  value: number;
  calls: number;
  children: Flame[];
}
