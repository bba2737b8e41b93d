// A recording is a key script whose first comments, `//! name value`, hold all else that its run depended on.
import { fromBase64, toBase64 } from "../base/bytes.js";
import { InputError, withErrorPrefix } from "../base/errors.js";
import { parseInteger } from "../base/numbers.js";
import { quote } from "../base/printable.js";
import { completeOptions, type MachineOptions, NUMERIC_OPTIONS } from "./options.js";
import { formatScript, MAX_FRAMES, parseScript, type Script } from "./script.js";

const TITLE = "handset-recording";
const VERSION = 1;
const BASE64_A_LINE = 96;

export interface Recording {
  /** The CRC-32 of the ROM file that was running. */
  romCrc: number;
  /** The options are those of power-on. */
  options: MachineOptions;
  /** How many frames ran, one that faulted included. */
  frames: number;
  script: Script;
}

export function formatRecording({ romCrc, options, frames, script }: Recording): string {
  const wrapped = (name: "card" | "store"): string[] =>
    (toBase64(options[name]).match(new RegExp(`.{1,${BASE64_A_LINE}}`, "g")) ?? []).map(
      (part) => `${name} ${part}`,
    );
  const header = [
    `${TITLE} ${VERSION}`,
    `rom ${romCrc.toString(16).padStart(8, "0")}`,
    `frames ${frames}`,
    ...NUMERIC_OPTIONS.map((name) => `${name} ${options[name]}`),
    ...(options.costModel ? [`cost-model ${options.costModel}`] : []),
    ...wrapped("store"),
    ...wrapped("card"),
  ];
  return header.map((line) => `//! ${line}\n`).join("") + formatScript(script);
}

/** Null if the text is a plain key script. */
export function parseRecording(text: string): Recording | null {
  const fields = new Map<string, string>();
  for (const [, name, value] of text.matchAll(/^[^\S\r\n]*\/\/![ \t]*(\S+)[ \t]+(\S+)/gm)) {
    fields.set(name, name === "card" || name === "store" ? (fields.get(name) ?? "") + value : value);
  }
  if (!fields.has(TITLE)) return null;
  const field = <T>(name: string, read: (value: string) => T): T =>
    withErrorPrefix(`the recording's ${name}`, () => {
      const value = fields.get(name);
      if (value === undefined) throw new InputError("this line is missing");
      return read(value);
    });
  if (field(TITLE, (value) => parseInteger(value, 1)) > VERSION) {
    throw new InputError("this recording comes from a newer handset-sim; update to play it");
  }
  const given: Partial<MachineOptions> = { costModel: fields.get("cost-model") };
  // A recording that is older than an option gets its default.
  for (const name of NUMERIC_OPTIONS) if (fields.has(name)) given[name] = field(name, Number);
  for (const name of ["card", "store"] as const) if (fields.has(name)) given[name] = field(name, readBase64);
  return {
    romCrc: field("rom", readCrc),
    options: withErrorPrefix("the recording", () => completeOptions(given)),
    frames: field("frames", (value) => parseInteger(value, 0, MAX_FRAMES)),
    script: parseScript(text),
  };
}

function readBase64(text: string): Uint8Array {
  const bytes = fromBase64(text);
  if (!bytes) throw new InputError("it is damaged (not base64)");
  return bytes;
}

function readCrc(text: string): number {
  if (!/^[\da-f]{8}$/i.test(text)) throw new InputError(`${quote(text)} is not eight hexadecimal digits`);
  return Number.parseInt(text, 16);
}
