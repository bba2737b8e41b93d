// The things whose writes the debugger can look for.
import { InputError, unlessRefused } from "../../base/errors.js";
import { LCD_WIDTH } from "../../base/layout.js";
import { formatAddress } from "../../base/numbers.js";
import { quote } from "../../base/printable.js";
import type { DebugInfo } from "../debug-info.js";
import type { Watchpoint } from "../replay/stop-finder.js";
import { isLocal, type Scope } from "../variables/scope.js";

export function onPixel(x: number, y: number): Watchpoint {
  return { name: `pixel (${x}, ${y})`, locations: [{ address: 2 * (y * LCD_WIDTH + x), bytes: 2 }] };
}

export function onByte({ rom }: DebugInfo, address: number): Watchpoint {
  const name = `byte ${formatAddress(address)}`;
  if (address >= rom.memoryBytes) throw new InputError(`The ROM's memory has no ${name}`);
  return { name, locations: [{ address, bytes: 1 }] };
}

/** Watches the bytes where the variable lies now, and any variable that refers to them. */
export function onVariable(name: string, scope: Scope): Watchpoint {
  const [variable, state] = [scope.variables.resolve(name), scope.stateOf(name)];
  const location = variable.location(state);
  if (location && "global" in location) return { name, locations: [location] };
  const needed = variable.dependsOn(state);
  const locations = location ? [location, ...needed.filter((each) => "global" in each)] : needed;
  if (locations.length > 0) return { name, locations };
  const why = isLocal(name, scope.variables)
    ? "is a local, so it has no place in memory to watch"
    : "is a constant, so nothing writes to it";
  throw new InputError(`${quote(name)} ${why}`);
}

/** A local's name means nothing once its call is over, so a field that is reached through one goes by its block's. */
export function lastingName(name: string, scope: Scope): string {
  if (!isLocal(name, scope.variables)) return name;
  const [location] = onVariable(name, scope).locations;
  const field = "address" in location ? scope.variables.nameAt(location.address, scope.state) : null;
  // The first byte of a record or a container is also that of a member, so the name may lead too far in.
  const starts = [...(field ?? "").matchAll(/[.[]|$/g)].map(({ index }) => field?.slice(0, index) ?? "");
  const isSame = (outer: string): boolean =>
    JSON.stringify(unlessRefused(() => scope.variables.seenFrom([]).row(outer, scope.state).location)) ===
    JSON.stringify(location);
  const lasting = starts.find(isSame);
  if (lasting) return lasting;
  throw new InputError(`${quote(name)} is reached only through a local; put a condition on a line instead`);
}
