// The meter's counts beside those of the same run as ARM code.
import type { ArmRun } from "../../arm/run.js";
import { functionCosts } from "../profile.js";
import type { Profile } from "../replay.js";
import { type BenchRun, shownProfile } from "../run.js";
import type { Column, Table } from "./table.js";

/** One figure, measured both ways. */
interface ArmRow {
  name: string;
  meter?: number;
  arm: number;
  /** The two count different things, so their difference is no error. */
  isUnlike?: boolean;
}

const COLUMNS: Column<ArmRow>[] = [
  { heading: "meter", cell: ({ meter }) => meter ?? null },
  { heading: "ARM", cell: ({ arm }) => arm },
  { heading: "meter's error", cell: errorOf },
];

/** The run's totals, and then the self cycles of at most `most` functions: in the call, if that is shown alone. */
export function armTables(run: BenchRun, arm: ArmRun, most?: number): Table<ArmRow>[] {
  const cell = ({ name }: ArmRow): string => name;
  const shown = shownProfile(run);
  const profile = shown.part === "call" ? shown : run.wholeRun;
  const heading = `Self cycles as ARM code${profile.part ? ", the call" : ""}`;
  return [
    { columns: [{ heading: "As ARM code", kind: "text", cell }, ...COLUMNS], rows: totals(run, arm) },
    {
      columns: [{ heading, kind: "name", cell }, ...COLUMNS],
      rows: functions(run, arm, profile).slice(0, most),
    },
  ];
}

function totals({ result, frameCycles }: BenchRun, arm: ArmRun): ArmRow[] {
  const { cycles, cache, memory, call, worstFrame } = result;
  const { summary } = arm;
  // The two may disagree on which frame is the worst.
  const worstFrames =
    worstFrame === null ? [] : [...new Set([worstFrame, arm.frameCycles.indexOf(summary.frameMax)])];
  return [
    { name: "Cycles in all", meter: cycles.total, arm: summary.cycles },
    {
      name: "Cycles without waits",
      meter: cycles.total - (cache?.stallCycles ?? 0),
      arm: summary.coreCycles,
    },
    ...worstFrames.map((frame) => {
      const whose = worstFrames.length > 1 ? (frame === worstFrame ? " metered" : " on ARM") : "";
      return {
        name: `Worst frame${whose} (${frame})`,
        meter: frameCycles[frame],
        arm: arm.frameCycles[frame],
      };
    }),
    ...(call && summary.call ? [{ name: "The call", meter: call.cycles, arm: summary.call.cycles }] : []),
    { name: "Data cache misses", meter: cache?.readMisses, arm: summary.dataMisses },
    { name: "Instruction cache misses", meter: cache?.instructionMisses, arm: summary.instructionMisses },
    { name: "Instructions", arm: summary.instructions },
    { name: "Code, bytes", meter: memory.romCode, arm: summary.codeBytes, isUnlike: true },
    { name: "Stack, bytes", meter: memory.stackPeak, arm: summary.stackPeak, isUnlike: true },
  ];
}

/** The hottest by either count come first. */
function functions({ machine, armBeforeCall }: BenchRun, arm: ArmRun, { part, calls }: Profile): ArmRow[] {
  const metered = new Map(
    (calls ? functionCosts(calls) : []).map((row) => [row.offset ?? row.name, row.self]),
  );
  const onArm = new Map(arm.functions.map(({ index, cycles }) => [index, cycles]));
  if (part === "call")
    for (const { index, cycles } of armBeforeCall) onArm.set(index, (onArm.get(index) ?? 0) - cycles);
  const heat = ({ meter = 0, arm }: ArmRow): number => Math.max(meter, arm);
  return machine.rom.module.functions
    .map(({ name, code }, i) => ({
      name,
      meter: metered.get(code[0]?.start ?? name) ?? 0,
      arm: onArm.get(i) ?? 0,
    }))
    .filter((row) => heat(row) > 0)
    .sort((a, b) => heat(b) - heat(a));
}

function errorOf({ meter, arm, isUnlike }: ArmRow): string | null {
  if (meter === undefined || arm === 0 || isUnlike) return null;
  return `${meter >= arm ? "+" : ""}${((100 * (meter - arm)) / arm).toFixed(1)}%`;
}
