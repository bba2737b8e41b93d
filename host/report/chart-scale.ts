// Where a chart's values lie along an axis, and which of them get a tick.

interface Tick {
  value: number;
  label: string;
}

export interface Axis {
  label: string;
  /** Equal ratios take equal room. Values below 1 are drawn at 1. */
  logarithmic?: boolean;
  /** In rising order. By default they are round numbers. */
  ticks?: Tick[];
}

const MOST_LINEAR_STEPS = 7;
const SUFFIXES = ["", "k", "M", "G", "T"];

export class Scale {
  readonly ticks: Tick[];

  /** The values from `low` to `high` are drawn from the place `from` to the place `to`. */
  private constructor(
    private readonly axis: Axis,
    private readonly low: number,
    private readonly high: number,
    private readonly from: number,
    private readonly to: number,
  ) {
    const ticks = axis.ticks ?? roundValues(axis, low, high).map((value) => ({ value, label: brief(value) }));
    this.ticks = ticks.filter(({ value }) => value >= low && value <= high);
  }

  /** Runs from the least of the values to the greatest. */
  static fitting(axis: Axis, values: number[], from: number, to: number): Scale {
    const sorted = values.toSorted((a, b) => a - b);
    return new Scale(axis, sorted[0] ?? 0, sorted.at(-1) ?? 0, from, to);
  }

  /** Runs between round numbers that take in all the values; a linear one takes in 0 too. */
  static rounded(axis: Axis, values: number[], from: number, to: number): Scale {
    const { low, high } = Scale.fitting(axis, values, from, to);
    const round = roundValues(axis, axis.logarithmic ? low : Math.min(0, low), Math.max(1, high));
    // The next power of ten could leave a good part of the chart empty.
    const top = axis.logarithmic ? Math.min(round[round.length - 1], 2 * high) : round[round.length - 1];
    return new Scale(axis, round[0], Math.max(top, round[0]), from, to);
  }

  /** A value below the range is placed at its start. If all values are the same, they lie in the middle. */
  place(value: number): number {
    const [at, low, high] = [value, this.low, this.high].map(this.axis.logarithmic ? decades : Number);
    const share = high > low ? Math.max(0, (at - low) / (high - low)) : 0.5;
    return Math.round(10 * (this.from + share * (this.to - this.from))) / 10;
  }
}

function decades(value: number): number {
  return Math.log10(Math.max(1, value));
}

/** Whole, evenly spaced values, of which the first is at most `low` and the last at least `high`. */
function roundValues({ logarithmic }: Axis, low: number, high: number): number[] {
  if (logarithmic) return multiples(1, decades(low), decades(high)).map((power) => 10 ** power);
  const least = Math.max(1, (high - low) / MOST_LINEAR_STEPS);
  const unit = 10 ** Math.floor(Math.log10(least));
  const factor = [1, 2, 5].find((factor) => factor * unit >= least) ?? 10;
  return multiples(factor * unit, low, high);
}

function multiples(step: number, low: number, high: number): number[] {
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** `2500000` as `2.5M`. */
export function brief(value: number): string {
  const thousands = Math.min(SUFFIXES.length - 1, Math.floor(decades(Math.abs(value)) / 3));
  return `${value / 1000 ** thousands}${SUFFIXES[thousands]}`;
}
