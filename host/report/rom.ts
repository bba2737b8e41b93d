import { counted, formatCount, percent } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { type RomItem, romItems } from "../bench/map.js";
import type { BenchRun } from "../bench/run.js";
import { memoryMap } from "../debug/memory-map.js";
import { html, type Markup, numberCell, shareCell } from "./markup.js";

const PARTS = { code: "Code", data: "Data", flash: "Flash", other: "Names and headers" };
const ITEMS_LISTED = 30;
/** Shares of the file: an item this large has its own slice of the bar, and one this large has its name on it. */
const [SLICED, LABELLED] = [0.01, 0.05];

export function romSplit({ plan: { found } }: BenchRun): Markup {
  const { sizes } = found.rom;
  const items = romItems(found.rom, memoryMap(found.debug()));
  const parts = Object.keys(PARTS) as RomItem["part"][];
  const slice = ({ part, name, bytes }: RomItem): Markup =>
    html`<i class="part-${part}" style="flex:${bytes}" title="${printable(name)}: ${counted(bytes, "byte")}">${bytes >= LABELLED * sizes.total && html`<span>${printable(name)}</span>`}</i>`;
  const slices = parts.map((part) => {
    const large = items.filter((item) => item.part === part && item.bytes >= SLICED * sizes.total);
    const rest = sizes[part] - bytesOf(large);
    return [
      large.map(slice),
      rest > 0 && slice({ part, name: large.length > 0 ? `Other ${part}` : PARTS[part], bytes: rest }),
    ];
  });
  const legend = parts.map(
    (part) =>
      html`<li><i class="part-${part}"></i>${PARTS[part]} <b>${formatCount(sizes[part])}</b> <span class="hint">${percent(sizes[part], sizes.total)} of the file</span></li>`,
  );
  const rows = items
    .slice(0, ITEMS_LISTED)
    .map(
      ({ part, name, bytes }) =>
        html`<tr><td><i class="swatch part-${part}"></i><code>${printable(name)}</code></td><td class="hint wide-only">${PARTS[part]}</td>${numberCell(bytes)}${shareCell(bytes, sizes.total)}</tr>`,
    );
  const rest = items.slice(ITEMS_LISTED);
  return html`<section><h3>ROM, ${counted(sizes.total, "byte")}</h3><div class="split">${slices}</div><ul class="legend">${legend}</ul>
<div class="items scroll" tabindex="0"><table><thead><tr><th>Asset or function</th><th class="wide-only">Part</th><th class="number">Bytes</th><th>Of the file</th></tr></thead>
<tbody>${rows}${rest.length > 0 && html`<tr><td class="hint">${formatCount(rest.length)} more, which <code>--map</code> lists</td><td class="wide-only"></td>${numberCell(bytesOf(rest))}${shareCell(bytesOf(rest), sizes.total)}</tr>`}</tbody></table></div></section>`;
}

function bytesOf(items: RomItem[]): number {
  return items.reduce((sum, { bytes }) => sum + bytes, 0);
}
