import { printable } from "../base/printable.js";
import { type Fault, faultHeading } from "../machine/fault.js";
import type { Call, DebugInfo } from "./debug-info.js";
import { formatPlace } from "./place.js";

const CALLS_SHOWN = 12;

/** The calls that led to a fault, the innermost first, with those that were inlined. The names are printable. */
export function faultCalls(fault: Fault, debug: DebugInfo): Call[] {
  const stack = fault.stack.length > 0 ? fault.stack : [{ function: fault.function, offset: null }];
  return debug.callsOf(stack).map((call) => ({ ...call, function: printable(call.function) }));
}

/** A fault in words, then its innermost calls, a line each. */
export function describeFault(fault: Fault, debug: DebugInfo): string {
  const calls = faultCalls(fault, debug);
  const lines = calls
    .slice(0, CALLS_SHOWN)
    .map(({ function: name, place }) => `  in ${name}${place ? ` (${formatPlace(place)})` : ""}`);
  if (calls.length > CALLS_SHOWN) lines.push("  ...");
  // The machine knows only the function that the faulting one was inlined into.
  const { offset = null } =
    fault.stack.find((call) => call.function === fault.function && call.offset !== null) ?? {};
  const name = offset === null ? fault.function : debug.callsAt(offset)[0].function;
  return [
    `${faultHeading({ ...fault, function: printable(name) })}: ${printable(fault.message)}`,
    ...lines,
  ].join("\n");
}
