import type { Call } from "../../../../debug/debug-info.js";
import { foldCalls } from "../../../../debug/fold-calls.js";
import { SourceLink } from "./links.js";

/** A call or a cycle of calls that repeats, as in endless recursion, is shown once with a count. */
export function CallStack({ stack }: { stack: Call[] }) {
  const lines = foldCalls(stack).flatMap(({ calls, times }, group) =>
    calls.map(({ function: name, place }, nth) => (
      <li key={`${group} ${nth}`}>
        {times > 1 ? `${name} ×${times}` : name} <SourceLink place={place} />
      </li>
    )),
  );
  return (
    <ol class="stack" aria-label="Call stack">
      {lines}
    </ol>
  );
}
