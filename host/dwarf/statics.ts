// The variables that lie at fixed addresses, and how much of memory each takes.
import { TAG, WORD_BYTES } from "./codes.js";
import type { Entry, Unit } from "./entries.js";
import { decodeExpression, type Step } from "./expression.js";
import { UnusableDwarf } from "./sections.js";

export interface StaticVariable {
  entry: Entry;
  steps: Step[];
  /** The optimiser may split a variable, or shrink it to one byte. One that it or the linker has dropped has no parts. */
  parts: { address: number; bytes: number }[];
}

/** These only name or qualify another type. */
export const ALIASES = [TAG.typedef, TAG.const, TAG.volatile, TAG.restrict, TAG.atomic];
export const POINTERS = [TAG.pointer, TAG.reference, TAG.rvalueReference];
export const DEEPEST_TYPE = 100;

/** Finds those that are declared outside functions, and those within them that have an address. */
export function staticVariables(units: Unit[], memoryBytes: number): StaticVariable[] {
  const found: StaticVariable[] = [];
  const visit = (entry: Entry, inFunction: boolean): void => {
    for (const child of entry.children) visit(child, inFunction || entry.tag === TAG.function);
    if (entry.tag !== TAG.variable || entry.ownValue("declaration")) return;
    const location = entry.ownValue("location")?.raw;
    const steps = location instanceof Uint8Array ? decodeExpression(location, entry.unit) : [];
    const parts = partsOf(steps, entry).filter(
      ({ address, bytes }) => address > 0 && address + bytes <= memoryBytes,
    );
    if (!inFunction || parts.length > 0) found.push({ entry, steps, parts });
  };
  for (const { root } of units) visit(root, false);
  return found;
}

function partsOf(steps: Step[], variable: Entry): StaticVariable["parts"] {
  return steps.flatMap((step, at) => {
    if (step.op !== "address") return [];
    const next = steps[at + 1];
    if (!next) return { address: step.address, bytes: sizeOf(variable.reference("type")) };
    return next.op === "piece" || next.op === "read" ? { address: step.address, bytes: next.bytes } : [];
  });
}

/** The size is in bytes, and is 0 for a type that is only declared. */
export function sizeOf(type: Entry | undefined, depth = 0): number {
  if (!type) return 0;
  if (depth > DEEPEST_TYPE) throw new UnusableDwarf("it has a type that contains itself");
  if (POINTERS.includes(type.tag)) return WORD_BYTES;
  const stated = type.number("byteSize");
  if (stated !== undefined) return Math.max(0, stated);
  if (!ALIASES.includes(type.tag) && type.tag !== TAG.array && type.tag !== TAG.enumeration) return 0;
  return lengthsOf(type).reduce((bytes, length) => bytes * length, sizeOf(type.reference("type"), depth + 1));
}

/** An array's length in each dimension, the outermost first. One that is not known before run time is 0. */
export function lengthsOf(array: Entry): number[] {
  return array
    .childrenWith(TAG.subrange)
    .map((range) => Math.max(0, range.number("count") ?? (range.number("upperBound") ?? -1) + 1));
}
