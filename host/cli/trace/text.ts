// A trace for a terminal: a line for each record.
import { printable } from "../../base/printable.js";
import { OPTIMISED_OUT } from "../../debug/variables/display.js";
import { type Change, UNKNOWN, type Values, type Visit } from "./records.js";

/** A value or a list of differences is cut off here; --json has them whole. */
const LONGEST_VALUE = 200;
const MOST_DIFFERENCES = 4;

export function recordText(record: Change | Visit): string {
  const when = record.frame === null ? ("call" in record ? "call" : "boot") : `frame ${record.frame}`;
  const source = record.source ?? "";
  if ("values" in record) {
    const [own, ...callers] = record.calls ?? [];
    const lines = [
      `${when}  ${source}  ${valuesText(own?.locals ?? record.values)}`,
      ...callers.map(
        (call) =>
          `  under ${call.function}${call.source ? ` (${call.source})` : ""}  ${valuesText(call.locals)}`,
      ),
    ];
    return lines.map((line) => printable(line.trimEnd())).join("\n");
  }
  const all = differences(record.name, record.before, record.after);
  const shown = all.slice(0, MOST_DIFFERENCES);
  if (all.length > shown.length) shown.push(`and ${all.length - shown.length} more`);
  return printable(`${when}  ${shown.join(", ")}  in ${record.function}${source && ` (${source})`}`);
}

function valuesText(values: Values): string {
  return Object.entries(values)
    .map(([name, value]) => `${name} = ${value === UNKNOWN ? OPTIMISED_OUT : valueText(value)}`)
    .join(", ");
}

/** Names only the fields and items that differ, since a write changes little of a large value. */
function differences(name: string, before: unknown, after: unknown): string[] {
  if (before === after) return [];
  if (!isComposite(before) || !isComposite(after))
    return [`${name}: ${valueText(before)} -> ${valueText(after)}`];
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    differences(Array.isArray(after) ? `${name}[${key}]` : `${name}.${key}`, before[key], after[key]),
  );
}

function isComposite(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Undefined is an item that a container did not have. */
function valueText(value: unknown): string {
  const text = value === undefined ? "(none)" : JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}...` : text;
}
