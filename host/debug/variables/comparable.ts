// Values in the form in which a condition compares them.
import { memoize } from "../../base/memoize.js";
import type { DebugTable } from "../table.js";
import { type DataValue, isGroup } from "./values.js";

/** A string is the program's own text. Null is a value that is not known, or not there. */
export type Comparable = bigint | string | null;

/** A record or a container counts as its address, and a null reference as 0. */
export function comparable(value: DataValue | null, table: DebugTable): Comparable {
  if (!value) return null;
  if (isGroup(value)) return value.location && BigInt(value.location.address);
  if (value.isUnknown) return null;
  const scalar = value.read();
  if (value.isText) return `${scalar}`;
  if (typeof scalar === "number") return Number.isInteger(scalar) ? BigInt(scalar) : null;
  if (typeof scalar !== "string") return BigInt(scalar ?? 0);
  // An address, a number past 2^53 and a member of an enum are all read as strings.
  return /^(-?\d+|0x[\da-f]+)$/i.test(scalar) ? BigInt(scalar) : enumMember(table, `${value.type}.${scalar}`);
}

/** The value of `Mode.PLAY`, or of `PLAY` if that can mean only one number. */
export function enumMember(table: DebugTable, name: string): bigint | null {
  const members = enumMembers(table).filter((member) =>
    [member.name, `${member.type}.${member.name}`].includes(name),
  );
  const [value, ...others] = new Set(members.map((member) => member.value));
  return value === undefined || others.length > 0 ? null : value;
}

const enumMembers = memoize(({ types = [], nativeTypes = [] }: DebugTable) =>
  [...types, ...nativeTypes].flatMap((type) => {
    if (type.kind === "enum")
      return type.values.map(({ name, value }) => ({ type: type.name, name, value: BigInt(value) }));
    if (type.kind !== "number") return [];
    const fit = type.encoding === "signed" ? BigInt.asIntN : BigInt.asUintN;
    return type.names.map(({ name, bits }) => ({
      type: type.name,
      name,
      value: fit(8 * type.bytes, BigInt(bits)),
    }));
  }),
);
