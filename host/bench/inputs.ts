// What a run was given. Two runs can be compared only if these agree.
import { createHash } from "node:crypto";
import * as v from "valibot";
import { type ExportCall, formatCall } from "../machine/call.js";
import type { MachineOptions } from "../machine/options.js";
import { formatScript, type Script, unpackEvent } from "../machine/script.js";

const DIGEST_DIGITS = 16;

/** All that a run needs besides its ROM. */
export interface RunSetup {
  options: Partial<MachineOptions>;
  script: Script;
  frames: number;
  /** The call is made after the frames. */
  call: ExportCall | null;
}

/** The limits on memory, stack and time are left out: they can stop a run, but change none of its counts. */
export const RunInputs = v.object({
  /** Digests, or null where there are no key events or no bytes. */
  keys: v.nullable(v.string()),
  card: v.nullable(v.string()),
  store: v.nullable(v.string()),
  seed: v.number(),
  /** In MHz. */
  clock: v.number(),
  /** The call as text, such as `add(1, 2)`. */
  call: v.nullable(v.string()),
});

export type RunInputs = v.InferOutput<typeof RunInputs>;

export function inputsOf(
  { script, frames, call }: RunSetup,
  { card, store, seed, clock }: MachineOptions,
): RunInputs {
  // The events, not the script's text, so that comments and spelling make no difference.
  const events = script.events.filter((event) => unpackEvent(event).frame < frames);
  return {
    keys: digest(formatScript({ events, length: 0 })),
    card: digest(card),
    store: digest(store),
    seed,
    clock,
    call: call && formatCall(call),
  };
}

/** A CRC would not do: it is the same for all data that ends with its own CRC, as saved records may. */
function digest(data: string | Uint8Array): string | null {
  return data.length === 0 ? null : createHash("sha256").update(data).digest("hex").slice(0, DIGEST_DIGITS);
}
