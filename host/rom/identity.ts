// The optional `handset` section, in which a ROM says what it is.
import { InputError } from "../base/errors.js";
import { KIB } from "../base/numbers.js";
import { ABI } from "./layout.js";

export interface Identity {
  /** Names the ROM's store. Any text: it is not safe as a file name. */
  id: string | null;
  title: string | null;
  costModel: string | null;
  ramReserved: number | null;
}

const MAX_SECTION_BYTES = 64 * KIB;
const LONGEST_TEXT = 200;

export function readIdentity(section: Uint8Array | undefined): Identity {
  const fields = section ? parseObject(section) : {};
  const abi = count(fields, "abi") ?? ABI;
  if (abi > ABI) {
    throw new InputError(
      `the ROM needs interface version (abi) ${abi}, and this is ${ABI}; update handset-sim`,
    );
  }
  return {
    id: text(fields, "id"),
    title: text(fields, "title"),
    costModel: text(fields, "costModel"),
    ramReserved: count(fields, "ramReserved"),
  };
}

function parseObject(section: Uint8Array): Record<string, unknown> {
  if (section.length > MAX_SECTION_BYTES) throw problem("is larger than 64 KiB");
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(section));
  } catch {
    throw problem("is not JSON");
  }
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw problem("is not a JSON object");
  return value as Record<string, unknown>;
}

function text(fields: Record<string, unknown>, name: string): string | null {
  const value = fields[name] ?? "";
  if (typeof value === "string" && value.length <= LONGEST_TEXT) return value || null;
  throw problem(`needs "${name}" to be text of at most ${LONGEST_TEXT} characters`);
}

function count(fields: Record<string, unknown>, name: string): number | null {
  const value = fields[name] ?? null;
  if (value === null || (typeof value === "number" && Number.isSafeInteger(value) && value >= 0))
    return value;
  throw problem(`needs "${name}" to be a whole number`);
}

function problem(what: string): InputError {
  return new InputError(`the ROM's "handset" section ${what}`);
}
