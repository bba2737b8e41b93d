/** HTML that is ready for the page. Anything else put into an `html` template is shown as text. */
export class Markup {
  constructor(readonly source: string) {}
}

/** `null` and `false` add nothing, so that `cond && html\`...\`` reads naturally. */
export type Content = Markup | string | number | null | false | Content[];

export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((source, part, i) => source + sourceOf(values[i - 1]) + part));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  if (content === null || content === false) return "";
  return String(content).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** Data for the page's script. With no `<` in it, no text can end the element. */
export function jsonScript(data: unknown): Markup {
  return html`<script type="application/json">${new Markup(JSON.stringify(data).replaceAll("<", "\\u003c"))}</script>`;
}
