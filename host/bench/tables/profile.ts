// Where a profile's cycles went, by function and by line.
import { describeMoment } from "../../arm/results.js";
import { formatCount, sum } from "../../base/numbers.js";
import { formatPlace } from "../../debug/place.js";
import type { HotLine } from "../../debug/profile/ranking.js";
import type { Costs } from "../../machine/probes/costs.js";
import { type FunctionCost, functionCosts } from "../profile.js";
import { type Profile, scopeOf } from "../replay.js";
import type { BenchRun } from "../run.js";
import type { Column, Table } from "./table.js";

const LINES_SHOWN = 20;

/** Every function, or only the `hottest` few. */
export function functionTable(run: BenchRun, profile: Profile, hottest?: number): Table<FunctionCost> {
  const rows = profile.calls ? functionCosts(profile.calls) : [];
  const [whole, share] = [sum(rows, "self"), `of ${scopeOf(profile)}`];
  const debug = run.plan.found.debug();
  return {
    rows: rows.slice(0, hottest),
    columns: [
      {
        heading: titled(hottest ? "Hottest functions" : "Functions", profile),
        kind: "name",
        cell: ({ name }) => name,
      },
      { heading: "calls", cell: ({ calls }) => calls },
      { heading: "self", cell: ({ self }) => self },
      { heading: share, cell: ({ self }) => ({ part: self, whole }) },
      ...causeColumns(run, ({ self }: FunctionCost) => self),
      { heading: "total", cell: ({ total }) => total },
      { heading: share, isExtra: true, cell: ({ total }) => ({ part: total, whole }) },
      { heading: "", kind: "remark", cell: ({ offset }) => formatPlace(debug.placeAt(offset)) },
    ],
  };
}

/** The lines that are not shown share the last row, so the column adds up to the cycles profiled. */
export function lineTable(run: BenchRun, profile: Profile): Table {
  const { lines } = profile;
  const [whole, rest] = [sum(lines, "cycles"), lines.slice(LINES_SHOWN)];
  const rowOf = (label: string, lines: HotLine[], remark = "") => ({
    label,
    cycles: sum(lines, "cycles"),
    waits: sum(lines, "waits"),
    spills: sum(lines, "spills"),
    instructionMisses: sum(lines, "instructionMisses"),
    remark,
  });
  const rows = lines
    .slice(0, LINES_SHOWN)
    .map((line) => rowOf(formatPlace(line.place) ?? "(no line)", [line], whereabouts(line)));
  if (rest.length > 0) rows.push(rowOf(`${formatCount(rest.length)} more, which --json lists`, rest));
  const columns: Column<(typeof rows)[number]>[] = [
    { heading: titled("Hottest lines", profile), kind: "name", cell: ({ label }) => label },
    { heading: "cycles", cell: ({ cycles }) => cycles },
    { heading: `of ${scopeOf(profile)}`, cell: ({ cycles }) => ({ part: cycles, whole }) },
    ...causeColumns(run, ({ cycles }: (typeof rows)[number]) => cycles),
    { heading: "", kind: "remark", cell: ({ remark }) => remark },
  ];
  return { rows, columns };
}

/** Why a row is slow, as far as the cost model knows. Waits and spills are shares of the row's cycles. */
export function causeColumns<Row extends Costs>(
  { result }: BenchRun,
  cyclesOf: (row: Row) => number,
): Column<Row>[] {
  const share = (heading: string, field: "waits" | "spills"): Column<Row> => ({
    heading,
    cell: (row) => (row[field] > 0 ? { part: row[field], whole: cyclesOf(row) } : null),
  });
  if (!result.cache) return [];
  if (result.cache.instructionMisses === undefined) return [share("waiting", "waits")];
  const misses: Column<Row> = { heading: "code misses", cell: (row) => row.instructionMisses || null };
  return [share("waiting", "waits"), share("spills", "spills"), misses];
}

/** `mix, in tick and 2 more`, or `fillRect, under src/main.ts:17`. */
function whereabouts({ function: name, inlinedInto: [holder, ...others], caller }: HotLine): string {
  if (caller) return `${name}, under ${formatPlace(caller.place)}`;
  if (holder === undefined) return name;
  return `${name}, in ${holder}${others.length > 0 ? ` and ${others.length > 1 ? `${others.length} more` : others[0]}` : ""}`;
}

function titled(title: string, { part }: Profile): string {
  return part === null ? title : `${title}, ${describeMoment(part)}`;
}
