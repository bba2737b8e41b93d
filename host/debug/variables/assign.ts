// Changes a variable, given a value in the form in which it is read.
import { InputError } from "../../base/errors.js";
import { counted } from "../../base/numbers.js";
import { quote } from "../../base/printable.js";
import { suggestion } from "../../base/suggestion.js";
import { memberName } from "./display.js";
import type { StateReader } from "./reader.js";
import { type DataValue, type Group, isGroup } from "./values.js";

/** A record takes an object with some of its fields, and a container takes a list with all of its items. */
export function assign(name: string, target: DataValue, value: unknown, state: StateReader): void {
  if (isGroup(target)) {
    for (const [index, part] of partsOf(name, target, value))
      assign(memberName(name, target, index), target.member(index), part, state);
    return;
  }
  const { location, type, encode } = target;
  if (!encode) throw new InputError(`${quote(name)} cannot be set; only numbers, booleans and enums can`);
  if (!location) {
    throw new InputError(
      `${quote(name)} is a constant in this ROM. A variable that the firmware never assigns becomes one, unless the project is loaded with { entry }`,
    );
  }
  const bits = encode(value);
  if (bits === null)
    throw new InputError(`${quote(name)} has the type ${type}, and cannot be ${shown(value)}`);
  state.write(location, bits);
}

/** The index of each member that `value` sets, with what it is set to. */
function partsOf(name: string, { fields, count }: Group, value: unknown): [number, unknown][] {
  if (typeof value !== "object" || value === null) {
    throw new InputError(`${quote(name)} needs ${fields ? "an object" : "a list"}, not ${shown(value)}`);
  }
  if (fields) {
    return Object.entries(value).map(([field, part]) => {
      if (fields.includes(field)) return [fields.indexOf(field), part];
      throw new InputError(`${quote(name)} has no field ${quote(field)}${suggestion(field, fields)}`);
    });
  }
  const items = Array.from(value as ArrayLike<unknown>);
  if (items.length === count()) return [...items.entries()];
  throw new InputError(`${quote(name)} has ${counted(count(), "item")}, and was given ${items.length}`);
}

function shown(value: unknown): string {
  if (typeof value === "string") return quote(value);
  return typeof value === "object" && value !== null ? "an object" : String(value);
}
