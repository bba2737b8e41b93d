// Values in the form in which a condition compares them.
import type { DebugTable } from "../table.js";
import { type DataValue, isGroup } from "./values.js";

/** A string is the program's own text. Null is a value that is not known, or not there. */
export type Comparable = bigint | string | null;

/** A record or a container counts as its address, and a null reference as 0. */
export function comparable(value: DataValue | null): Comparable {
  if (!value) return null;
  if (isGroup(value)) return value.location && BigInt(value.location.address);
  if (value.isUnknown) return null;
  const scalar = value.read();
  if (value.isText) return `${scalar}`;
  // This turns the name of an enum's member, an address or a long row of digits back into a number.
  if (typeof scalar === "string") return value.encode?.(scalar) ?? null;
  return BigInt(scalar ?? 0);
}

/** The value of `Mode.PLAY`, or of `PLAY` if that can mean only one number. */
export function enumMember({ types = [] }: DebugTable, name: string): bigint | null {
  const members = types.flatMap((type) =>
    type.kind === "enum"
      ? type.values.filter((member) => [member.name, `${type.name}.${member.name}`].includes(name))
      : [],
  );
  const [value, ...others] = new Set(members.map((member) => member.value));
  return value === undefined || others.length > 0 ? null : BigInt(value);
}
