import { toBase64 } from "../base/bytes.js";
import { escapeHtml, jsonInHtml } from "../base/html.js";
import { formatCount } from "../base/numbers.js";
import type { Picture } from "../base/picture.js";
import { encodePng } from "../files/png.js";

/** HTML that is ready for the page. Anything else put into an `html` template is shown as text. */
export class Markup {
  constructor(readonly source: string) {}
}

/** `null` and `false` add nothing, so that a part can follow a condition and `&&`. */
export type Content = Markup | string | number | null | false | Content[];

export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((source, part, i) => source + sourceOf(values[i - 1]) + part));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  if (content === null || content === false) return "";
  return escapeHtml(String(content));
}

/** Data for the page's script. */
export function jsonScript(data: unknown): Markup {
  return html`<script type="application/json">${new Markup(jsonInHtml(data))}</script>`;
}

export function image(picture: Picture, description: string): Markup {
  const source = `data:image/png;base64,${toBase64(encodePng(picture))}`;
  return html`<img src="${source}" width="${picture.width}" height="${picture.height}" alt="${description}">`;
}

/** A bar filled to `part` of `whole`. */
export function bar(part: number, whole: number): Markup {
  const width = part >= whole ? Number(part > 0) * 100 : (100 * part) / whole;
  return html`<span class="bar"><i style="width:${width.toFixed(1)}%"></i></span>`;
}

/** A row of named counts. Those that are null are left out. */
export function figures(counts: Record<string, number | null>): Markup {
  const items = Object.entries(counts).map(
    ([name, count]) => count !== null && html`<div><dt>${name}</dt><dd>${formatCount(count)}</dd></div>`,
  );
  return html`<dl class="figures">${items}</dl>`;
}

export function swatch(colour: string): Markup {
  return html`<i class="swatch" style="background:${colour}"></i>`;
}
