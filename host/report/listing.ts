// A profile's lines: a list of the hottest, and the data from which the page's script draws the source.
import { basename } from "node:path";
import { formatCount, percent } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { lineCosts } from "../bench/lines.js";
import type { Profile } from "../bench/replay.js";
import type { BenchRun } from "../bench/run.js";
import type { ListedLine, Listing } from "./charts.js";
import { type Content, html, jsonScript } from "./markup.js";
import type { SourceFiles } from "./source-files.js";

const HOTTEST_LINES = 9;

export interface ProfileLines {
  /** Null if no line is known. */
  markup: Content;
  /** Each function's hottest line, as `FILE_INDEX:LINE`, by where the function's code starts. */
  links: Map<number | null, string>;
}

export function listing(
  { plan, result }: BenchRun,
  { frame, instructions }: Profile,
  files: SourceFiles,
): ProfileLines {
  const costs = lineCosts(instructions ?? new Map(), plan.found.debug());
  const total = costs.reduce((sum, { cycles }) => sum + cycles, 0);
  const links: ProfileLines["links"] = new Map();
  /** A line that was inlined into several functions shows the sum of its cycles in all of them. */
  const lines = new Map<string, { name: string; counts: ListedLine }>();
  for (const { place, offset, cycles, waits, ...cost } of costs) {
    if (!place) continue;
    const file = files.indexOf(plan.found, place);
    const link = `${file}:${place.line}`;
    if (!links.has(offset)) links.set(offset, link);
    const line = lines.get(link) ?? { name: cost.inlined ?? cost.function, counts: [file, place.line, 0, 0] };
    line.counts[2] += cycles;
    line.counts[3] += waits;
    lines.set(link, line);
  }
  if (lines.size === 0) return { markup: null, links };

  const sorted = [...lines].sort(([, a], [, b]) => b.counts[2] - a.counts[2]);
  const scope = frame === null ? "run" : "frame";
  const data: Listing = {
    total,
    scope,
    hasCache: result.cache !== null,
    lines: sorted.map(([, { counts }]) => counts),
  };
  const hottest = sorted.slice(0, HOTTEST_LINES).map(
    ([
      link,
      {
        name,
        counts: [file, line, cycles],
      },
    ]) =>
      html`<li><button data-line="${link}"><code>${basename(files.list[file].path)}:${line}</code><b>${formatCount(cycles)}</b>
<small>${printable(name)}</small><small>${percent(cycles, total)} of the ${scope}</small></button></li>`,
  );
  const markup = html`<div class="lines"><div><h4>Hottest lines</h4><ol>${hottest}</ol></div>
<div class="listing">${jsonScript(data)}</div></div>`;
  return { markup, links };
}
