// Where a ROM's bytes go.
import { formatAddress, sum } from "../../base/numbers.js";
import { formatPlace } from "../../debug/place.js";
import { type NamedBytes, PADDING } from "../../rom/symbols.js";
import type { TouchedBlock } from "../map.js";
import type { Table } from "./table.js";

/** People need only one row for all the padding, so the gaps are added up. */
export function blockTable(blocks: TouchedBlock[]): Table<TouchedBlock> {
  const gaps = blocks.filter(({ name }) => name === PADDING);
  const padding = gaps
    .slice(0, 1)
    .map((gap) => ({ ...gap, bytes: sum(gaps, "bytes"), touched: sum(gaps, "touched") }));
  return {
    rows: [...blocks.filter(({ name }) => name !== PADDING), ...padding],
    columns: [
      { heading: "RAM, by block", kind: "name", cell: ({ name }) => name },
      { heading: "bytes", cell: ({ bytes }) => bytes },
      { heading: "touched", cell: ({ touched }) => touched },
      { heading: "of block", isExtra: true, cell: ({ touched, bytes }) => ({ part: touched, whole: bytes }) },
      { heading: "address", cell: ({ name, address }) => (name === PADDING ? null : formatAddress(address)) },
      { heading: "", kind: "remark", cell: ({ place }) => formatPlace(place) },
    ],
  };
}

export function sizeTable<Item extends NamedBytes>(heading: string, rows: Item[]): Table<Item> {
  return {
    rows,
    columns: [
      { heading, kind: "name", cell: ({ name }) => name },
      { heading: "bytes", cell: ({ bytes }) => bytes },
    ],
  };
}
