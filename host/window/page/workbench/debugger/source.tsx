import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { formatCount, percent } from "../../../../base/numbers.js";
import { type Place, splitLines } from "../../../../debug/place.js";
import { type DebugView, MARGIN_FRAMES, type Margin } from "../../../debug-replies.js";
import { Section } from "../../controls.js";
import type { StatusProps } from "../../view.js";

interface SourceProps extends StatusProps {
  debug: DebugView;
  /** A line to bring into view, or with line 0, a file's top. Each visit is a new object. */
  place: Place | null;
  goTo(place: Place): void;
}

function Cycles({ cost, total }: { cost?: Margin["lines"][number]; total: number }) {
  if (!cost) return <span class="cycles" />;
  const { cycles, waits, spills, instructionMisses } = cost;
  const facts = [
    `${percent(cycles, total)} of all cycles`,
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

/** One file, with its breakpoints and each line's cycles. */
export function SourcePanel({ status: { stop }, debug, place, goTo, send }: SourceProps) {
  const { files, listing, margin, breakpoints } = debug;
  const wanted = files.findIndex(({ name }) => name === place?.file);
  useLayoutEffect(() => {
    send({ type: "show-source", file: wanted < 0 ? null : wanted });
    return () => send({ type: "show-source", file: null });
  }, [wanted]);

  const lineIn = (at?: Place | null): number => (at && at.file === listing?.name ? at.line : 0);
  const stopLine = lineIn(stop?.place);
  const visited = lineIn(place);
  const breaks = breakpoints.lines.map((each) => lineIn(each.place));
  const rows = useMemo(() => {
    if (!listing || !("text" in listing)) return null;
    const file = files.findIndex(({ name }) => name === listing.name);
    const costs = new Map(margin?.file === listing.name ? margin.lines.map((cost) => [cost.line, cost]) : []);
    const withCode = new Set(listing.linesWithCode);
    return splitLines(listing.text).map((text, index) => {
      const line = index + 1;
      const on = breaks.includes(line);
      return (
        <div key={line} class={line === visited ? "visited" : ""} aria-current={line === stopLine && "step"}>
          <Cycles cost={costs.get(line)} total={margin?.total ?? 1} />
          {withCode.has(line) || on ? (
            <button
              type="button"
              class="number"
              aria-label={`Breakpoint at line ${line}`}
              aria-pressed={on}
              onClick={() => send({ type: "break-at", file, line, on: !on })}
            >
              {line}
            </button>
          ) : (
            <span class="number">{line}</span>
          )}
          <code class={/^\s*(\/\/|\/\*|\* |\*\/)/.test(text) ? "comment" : ""}>{text}</code>
        </div>
      );
    });
  }, [listing, margin, stopLine, visited, breaks.join()]);

  // The text stands still while a step stays in view.
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [view, row] = [box.current, box.current?.children[Math.max(0, visited - 1)]];
    if (!view || !(row instanceof HTMLElement) || place?.file !== listing?.name) return;
    const top = row.offsetTop - view.scrollTop;
    if (top < row.offsetHeight || top > view.clientHeight - 3 * row.offsetHeight)
      view.scrollTo(0, row.offsetTop - view.clientHeight / 3);
  }, [place, listing?.name]);

  const chooser = useMemo(
    () =>
      files.length > 0 && (
        <select
          aria-label="Source file"
          value={place?.file}
          onInput={(event) => goTo({ file: event.currentTarget.value, line: 0 })}
        >
          {files
            .toSorted((a, b) => Number(a.isLibrary) - Number(b.isLibrary) || a.name.localeCompare(b.name))
            .map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
        </select>
      ),
    [files, place?.file],
  );
  return (
    <Section title="Source" aside={chooser}>
      <div ref={box} class="listing">
        {rows}
        {files.length === 0 && (
          <p class="hint">
            This ROM has no source here. Run its project's folder, or export it with <code>--source</code>.
          </p>
        )}
        {listing && "problem" in listing && <p class="hint">{`${listing.name} ${listing.problem}.`}</p>}
      </div>
      {rows && (
        <p class="hint">{`The margin has each line's own cycles a frame, over ${MARGIN_FRAMES} frames.`}</p>
      )}
    </Section>
  );
}
