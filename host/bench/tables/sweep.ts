// How a call's cost grows with its first argument.
import type { BenchRun } from "../run.js";
import type { JudgedRun } from "../verdict.js";
import type { Table } from "./table.js";

export function sweptValue({ plan }: BenchRun): number {
  return Number(plan.call?.args[0]);
}

/** `my-game: sort(n, 3)`. */
export function sweepName({ plan: { call }, result }: BenchRun): string {
  return `${result.rom}: ${call?.name}(${["n", ...(call?.args.slice(1) ?? [])].join(", ")})`;
}

export function sweepTable(runs: JudgedRun[]): Table<JudgedRun> {
  return {
    rows: runs,
    columns: [
      { heading: "value", cell: ({ plan }) => plan.call?.args[0].toLocaleString("en-US") ?? null },
      {
        heading: runs[0].result.judge === "arm" ? "ARM cycles" : "cycles",
        cell: ({ judged }) => judged.call ?? null,
      },
      { heading: "grows as", cell: (run) => growth(runs[runs.indexOf(run) - 1], run) },
      { heading: "RAM touched", cell: ({ result }) => result.memory.ramTouched },
      { heading: "stack", cell: ({ result }) => result.memory.stackPeak },
      {
        heading: "returned",
        kind: "remark",
        cell: ({ result }) => [result.call?.result ?? []].flat().join(", "),
      },
      {
        heading: "verdict",
        kind: "text",
        cell: ({ verdict, result: { fault } }) => (fault ? `${verdict.title}: ${fault.kind}` : verdict.title),
        tone: ({ verdict }) => verdict.tone,
      },
    ],
  };
}

/** The power of n that leads from one run's cycles to the next's: `n^2.00` if ten times n takes a hundred times as long. */
function growth(earlier: BenchRun | undefined, run: BenchRun): string | null {
  if (!earlier) return null;
  const cycles = Math.log((run.judged.call ?? 0) / (earlier.judged.call ?? 0));
  const values = Math.log(sweptValue(run) / sweptValue(earlier));
  const power = cycles / values;
  return Number.isFinite(values) && Number.isFinite(power) ? `n^${power.toFixed(2)}` : null;
}
