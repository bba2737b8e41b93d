// A profile's lines: a list of the hottest, and the data from which the page's script draws the source.
import { basename } from "node:path";
import { formatCount, percent, sum } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { lineCosts } from "../bench/lines.js";
import { type Profile, scopeOf } from "../bench/replay.js";
import type { BenchRun } from "../bench/run.js";
import { causeColumns } from "../bench/tables/profile.js";
import { capitalised, layOut } from "../bench/tables/table.js";
import type { Place } from "../debug/place.js";
import type { Listing } from "./charts.js";
import { type Content, html, jsonScript } from "./markup.js";
import type { SourceFiles } from "./source-files.js";

const HOTTEST_LINES = 9;

/** Each function's hottest line, as `FILE_INDEX:LINE`, by where the function's code starts. */
export type Links = Map<number | null, string>;

export function linksOf({ plan: { found } }: BenchRun, { instructions }: Profile, files: SourceFiles): Links {
  const coolestFirst = lineCosts(instructions ?? new Map(), found.debug()).reverse();
  return new Map(
    coolestFirst.flatMap(({ offset, place }) => (place ? [[offset, files.linkTo(found, place)]] : [])),
  );
}

export function listing(run: BenchRun, profile: Profile, files: SourceFiles): Content {
  const { found } = run.plan;
  const lines = profile.lines.flatMap(({ place, ...line }) => (place ? [{ place, ...line }] : []));
  if (lines.length === 0) return null;
  const [total, scope] = [sum(profile.lines, "cycles"), scopeOf(profile)];
  const causes = layOut({
    rows: lines,
    columns: causeColumns(run, ({ cycles }: (typeof lines)[number]) => cycles),
  });
  const data: Listing = {
    total,
    scope,
    causes: causes.columns.map(({ heading }) => capitalised(heading)),
    lines: causes.shown.map(({ row: { place, cycles }, cells }) => [
      files.indexOf(found, place),
      place.line,
      cycles,
      ...cells.map(({ text }) => text),
    ]),
  };
  const brief = ({ file, line }: Place): string => `${basename(file)}:${line}`;
  const hottest = lines.slice(0, HOTTEST_LINES).map(
    ({ place, function: name, caller, cycles }) =>
      html`<li><button data-line="${files.linkTo(found, place)}"><code>${brief(place)}</code><b>${formatCount(cycles)}</b>
<small>${printable(name)}</small><small>${percent(cycles, total)} of the ${scope}</small></button>
${caller?.place ? html`<button class="caller" data-line="${files.linkTo(found, caller.place)}">under ${brief(caller.place)}</button>` : null}</li>`,
  );
  return html`<div class="lines"><div><h4>Hottest lines</h4><ol>${hottest}</ol></div>
<div class="listing">${jsonScript(data)}</div></div>`;
}
