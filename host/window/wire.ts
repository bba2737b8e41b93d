// A message on the socket: JSON text, or if it carries bytes, the JSON's length (32 bits, little-endian),
// the JSON, and the bytes.

import { concatBytes } from "../base/bytes.js";
import { InputError } from "../base/errors.js";

export type Wire = string | Uint8Array<ArrayBuffer>;

export const SOCKET_PATH = "/socket";
const LENGTH_BYTES = 4;

export function pack({ bytes, ...fields }: { type: string; bytes?: Uint8Array }): Wire {
  const json = JSON.stringify(fields);
  if (!bytes) return json;
  const head = new TextEncoder().encode(json);
  const wire = concatBytes([new Uint8Array(LENGTH_BYTES), head, bytes]);
  new DataView(wire.buffer).setUint32(0, head.length, true);
  return wire;
}

export function unpack(wire: Wire, maxJsonLength = Number.POSITIVE_INFINITY): object {
  const text = typeof wire === "string";
  if (!text && wire.length < LENGTH_BYTES) throw new InputError("the message is cut short");
  const length = text ? wire.length : new DataView(wire.buffer, wire.byteOffset).getUint32(0, true);
  if (length > maxJsonLength) throw new InputError("the message is too long");
  if (text) return parseObject(wire);
  const end = LENGTH_BYTES + length;
  if (end > wire.length) throw new InputError("the message is cut short");
  const fields = parseObject(new TextDecoder().decode(wire.subarray(LENGTH_BYTES, end)));
  return { ...fields, bytes: wire.subarray(end) };
}

function parseObject(json: string): object {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw new InputError("the message is not JSON");
  }
  if (typeof value !== "object" || value === null) throw new InputError("the message is not an object");
  return value;
}
