import { RAM_START } from "../base/layout.js";
import { counted, formatAddress, formatCount } from "../base/numbers.js";
import type { Picture } from "../base/picture.js";
import { printable } from "../base/printable.js";
import { mapOf, type TouchedBlock } from "../bench/map.js";
import type { BenchRun } from "../bench/run.js";
import { blockTable } from "../bench/tables/map.js";
import { usageProbe } from "../machine/probes/usage.js";
import { type Content, figures, html, image, type Markup, swatch } from "./markup.js";
import { htmlTable } from "./table.js";

const COLUMNS = 512;
const MAX_ROWS = 128;
const ADDRESS_LABELS = 4;
const BLOCKS_LISTED = 30;
/** A block with this many rows of the map has room for its name. */
const LABELLED_ROWS = 9;
/** The largest blocks take these colours, in order. */
const BLOCK_COLOURS = [
  [47, 179, 155],
  [240, 162, 46],
  [163, 113, 247],
  [232, 106, 168],
  [138, 176, 48],
  [176, 128, 96],
];
const OTHER_COLOUR = [59, 125, 237];
/** Bytes that are only reserved are translucent, so that they suit a light or a dark page. */
const RESERVED_ALPHA = 64;

export function ramMap({ machine, result, plan }: BenchRun): Markup {
  const { touched } = machine.probe(usageProbe);
  const { ramSize, ramReserved, ramTouched, ramHighWater } = result.memory;
  const blocks = { ...blockTable(mapOf(machine, plan.found.debug()).ram), most: BLOCKS_LISTED };
  const coloured = blocks.rows.filter(({ place }) => place !== null).slice(0, BLOCK_COLOURS.length);
  let cellBytes = 1;
  while (ramSize > cellBytes * COLUMNS * MAX_ROWS) cellBytes *= 2;
  const rowBytes = COLUMNS * cellBytes;
  const map = drawMap(touched, ramReserved ?? 0, coloured, cellBytes);
  const addresses = Array.from({ length: ADDRESS_LABELS }, (_, i) => {
    const row = Math.floor((i * map.height) / ADDRESS_LABELS);
    return html`<code>${formatAddress(RAM_START + row * rowBytes)}</code>`;
  });
  const names = coloured
    .filter(({ bytes }) => bytes >= LABELLED_ROWS * rowBytes)
    .map(({ name, address, bytes }) => {
      const middle = (100 * (address - RAM_START + bytes / 2)) / (map.height * rowBytes);
      return html`<code style="top:${middle.toFixed(1)}%">${printable(name)}</code>`;
    });
  const lead = (block: TouchedBlock, name: Content): Markup =>
    html`${swatchOf(BLOCK_COLOURS[coloured.indexOf(block)] ?? OTHER_COLOUR)}${name}`;
  return html`<section><h3>RAM, in bytes</h3>
${figures({ Touched: ramTouched, "High-water mark": ramHighWater, Reserved: ramReserved, Size: ramSize })}
<div class="ram"><div class="addresses">${addresses}</div><div class="map">${image(map, `Map of RAM: ${counted(ramTouched, "byte")} touched`)}${names}</div></div>
<ul class="legend"><li>${swatchOf(OTHER_COLOUR)}Solid: written or initialised</li>
${ramReserved !== null && html`<li>${swatchOf(OTHER_COLOUR, RESERVED_ALPHA)}Faint: reserved, never written</li>`}<li>${swatchOf(OTHER_COLOUR, 0)}Untouched</li>
<li class="hint">A dot is ${counted(cellBytes, "byte")}, and a row is ${formatCount(rowBytes)}.</li></ul>
<div class="items">${coloured.length > 0 && htmlTable(blocks, { lead })}</div></section>`;
}

function swatchOf(colour: number[], alpha = 255): Markup {
  return swatch(`rgb(${colour.join(" ")} / ${(alpha / 255).toFixed(2)})`);
}

function drawMap(
  touched: Uint8Array,
  reserved: number,
  coloured: TouchedBlock[],
  cellBytes: number,
): Picture {
  const height = Math.ceil(touched.length / cellBytes / COLUMNS);
  const data = new Uint8Array(COLUMNS * height * 4);
  const paint = (from: number, to: number, colour: number[]): void => {
    for (let cell = Math.floor(from / cellBytes); cell * cellBytes < Math.min(to, touched.length); cell++) {
      data.set([...colour, cell * cellBytes < reserved ? RESERVED_ALPHA : 0], cell * 4);
    }
  };
  paint(0, touched.length, OTHER_COLOUR);
  coloured.forEach(({ address, bytes }, nth) => {
    paint(address - RAM_START, address - RAM_START + bytes, BLOCK_COLOURS[nth]);
  });
  touched.forEach((written, offset) => {
    if (written) data[Math.floor(offset / cellBytes) * 4 + 3] = 255;
  });
  return { width: COLUMNS, height, data };
}
