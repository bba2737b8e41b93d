// A chart of lines, as SVG that needs no script. It takes its greys from the report's style sheet.
import { type Axis, Scale } from "./chart-scale.js";
import { html, type Markup } from "./markup.js";

export interface Point {
  x: number;
  y: number;
  /** What a pointer that rests on it is told. */
  title: string;
  /** A failed run is drawn as a cross, at the end of a dotted line. */
  failed?: boolean;
}

export interface Series {
  name: string;
  /** In the order of x. */
  points: Point[];
}

export interface Limit {
  value: number;
  label: string;
}

interface LineChart {
  x: Axis;
  y: Axis;
  series: Series[];
  /** Horizontal lines. The y axis reaches all of them. */
  limits: Limit[];
}

/** These stand out on both the light page and the dark one. */
const COLOURS = ["#3b7ded", "#12a594", "#9a6be0", "#e8890c", "#e0457b", "#6f9a1f", "#a9714b", "#2aa5d6"];

const [WIDTH, HEIGHT] = [560, 380];
const PLOT = { left: 52, right: 456, top: 30, bottom: 330 };
const LINE_HEIGHT = 16;
const LONGEST_NAME = 11;
/** A digit is about this wide. */
const CHARACTER_WIDTH = 8.4;

/** The colour of the series at `index`, for whatever else on the page speaks of it. */
export function seriesColour(index: number): string {
  return COLOURS[index % COLOURS.length];
}

export function lineChart(chart: LineChart): Markup {
  const points = chart.series.flatMap((series) => series.points);
  const heights = [...heightsToFit(points), ...chart.limits.map(({ value }) => value)];
  const x = Scale.fitting(
    chart.x,
    points.map((point) => point.x),
    PLOT.left + 14,
    PLOT.right - 8,
  );
  const y = Scale.rounded(chart.y, heights, PLOT.bottom, PLOT.top);
  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${chart.y.label} against ${chart.x.label}"
font-size="13" fill="var(--muted)" stroke-linecap="round" stroke-linejoin="round">
${yAxis(y, chart.y.label)}${xAxis(x, chart.x.label)}
${seriesNames(chart.series, x, y)}
${chart.series.map((series, index) => seriesLine(series, seriesColour(index), x, y))}
${chart.limits.map((limit) => limitLine(limit, y))}</svg>`;
}

/** A run that failed at once must not stretch the axis down to nothing, so its cross is drawn at the foot. */
function heightsToFit(points: Point[]): number[] {
  const [lowest = 0] = points.flatMap(({ y, failed }) => (failed ? [] : [y])).sort((a, b) => a - b);
  return points.flatMap(({ y, failed }) => (failed && y < lowest ? [] : [y]));
}

function yAxis(y: Scale, label: string): Markup {
  const rules = y.ticks.map(({ value, label }) => {
    const at = y.place(value);
    return html`<path d="M${PLOT.left} ${at}H${PLOT.right}" stroke="var(--rule)"/>
<text x="${PLOT.left - 8}" y="${at + 4}" text-anchor="end">${label}</text>`;
  });
  return html`<text x="0" y="12">${label}</text>${rules}`;
}

/** A tick whose label would run into the next one is left out. */
function xAxis(x: Scale, label: string): Markup {
  const ticks: Markup[] = [];
  let takenFrom = Number.POSITIVE_INFINITY;
  for (const { value, label } of x.ticks.toReversed()) {
    const at = x.place(value);
    const halfWidth = ((label.length + 1) * CHARACTER_WIDTH) / 2;
    if (at + halfWidth > takenFrom) continue;
    takenFrom = at - halfWidth;
    ticks.push(html`<path d="M${at} ${PLOT.bottom}v5" stroke="var(--muted)"/>
<text x="${at}" y="${PLOT.bottom + 20}" text-anchor="middle">${label}</text>`);
  }
  return html`<path d="M${PLOT.left} ${PLOT.bottom}H${PLOT.right}" stroke="var(--muted)"/>${ticks}
<text x="${(PLOT.left + PLOT.right) / 2}" y="${HEIGHT - 6}" text-anchor="middle">${label}</text>`;
}

function limitLine({ value, label }: Limit, y: Scale): Markup {
  const at = y.place(value);
  return html`<path d="M${PLOT.left} ${at}H${PLOT.right}" stroke="var(--text)" stroke-dasharray="6 5"/>
<text x="${PLOT.left + 4}" y="${at - 5}" fill="var(--text)" stroke="var(--card)" stroke-width="3"
paint-order="stroke">${label}</text>`;
}

function seriesLine({ points }: Series, colour: string, x: Scale, y: Scale): Markup {
  const places = points.map((point) => `${x.place(point.x)} ${y.place(point.y)}`);
  const lines = points.slice(1).map((point, before) => {
    const isDotted = [point, points[before]].some(({ failed }) => failed);
    return html`<path d="M${places[before]}L${places[before + 1]}"${isDotted && html` stroke-dasharray="0 6"`}/>`;
  });
  const marks = points.map(({ failed, title }, i) =>
    failed
      ? html`<path d="M${places[i]}m-5 -5l10 10m0 -10l-10 10" stroke-width="3"><title>${title}</title></path>`
      : html`<path d="M${places[i]}h0" stroke-width="8"><title>${title}</title></path>`,
  );
  return html`<g stroke="${colour}" stroke-width="2.5" fill="none">${lines}${marks}</g>`;
}

/** Each name stands level with the end of its line, or as near to that as the others allow. A hairline joins them. */
function seriesNames(series: Series[], x: Scale, y: Scale): Markup[] {
  const names = series
    .flatMap(({ name, points }, index) =>
      points.slice(-1).map((last) => ({ name, index, last, at: y.place(last.y) + 4 })),
    )
    .sort((a, b) => a.at - b.at);
  for (let i = 1; i < names.length; i++) names[i].at = Math.max(names[i].at, names[i - 1].at + LINE_HEIGHT);
  for (let i = names.length - 1; i >= 0; i--) {
    names[i].at = Math.min(
      names[i].at,
      i + 1 < names.length ? names[i + 1].at - LINE_HEIGHT : PLOT.bottom + 4,
    );
  }
  return names.map(({ name, index, last, at }) => {
    const shown = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
    const colour = seriesColour(index);
    return html`<path d="M${x.place(last.x)} ${y.place(last.y)}H${PLOT.right - 8}L${PLOT.right + 3} ${at - 4}" stroke="${colour}" opacity=".35"/>
<text x="${PLOT.right + 6}" y="${at}" fill="${colour}" font-weight="600">${shown}</text>`;
  });
}
