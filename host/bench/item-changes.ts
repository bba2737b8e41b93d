// Which functions, blocks and assets grew or shrank since a baseline. They explain a verdict, and never decide it.
import * as v from "valibot";

const amount = v.pipe(v.number(), v.minValue(0));
const Sizes = v.array(v.object({ name: v.string(), bytes: amount }));

/** What `--functions` and `--map` add to a result. */
export const Items = v.object({
  functions: v.optional(v.array(v.object({ name: v.string(), self: amount }))),
  map: v.optional(v.object({ ram: Sizes, flash: Sizes, code: Sizes })),
});

type Itemised = v.InferOutput<typeof Items> & { cycles: { total: number } };

export const ITEM_KINDS = {
  cycles: "Self cycles, by function",
  ram: "RAM bytes, by block",
  flash: "Flash bytes, by asset",
  code: "Code bytes, by function",
} as const;

type ItemKind = keyof typeof ITEM_KINDS;

/** What is new was 0 before, and what is gone is 0 after. */
export interface ItemChange {
  kind: ItemKind;
  name: string;
  before: number;
  after: number;
}

/** Covers each kind that both runs record, and puts the largest change of a kind first. */
export function itemChanges(earlier: Itemised, now: Itemised): ItemChange[] {
  return (Object.keys(ITEM_KINDS) as ItemKind[]).flatMap((kind) => {
    const [was, is] = [amountsOf(earlier, kind), amountsOf(now, kind)];
    if (!was || !is) return [];
    return [...new Set([...is.keys(), ...was.keys()])]
      .map((name) => ({ kind, name, before: was.get(name) ?? 0, after: is.get(name) ?? 0 }))
      .filter(({ before, after }) => before !== after)
      .sort((a, b) => Math.abs(b.after - b.before) - Math.abs(a.after - a.before));
  });
}

/** The flags with which the baseline would have explained the metrics that changed. */
export function flagsLacking(earlier: Itemised, metrics: string[]): string[] {
  const lacks = (kind: ItemKind, explained: RegExp): boolean =>
    !amountsOf(earlier, kind) && metrics.some((metric) => explained.test(metric));
  return [
    ...(lacks("cycles", /cycles/) ? ["--functions"] : []),
    ...(lacks("ram", /ramReserved|romSize/) ? ["--map"] : []),
  ];
}

/** Rows of one name are added up. Null if the run does not record this kind. */
function amountsOf({ functions, map, cycles }: Itemised, kind: ItemKind): Map<string, number> | null {
  const rows = kind === "cycles" ? functions : map?.[kind];
  if (!rows) return null;
  const amounts = new Map<string, number>();
  for (const row of rows)
    amounts.set(row.name, (amounts.get(row.name) ?? 0) + ("self" in row ? row.self : row.bytes));
  // With --frame, the functions cover that frame alone, and cannot be set against a whole run.
  const isPartial = kind === "cycles" && [...amounts.values()].reduce((a, b) => a + b, 0) !== cycles.total;
  return isPartial ? null : amounts;
}
