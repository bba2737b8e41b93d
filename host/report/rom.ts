import { counted, formatCount, percent, sum } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { type RomItem, romItems } from "../bench/map.js";
import type { BenchRun } from "../bench/run.js";
import { sizeTable } from "../bench/tables/map.js";
import { memoryMap } from "../debug/memory-map.js";
import { type Content, html, type Markup, swatch } from "./markup.js";
import { htmlTable } from "./table.js";

const PARTS = { code: "Code", data: "Data", flash: "Flash", other: "Names and headers" };
const COLOURS = { code: "#6ba1f7", data: "#f0a22e", flash: "#2fb39b", other: "#9aa6ba" };
const ITEMS_LISTED = 30;
/** An item needs these shares of the file to get its own slice of the bar, and to have its name on that. */
const [SLICED, LABELLED] = [0.01, 0.05];

export function romSplit({ plan: { found } }: BenchRun): Markup {
  const { sizes } = found.rom;
  const items = romItems(found.rom, memoryMap(found.debug()));
  const parts = Object.keys(PARTS) as RomItem["part"][];
  const slice = ({ part, name, bytes }: RomItem): Markup =>
    html`<i style="flex:${bytes};background:${COLOURS[part]}" title="${printable(name)}: ${counted(bytes, "byte")}">${bytes >= LABELLED * sizes.total && html`<span>${printable(name)}</span>`}</i>`;
  const slices = parts.map((part) => {
    const large = items.filter((item) => item.part === part && item.bytes >= SLICED * sizes.total);
    const rest = sizes[part] - sum(large, "bytes");
    return [
      large.map(slice),
      rest > 0 && slice({ part, name: large.length > 0 ? `Other ${part}` : PARTS[part], bytes: rest }),
    ];
  });
  const legend = parts.map(
    (part) =>
      html`<li>${swatch(COLOURS[part])}${PARTS[part]} <b>${formatCount(sizes[part])}</b> <span class="hint">${percent(sizes[part], sizes.total)} of the file</span></li>`,
  );
  const table = { ...sizeTable("Asset or function", items), most: ITEMS_LISTED };
  table.columns.push(
    { heading: "of file", cell: ({ bytes }) => ({ part: bytes, whole: sizes.total }) },
    { heading: "part", kind: "remark", cell: ({ part }) => PARTS[part] },
  );
  const lead = ({ part }: RomItem, name: Content): Markup => html`${swatch(COLOURS[part])}${name}`;
  return html`<section><h3>ROM, ${counted(sizes.total, "byte")}</h3><div class="split">${slices}</div><ul class="legend">${legend}</ul>
<div class="items">${htmlTable(table, { lead })}</div></section>`;
}
