// What the report hands to its script, as JSON inside each chart's element.

export interface FrameChart {
  cycles: number[];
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
