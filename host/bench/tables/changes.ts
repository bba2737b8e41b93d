// What has changed since the baseline.
import { formatCount, percent } from "../../base/numbers.js";
import type { Comparison, MetricChange } from "../baseline.js";
import { ITEM_KINDS, type ItemChange } from "../item-changes.js";
import type { Column, Table, Tone } from "./table.js";

type Change = Pick<ItemChange, "before" | "after">;

const VERDICTS: Partial<Record<Tone, string>> = { bad: "Worse", good: "Better", plain: "Within tolerance" };

const CHANGE_COLUMNS: Column<Change>[] = [
  { heading: "before", cell: ({ before }) => before },
  { heading: "now", cell: ({ after }) => after },
  { heading: "change", cell: (change) => signed(change, formatCount) },
  // Growth from nothing has no percentage.
  { heading: "of before", cell: (change) => (change.before > 0 ? signed(change, percent) : null) },
];

/** The measurements, and then at most `most` items of each kind. There are no tables if nothing has changed. */
export function changeTables({ changes, items }: Comparison & { kind: "compared" }, most: number): Table[] {
  const tone = ({ before, after, limit }: MetricChange): Tone =>
    after > limit ? "bad" : after < before ? "good" : "plain";
  const metrics: Table<MetricChange> = {
    rows: changes,
    columns: [
      { heading: "Since the baseline", kind: "name", cell: ({ metric }) => metric, tone },
      ...CHANGE_COLUMNS,
      { heading: "allowed", isExtra: true, cell: ({ limit }) => limit },
      { heading: "verdict", kind: "text", isExtra: true, cell: (row) => VERDICTS[tone(row)] ?? null, tone },
    ],
  };
  const byName = Object.entries(ITEM_KINDS).map(
    ([kind, heading]): Table<ItemChange> => ({
      rows: items.filter((item) => item.kind === kind),
      columns: [{ heading, kind: "name", cell: ({ name }) => name }, ...CHANGE_COLUMNS],
      most,
    }),
  );
  return [metrics, ...byName].filter(({ rows }) => rows.length > 0);
}

function signed({ before, after }: Change, format: (size: number, before: number) => string): string {
  return (after > before ? "+" : "-") + format(Math.abs(after - before), before);
}
