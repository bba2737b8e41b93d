import type { Call } from "../../../../debug/debug-info.js";
import { foldCalls } from "../../../../debug/fold-calls.js";
import { List } from "../../list.js";
import { SourceLink } from "./links.js";

interface CallStackProps {
  stack: Call[];
  /** An index into `stack`. */
  selected?: number | null;
  select?(index: number): void;
}

/** A call or a cycle of calls that repeats, as in endless recursion, is shown once with a count. */
export function CallStack({ stack, selected, select }: CallStackProps) {
  let next = 0;
  const rows = foldCalls(stack).flatMap(({ calls, times }) => {
    const first = next;
    next += calls.length * times;
    return calls.map(({ function: name, place }, nth) => (
      <li key={first + nth} aria-current={first + nth === selected}>
        {times > 1 ? `${name} ×${times}` : name}{" "}
        <SourceLink place={place} onFollow={() => select?.(first + nth)} />
      </li>
    ));
  });
  return (
    <List class="stack" aria-label="Call stack">
      {rows}
    </List>
  );
}
