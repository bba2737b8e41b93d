// What the report hands to its script, as JSON inside each chart's element; and wording that both use.
import { formatCount } from "../base/numbers.js";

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

export function percent(part: number, whole: number): string {
  const share = whole > 0 ? (100 * part) / whole : 0;
  return share > 0 && share < 0.05 ? "<0.1%" : `${share.toFixed(1)}%`;
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
