import { escapeHtml } from "../base/html.js";

const ICON =
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'><rect x='3' width='10' height='16' rx='3' fill='#35609f'/>" +
  "<path d='M5 2h6v7H5z' fill='#ffc25c'/><path d='M5 11.5h6M5 13.5h6' stroke='#fff' stroke-dasharray='1.5 .75'/></svg>";

/** The document around the page, served or exported. The page's script builds all that is seen. */
export function pageHtml(title: string, head: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
${head}
</head>
<body>
<noscript>The handset needs JavaScript.</noscript>
${body}
</body>
</html>
`;
}
