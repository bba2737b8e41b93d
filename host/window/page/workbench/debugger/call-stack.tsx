import type { Call } from "../../../../debug/debug-info.js";
import { formatPlace } from "../../../../debug/place.js";
import { SourceLink } from "./links.js";

/** A call that repeats, as in endless recursion, is shown once with a count. */
export function CallStack({ stack }: { stack: Call[] }) {
  const runs: (Call & { count: number })[] = [];
  for (const call of stack) {
    const last = runs.at(-1);
    if (last?.function === call.function && formatPlace(last.place) === formatPlace(call.place)) last.count++;
    else runs.push({ ...call, count: 1 });
  }
  const lines = runs.map(({ function: name, place, count }, nth) => {
    // Only the innermost calls are known, so a run that reaches the end of the list may go on.
    const times = count > 1 ? ` ×${count}${nth === runs.length - 1 ? " or more" : ""}` : "";
    return (
      <li key={nth}>
        {name + times} <SourceLink place={place} />
      </li>
    );
  });
  return (
    <ol class="stack" aria-label="Call stack">
      {lines}
    </ol>
  );
}
