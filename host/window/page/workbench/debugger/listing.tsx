// The lines of one file, with their breakpoints and their cycles.
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { formatCount, percent } from "../../../../base/numbers.js";
import { ownCall } from "../../../../debug/debug-info.js";
import { type Place, splitLines } from "../../../../debug/place.js";
import type { DebugView, Listing, Margin } from "../../../debug-replies.js";
import { List } from "../../list.js";
import type { StatusProps } from "../../view.js";
import { usePointedValue } from "./pointed-value.js";
import { colouredLines } from "./syntax.js";

function Cycles({ cost, total }: { cost?: Margin["lines"][number]; total: number }) {
  if (!cost) return <span class="cycles" />;
  const { cycles, waits, spills, instructionMisses } = cost;
  const facts = [
    `Its own cycles a frame, ${percent(cycles, total)} of all`,
    waits > 0 && `${percent(waits, cycles)} of them are waits for memory`,
    spills > 0 && `${percent(spills, cycles)} of them are spills`,
    instructionMisses >= 1 && `${formatCount(instructionMisses)} code misses a frame`,
  ];
  return (
    <span
      class="cycles"
      title={facts.filter(Boolean).join("; ")}
      style={{ "--fill": `${100 * Math.sqrt(Math.max(0, cycles) / total)}%` }}
    >
      {cycles < 1 ? "<1" : formatCount(cycles)}
    </span>
  );
}

function codeOf(file: string, text: string) {
  const lines = splitLines(text);
  return colouredLines(file, text).map((contents, index) => (
    <code key="code" style={{ "--indent": lines[index].length - lines[index].trimStart().length }}>
      {contents}
    </code>
  ));
}

interface ListingProps extends StatusProps {
  debug: DebugView;
  listing: Listing & { text: string };
  /** A line to bring into view, or with line 0, a file's top. Each visit is a new object. */
  place: Place | null;
  isWrapped: boolean;
}

export function SourceListing({
  status: { stop, fault },
  debug,
  listing,
  place,
  isWrapped,
  send,
}: ListingProps) {
  const { files, margin, breakpoints } = debug;
  const lineIn = (at?: Place | null): number => (at?.file === listing.name ? at.line : 0);
  const [stopLine, visited] = [lineIn(stop?.place), lineIn(place)];
  const faultLine = fault && fault.stack.length > 0 ? lineIn(ownCall(fault.stack).place) : 0;
  const breaks = breakpoints.lines.map((each) => lineIn(each.place));
  const code = useMemo(() => codeOf(listing.name, listing.text), [listing]);
  const rows = useMemo(() => {
    const file = files.findIndex(({ name }) => name === listing.name);
    const costs = new Map(margin?.file === listing.name ? margin.lines.map((cost) => [cost.line, cost]) : []);
    const withCode = new Set(listing.linesWithCode);
    return code.map((text, index) => {
      const line = index + 1;
      const on = breaks.includes(line);
      const look = `${line === visited ? "visited" : ""} ${line === faultLine ? "faulted" : ""}`;
      return (
        <li key={line} value={line} class={look} aria-current={line === stopLine && "step"}>
          <span class="gutter">
            <Cycles cost={costs.get(line)} total={margin?.total ?? 1} />
            {withCode.has(line) || on ? (
              <button
                type="button"
                class="number"
                aria-label={`Breakpoint at line ${line}`}
                aria-pressed={on}
                tabIndex={-1}
                onClick={() => send({ type: "break-at", file, line, on: !on })}
              >
                {line}
              </button>
            ) : (
              <span class="number">{line}</span>
            )}
          </span>
          {text}
        </li>
      );
    });
  }, [code, margin, stopLine, faultLine, visited, breaks.join()]);

  // The text stands still while a step stays in view.
  const box = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const [view, row] = [box.current, box.current?.children[Math.max(0, visited - 1)]];
    if (!view || !(row instanceof HTMLElement) || place?.file !== listing.name) return;
    const top = row.offsetTop - view.scrollTop;
    if (top < 0.1 * view.clientHeight || top + row.offsetHeight > 0.85 * view.clientHeight)
      view.scrollTo(0, row.offsetTop - view.clientHeight / 3);
  }, [place, listing.name, isWrapped]);

  const { handlers, tip } = usePointedValue(debug.pointed, send);
  return (
    <>
      <List listRef={box} class={isWrapped ? "listing wrapped" : "listing"} aria-label="Lines" {...handlers}>
        {rows}
      </List>
      {tip}
    </>
  );
}
