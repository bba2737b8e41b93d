// The things whose writes the debugger can look for, and a stop in words.
import { InputError } from "../../../base/errors.js";
import { LCD_WIDTH } from "../../../base/layout.js";
import { printable, quote } from "../../../base/printable.js";
import { ownCall } from "../../../debug/debug-info.js";
import type { Stop } from "../../../debug/replay/debugger.js";
import { BOOT } from "../../../debug/replay/moment.js";
import type { MachineState } from "../../../debug/variables/reader.js";
import { hex } from "../../../debug/variables/values.js";
import type { Location } from "../../../machine/probes/watch-reader.js";
import type { StopReport } from "../../debug-replies.js";
import type { Target } from "./target.js";

/** A variable, a byte or a pixel. */
export interface Subject {
  name: string;
  locations: Location[];
}

export function pixelSubject(x: number, y: number): Subject {
  return { name: `pixel (${x}, ${y})`, locations: [{ address: 2 * (y * LCD_WIDTH + x), bytes: 2 }] };
}

/** The bytes where it lies in `state`, and any variable that refers to them. */
export function variableSubject({ debug }: Target, name: string, state: MachineState): Subject {
  const variable = debug.variables.resolve(name);
  const location = variable.location(state);
  if (location && "global" in location) return { name, locations: [location] };
  const needed = variable.dependsOn(state);
  const locations = location ? [location, ...needed.filter((each) => "global" in each)] : needed;
  if (locations.length === 0) throw new InputError(`${quote(name)} is a constant, so nothing writes to it`);
  return { name, locations };
}

/** Those of `names` that this build stores. */
export function storedSubjects(target: Target, names: string[], state: MachineState): Subject[] {
  return names.flatMap((name) => {
    try {
      return [variableSubject(target, name, state)];
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

export function byteSubject({ config }: Target, address: number): Subject {
  const name = `byte ${hex(address)}`;
  if (address >= config.rom.memoryBytes) throw new InputError(`The ROM's memory has no ${name}`);
  return { name, locations: [{ address, bytes: 1 }] };
}

export function stopReport(id: number, { moment, cause, calls }: Stop, subjects: Subject[]): StopReport {
  let reason = cause.kind === "step" ? "Before this line" : "At a breakpoint";
  if ("location" in cause) {
    const subject = subjects.find(({ locations }) => locations.includes(cause.location));
    reason = `After a ${cause.kind === "change" ? "change of" : "write to"} ${subject?.name}`;
  }
  // A breakpoint may be on a line of the SDK.
  const shown = "location" in cause ? ownCall(calls) : calls[0];
  return {
    id,
    frame: moment.frame === BOOT ? null : moment.frame,
    cycles: moment.cycles,
    reason: printable(reason),
    calls: calls.map((call) => ({ ...call, function: printable(call.function) })),
    place: shown?.place ?? null,
  };
}
