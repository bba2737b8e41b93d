// The committed reference. Each count is kept with the very ROM that was counted, so that it stays true
// however the kernels' sources, the games or the compiler change.
import { readFileSync, rmSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import type { ArmCounts } from "../../host/arm/results.js";
import { writeWhole } from "../../host/files/write.js";
import type { Replacement } from "../../host/rom/cost/replacement.js";
import { type Kernel, kernelPath } from "./kernels.js";

export interface Measured extends Kernel {
  rom: Uint8Array;
  /** What `run` returns. */
  result: number;
  /** Its counts as ARM code, from an empty data cache, under each policy of the caches. */
  arm: Record<Replacement, ArmCounts>;
  /** Its cycles on the handset, by cost model. */
  metered: Record<string, number>;
}

const FORMAT = 3;
const FOLDER = kernelPath("measured");
const COUNTS = kernelPath("measured", "counts.json");
const romPath = (name: string) => kernelPath("measured", `${name}.wasm.gz`);

export function readMeasured(): Measured[] {
  const { kernels }: { kernels: Omit<Measured, "rom">[] } = JSON.parse(readFileSync(COUNTS, "utf8"));
  return kernels.map((kernel) => ({ ...kernel, rom: gunzipSync(readFileSync(romPath(kernel.name))) }));
}

export function writeMeasured(measured: Measured[], tools: Record<string, string>): void {
  rmSync(FOLDER, { recursive: true, force: true });
  for (const { name, rom } of measured) writeWhole(romPath(name), gzipSync(rom, { level: 9 }));
  const kernels = measured.map(({ rom: _, ...counts }) => counts);
  writeWhole(COUNTS, `${JSON.stringify({ format: FORMAT, tools, kernels }, null, 2)}\n`);
}
