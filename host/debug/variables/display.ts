// A value as JSON, and as a row of a tree.

import { formatAddress } from "../../base/numbers.js";
import { printable } from "../../base/printable.js";
import type { Location } from "../../machine/probes/watch-reader.js";
import { type DataValue, type Group, isGroup, type Scalar } from "./values.js";

export type Json = Scalar | Json[] | { [field: string]: Json };

export interface VariableRow {
  /** The whole name, which `resolve` and `children` take: `hero.shots[2]`. */
  name: string;
  type: string;
  /** On one line, and printable. */
  text: string;
  location: Location | null;
  childCount: number;
}

export const OPTIMISED_OUT = "optimised out";
const DEEPEST = 32;
const MEMBERS_PREVIEWED = 6;
const LONGEST_TEXT = 200;

/** A record that was met before, as in a ring, is given by its address. So is the rest of a very long chain. */
export function toJson(value: DataValue, met = new Set<string>(), depth = 0): Json {
  if (!isGroup(value)) return value.read();
  const { fields, location, type } = value;
  const key = location ? `${type} at ${formatAddress(location.address)}` : type;
  if ((fields && location && met.has(key)) || depth > DEEPEST) return `(${key})`;
  met.add(key);
  const members = Array.from({ length: value.count() }, (_, index) =>
    toJson(value.member(index), met, depth + 1),
  );
  return fields ? Object.fromEntries(fields.map((field, index) => [field, members[index]])) : members;
}

export function memberName(name: string, { fields }: Pick<Group, "fields">, index: number): string {
  return fields ? `${name}.${fields[index]}` : `${name}[${index}]`;
}

export function toRow(name: string, value: DataValue): VariableRow {
  const { type, location } = value;
  const text = isGroup(value) ? preview(value) : brief(value);
  return { name, type, text: printable(text), location, childCount: asGroup(value)?.count() ?? 0 };
}

/** In a tree, a pointer has one member, which is what it points to. */
export function asGroup(value: DataValue): Pick<Group, "fields" | "count" | "member"> | null {
  if (isGroup(value)) return value;
  return value.target && value.read() !== null
    ? { fields: null, count: () => 1, member: value.target }
    : null;
}

function preview(group: Group): string {
  const { fields } = group;
  const count = group.count();
  const shown = Array.from({ length: Math.min(count, MEMBERS_PREVIEWED) }, (_, index) =>
    fields ? `${fields[index]}: ${brief(group.member(index))}` : brief(group.member(index)),
  );
  if (count > shown.length) shown.push("...");
  if (fields) return `{ ${shown.join(", ")} }`;
  return `(${count}${group.capacity ? ` of ${group.capacity()}` : ""}) [${shown.join(", ")}]`;
}

function brief(value: DataValue): string {
  if (isGroup(value)) return value.fields ? "{...}" : "[...]";
  if (value.isUnknown) return OPTIMISED_OUT;
  const text = `${value.read()}`;
  if (!value.isText) return text;
  return JSON.stringify(text.slice(0, LONGEST_TEXT)) + (text.length > LONGEST_TEXT ? "..." : "");
}
