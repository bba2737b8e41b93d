import { sum } from "../../base/numbers.js";
import type { CallNode } from "../../machine/probes/call-tree.js";
import { CHART_FRAMES, HOTTEST_FUNCTIONS } from "../replies.js";

/** The hottest functions are those of the last few buckets: about two seconds, renewed twice a second. */
const BUCKETS = 4;
const BUCKET_FRAMES = 12;

/** What the workbench shows of the latest frames. Plain data, so that a checkpoint can hold a copy. */
export interface FrameStats {
  cycles: number[];
  overruns: number;
  buckets: { frames: number; waits: number; self: Map<string, number> }[];
}

export function noFrames(): FrameStats {
  return { cycles: [], overruns: 0, buckets: [] };
}

export function countFrame(stats: FrameStats, cycles: number, slots: number, profile: CallNode): void {
  if (stats.cycles.push(cycles) > CHART_FRAMES) stats.cycles.shift();
  if (slots > 1) stats.overruns++;

  const { buckets } = stats;
  if ((buckets.at(-1)?.frames ?? BUCKET_FRAMES) === BUCKET_FRAMES)
    buckets.push({ frames: 0, waits: 0, self: new Map() });
  if (buckets.length > BUCKETS) buckets.shift();
  const bucket = buckets[buckets.length - 1];
  bucket.frames++;
  const add = ({ name, self, waits, children }: CallNode) => {
    bucket.waits += waits;
    if (self > 0) bucket.self.set(name, (bucket.self.get(name) ?? 0) + self);
    children.forEach(add);
  };
  add(profile);
}

/** The share of cycles that were waits for memory, in the frames that `hottest` covers. */
export function waitShare({ buckets }: FrameStats): number {
  const total = buckets.flatMap(({ self }) => [...self.values()]).reduce((a, b) => a + b, 0);
  return total && sum(buckets, "waits") / total;
}

export function hottest({ buckets }: FrameStats): { name: string; cycles: number; share: number }[] {
  const sums = new Map<string, number>();
  let [frames, total] = [0, 0];
  for (const bucket of buckets) {
    frames += bucket.frames;
    for (const [name, cycles] of bucket.self) {
      sums.set(name, (sums.get(name) ?? 0) + cycles);
      total += cycles;
    }
  }
  return [...sums]
    .sort((a, b) => b[1] - a[1])
    .slice(0, HOTTEST_FUNCTIONS)
    .map(([name, cycles]) => ({ name, cycles: cycles / frames, share: cycles / total }));
}
