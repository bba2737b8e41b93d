import { readBundle } from "../files/bundles.js";
import { html, Markup } from "./markup.js";

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/** One of the package's scripts or style sheets. */
export function bundled(name: string): Markup {
  return new Markup(readBundle(name));
}

/** An HTML file that needs nothing else. `styles` are the names of bundles. */
export function reportDocument(title: string, styles: string[], body: Markup): string {
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title}</title><link rel="icon" href="data:,">
<style>${styles.map(bundled)}</style></head>
<body>${body}</body></html>
`.source;
}
