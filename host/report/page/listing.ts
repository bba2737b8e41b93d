import { formatCount, percent } from "../../base/numbers.js";
import { printable } from "../../base/printable.js";
import type { Listing, SourceFile } from "../charts.js";

let files: SourceFile[] | undefined;

/** Asks the listing of the profile that holds `from` to show a line, given as `FILE_INDEX:LINE`. */
export function showLine(from: Element, link: string): Element | null {
  const listing = from.closest(".profile")?.querySelector(".listing") ?? null;
  listing?.dispatchEvent(new CustomEvent("showline", { detail: link }));
  return listing;
}

/** One source file at a time, with cycles in its margin. It opens on the hottest line. */
export function drawListing(target: HTMLElement, listing: Listing): void {
  files ??= JSON.parse(document.querySelector("#sources script")?.textContent ?? "[]") as SourceFile[];
  const sources = files;
  const cyclesByFile = new Map<number, number>();
  for (const [file, , cycles] of listing.lines)
    cyclesByFile.set(file, (cyclesByFile.get(file) ?? 0) + cycles);
  const chooser = element("select");
  chooser.ariaLabel = "Source file";
  for (const [file, cycles] of [...cyclesByFile].sort((a, b) => b[1] - a[1])) {
    const share = `${percent(cycles, listing.total)} of the ${listing.scope}`;
    chooser.add(new Option(`${sources[file].path} · ${share}`, String(file)));
  }
  const view = element("div", "scroll");
  view.tabIndex = 0;
  target.append(chooser, view);

  const show = (link: string): void => {
    const [file, line] = link.split(":").map(Number);
    chooser.value = String(file);
    view.replaceChildren(...fileView(sources[file], file, listing));
    const row = view.querySelector<HTMLElement>(`tr[data-number="${line}"]`);
    row?.setAttribute("aria-current", "true");
    view.scrollTop = (row?.offsetTop ?? 0) - view.clientHeight / 2;
    for (const button of target.parentElement?.querySelectorAll("button") ?? []) {
      button.setAttribute("aria-current", String(button.dataset.line === link));
    }
  };
  const showHottest = (): void => {
    const [file, line] = listing.lines.find(([file]) => String(file) === chooser.value) ?? [];
    show(`${file}:${line}`);
  };
  chooser.addEventListener("change", showHottest);
  target.addEventListener("showline", (event) => show((event as CustomEvent<string>).detail));
  show(listing.lines[0].slice(0, 2).join(":"));
}

/** Where the text cannot be shown, the lines that ran are still listed by number. */
function fileView(
  source: SourceFile,
  index: number,
  { lines, total, scope, causes }: Listing,
): HTMLElement[] {
  const counts = new Map(lines.filter(([file]) => file === index).map((line) => [line[1], line]));
  const texts = "text" in source ? source.text.trimEnd().split(/\r?\n/) : [];
  const isTooShort = [...counts.keys()].some((line) => line > texts.length);
  const problem = "problem" in source ? source.problem : isTooShort && "is not the one that was compiled";
  const numbers = problem ? [...counts.keys()].sort((a, b) => a - b) : texts.map((_, nth) => nth + 1);

  const table = element("table");
  const headings = ["Cycles", `Of the ${scope}`, ...causes];
  table
    .createTHead()
    .insertRow()
    .append(
      ...headings.map((text) => element("th", "number", text)),
      element("th", "number line-number", "Line"),
      element("th"),
    );
  const body = table.createTBody();
  for (const number of numbers) {
    const [, , cycles = 0, ...cells] = counts.get(number) ?? [];
    const row = body.appendChild(element("tr"));
    row.dataset.number = String(number);
    // The square root keeps a tenth of the hottest line's cycles visible.
    row.style.setProperty("--heat", Math.sqrt(Math.max(cycles, 0) / lines[0][2]).toFixed(3));
    row.append(
      element("td", "number heat", cycles ? formatCount(cycles) : ""),
      element("td", "number hint", cycles ? percent(cycles, total) : ""),
      ...causes.map((_, nth) => element("td", "number hint", cells[nth])),
      element("td", "number hint line-number", String(number)),
      element("td", "text", problem ? "" : printable(texts[number - 1])),
    );
  }
  return problem ? [element("p", "warn", `This file ${problem}, so its text is not shown.`), table] : [table];
}

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className = "", textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}
