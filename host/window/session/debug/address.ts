// Reads what is typed into the RAM viewer's field.
import { InputError, unlessRefused } from "../../../base/errors.js";
import { quote } from "../../../base/printable.js";
import type { Scope } from "../../../debug/variables/scope.js";

/** Text such as `face` is a variable if there is one of that name, and otherwise an address in hex. */
export function addressOf(text: string, scope: Scope, memoryBytes: number): number {
  const digits = /^(?:0x)?([\da-f]+)$/i.exec(text)?.[1];
  const variable = /^\d/.test(text) ? null : unlessRefused(() => scope.row(text));
  if (variable) {
    const { location } = variable;
    if (!location || "global" in location) throw new InputError(`${quote(text)} does not lie in RAM`);
    return location.address;
  }
  if (!digits) throw new InputError(`${quote(text)} is neither a variable nor an address in hex`);
  const address = Number.parseInt(digits, 16);
  if (address < memoryBytes) return address;
  throw new InputError(
    `${quote(text)} is past the end of memory, ${(memoryBytes - 1).toString(16).toUpperCase()}`,
  );
}
