import { counted, formatCount } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { type Fault, faultHeading } from "../machine/fault.js";
import type { Call, DebugInfo } from "./debug-info.js";
import { type CallGroup, foldCalls } from "./fold-calls.js";
import { formatPlace } from "./place.js";

/** A stack that is longer than these, even when folded, loses its middle. */
const INNERMOST_SHOWN = 10;
const OUTERMOST_SHOWN = 5;

/** The calls that led to a fault, the innermost first, with those that were inlined. The names are printable. */
export function faultCalls(fault: Fault, debug: DebugInfo): Call[] {
  const stack = fault.stack.length > 0 ? fault.stack : [{ function: fault.function, offset: null }];
  return debug.callsOf(stack).map((call) => ({ ...call, function: printable(call.function) }));
}

/** `tick (main.ts:4)`. */
export function describeCall({ function: name, place }: Call): string {
  return place ? `${name} (${formatPlace(place)})` : name;
}

/** A fault in words, then its calls, a line each. */
export function describeFault(fault: Fault, debug: DebugInfo): string {
  // The machine knows only the function that the faulting one was inlined into.
  const { offset = null } =
    fault.stack.find((call) => call.function === fault.function && call.offset !== null) ?? {};
  const name = offset === null ? fault.function : debug.callsAt(offset)[0].function;
  return [
    `${faultHeading({ ...fault, function: printable(name) })}: ${printable(fault.message)}`,
    ...stackLines(faultCalls(fault, debug)),
  ].join("\n");
}

function stackLines(stack: Call[]): string[] {
  const groups = foldCalls(stack);
  const hidden = groups.slice(INNERMOST_SHOWN, -OUTERMOST_SHOWN);
  if (hidden.length < 2) return groups.flatMap(groupLines);
  const count = hidden.reduce((sum, { calls, times }) => sum + calls.length * times, 0);
  return [
    ...groups.slice(0, INNERMOST_SHOWN).flatMap(groupLines),
    `  ... ${formatCount(count)} more calls`,
    ...groups.slice(-OUTERMOST_SHOWN).flatMap(groupLines),
  ];
}

function groupLines({ calls, times }: CallGroup): string[] {
  const lines = calls.map((call) => `  in ${describeCall(call)}`);
  const what = calls.length === 1 ? "that call repeats" : `those ${calls.length} calls repeat`;
  return times === 1 ? lines : [...lines, `  ... ${what} ${counted(times - 1, "more time")}`];
}
