// What whole commands cost: starting up, and growing with the number of frames.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatCount } from "../../host/base/numbers.js";
import { formatTable } from "../../host/cli/table.js";
import { packagePath } from "../../host/files/package.js";

const HANDSET = packagePath("dist", "handset.js");
const START_UP_SAMPLES = 31;
const SCALING_SAMPLES = 3;
const FRAME_COUNTS = [10_000, 100_000];
/** Starts a game of the puzzle; each repeat of the moves then takes 20 frames. */
const [OPENING, MOVES] = ["select select ", "up wait:3 left wait:3 down wait:3 right wait:3 "];
const REPORT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

function timeNode(args: string[]): { ms: number; stderr: string } {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
  return { ms: performance.now() - start, stderr };
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

function withFolder(use: (folder: string) => void): void {
  const folder = mkdtempSync(join(tmpdir(), "handset-bench-"));
  try {
    use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function reportStartUp(): void {
  withFolder((folder) => {
    const shot = [HANDSET, "shot", "maze", "-o", join(folder, "maze.png")];
    const commands = Object.entries({
      "handset shot maze": shot,
      "the same under arm920t-1": [...shot, "--cost-model", "arm920t-1"],
      "node -e 0": ["-e", "0"],
    });
    const samples = Array.from({ length: START_UP_SAMPLES }, () =>
      commands.map(([, args]) => timeNode(args).ms),
    );
    const rows = commands.map(([name], nth) => [
      name,
      `${median(samples.map((turn) => turn[nth])).toFixed(0)} ms`,
    ]);
    console.log(`${formatTable(rows, "lr").join("\n")}\n`);
  });
}

export function reportScaling(): void {
  withFolder((folder) => {
    const script = join(folder, "moves.keys");
    // One script for all lengths, so that only the frames differ.
    writeFileSync(script, OPENING + MOVES.repeat(Math.max(...FRAME_COUNTS) / 20));
    const measure = (frames: number): { ms: number; peak: number } => {
      const args = [
        "--import",
        REPORT_PEAK,
        HANDSET,
        "bench",
        "puzzle",
        "--script",
        script,
        "--frames",
        `${frames}`,
      ];
      const runs = Array.from({ length: SCALING_SAMPLES }, () => timeNode(args));
      const peak = median(runs.map(({ stderr }) => Number(stderr.trim().split("\n").at(-1)) / 1024));
      return { ms: Math.min(...runs.map(({ ms }) => ms)), peak };
    };
    const idle = measure(0);
    const rows = FRAME_COUNTS.map((frames) => {
      const { ms, peak } = measure(frames);
      const each = `${((1000 * (ms - idle.ms)) / frames).toFixed(1)} us`;
      return [`${formatCount(frames)} frames`, `${formatCount(ms)} ms`, each, `${peak.toFixed(0)} MiB`];
    });
    console.log(
      formatTable([["handset bench puzzle", "time", "a frame", "peak memory"], ...rows], "lrrr").join("\n"),
    );
  });
}
