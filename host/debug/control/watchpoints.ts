// The things whose writes the debugger can look for.
import { InputError } from "../../base/errors.js";
import { LCD_WIDTH } from "../../base/layout.js";
import { quote } from "../../base/printable.js";
import type { DebugInfo } from "../debug-info.js";
import type { Watchpoint } from "../replay/stop-finder.js";
import type { MachineState } from "../variables/reader.js";
import { hex } from "../variables/values.js";

export function onPixel(x: number, y: number): Watchpoint {
  return { name: `pixel (${x}, ${y})`, locations: [{ address: 2 * (y * LCD_WIDTH + x), bytes: 2 }] };
}

export function onByte({ rom }: DebugInfo, address: number): Watchpoint {
  const name = `byte ${hex(address)}`;
  if (address >= rom.memoryBytes) throw new InputError(`The ROM's memory has no ${name}`);
  return { name, locations: [{ address, bytes: 1 }] };
}

/** Watches the bytes where the variable lies in `state`, and any variable that refers to them. */
export function onVariable({ variables }: DebugInfo, name: string, state: MachineState): Watchpoint {
  const variable = variables.resolve(name);
  const location = variable.location(state);
  if (location && "global" in location) return { name, locations: [location] };
  const needed = variable.dependsOn(state);
  const locations = location ? [location, ...needed.filter((each) => "global" in each)] : needed;
  if (locations.length === 0) throw new InputError(`${quote(name)} is a constant, so nothing writes to it`);
  return { name, locations };
}
