// What a page may ask of its session. Anything can connect to a socket, so every request is checked.
import * as v from "valibot";
import { InputError } from "../base/errors.js";
import { LCD_HEIGHT, LCD_WIDTH, MAX_MEMORY_BYTES } from "../base/layout.js";
import { KIB } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { KEYS } from "../devices/keys.js";
import { MAX_MEMBERS } from "./debug-replies.js";
import { MAX_FILE_BYTES, SPEEDS } from "./replies.js";
import { unpack, type Wire } from "./wire.js";

const MAX_JSON_LENGTH = 2 * KIB;
export const MAX_REQUEST_BYTES = MAX_FILE_BYTES + MAX_JSON_LENGTH;

const whole = (min: number, max: number) => v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const name = v.pipe(v.string(), v.maxLength(255));
const request = <Type extends string, Fields extends v.ObjectEntries>(type: Type, fields: Fields) =>
  v.strictObject({ type: v.literal(type), ...fields });

const index = whole(0, Number.MAX_SAFE_INTEGER);
/** Setting a breakpoint again replaces its condition. An empty one is none. */
const condition = v.optional(name);
const direction = v.picklist(["forwards", "backwards"]);

/** The debugger serves these. It takes all moves in time, since they may begin or end inside a frame. */
const DEBUG_REQUEST = v.variant("type", [
  request("pause", { paused: v.boolean() }),
  request("step", { by: v.picklist([-1, 1]) }),
  request("seek", { frame: index }),
  request("continue", { direction }),
  /** With `into`, it does not pass over calls. */
  request("step-line", { direction, into: v.boolean() }),
  /** A file is an index into those that the ROM's debug information names, and never a path. */
  request("show-source", { file: v.nullable(index) }),
  request("break-at", { file: index, line: index, on: v.boolean(), condition }),
  request("break-on-change", { name, on: v.boolean(), condition }),
  request("clear-breakpoints", {}),
  /** Null while the Variables panel is hidden. */
  request("show-variables", { search: v.nullable(name) }),
  /** An index into the stop's calls. Each new stop goes back to the call whose line it shows. */
  request("select-call", { call: index }),
  /** A name such as `bug.hp`, and the line of the shown file where it stands. Null when nothing is pointed at. */
  request("point-at", { name: v.nullable(name), line: index }),
  request("expand", { name, members: whole(0, MAX_MEMBERS) }),
  request("pin", { name, on: v.boolean() }),
  /** Takes the RAM viewer to an address in hex, or to a variable. */
  request("inspect-at", { text: name }),
  request("who-wrote", { name }),
  request("who-wrote-byte", { address: whole(0, MAX_MEMORY_BYTES) }),
  request("who-wrote-pixel", { x: whole(0, LCD_WIDTH - 1), y: whole(0, LCD_HEIGHT - 1) }),
]);

const REQUEST = v.variant("type", [
  ...DEBUG_REQUEST.options,
  /** The last update is on screen, so the next may come. */
  request("shown", {}),
  request("key", { code: v.picklist(Object.values<number>(KEYS)), down: v.boolean() }),
  /** The RAM viewer's address; null while the workbench is hidden. */
  request("inspect", { address: v.nullable(whole(0, MAX_MEMORY_BYTES)) }),
  /** Drops the keys that wait for the next frame. */
  request("forget-keys", {}),
  request("speed", { speed: v.picklist(SPEEDS) }),
  request("clock", { mhz: v.pipe(v.number(), v.finite()) }),
  request("reset", {}),
  request("switch", { name }),
  request("open", { name, bytes: v.instance(Uint8Array) }),
  /** Opens a card that the page has made of the file with this name. */
  request("open-card", { name, rom: name, bytes: v.instance(Uint8Array) }),
  request("eject", {}),
  /** Opens the card's file in the ROM with this name instead. */
  request("move-card", { name }),
  request("replay-after-build", { replay: v.boolean() }),
  /** Makes this run's saves the ROM's store. */
  request("adopt-store", {}),
  /** Restarts from the ROM's store, leaving any recording or given store behind. */
  request("use-own-store", {}),
  /** Makes a copy the ROM's store, and restarts from it. */
  request("load-copy", { label: name }),
  request("decline-copies", {}),
  request("gif", { seconds: whole(1, 30), scale: whole(1, 4) }),
  request("recording", {}),
]);

export type DebugRequest = v.InferOutput<typeof DEBUG_REQUEST>;
export type Request = v.InferOutput<typeof REQUEST>;

export function readRequest(wire: Wire): Request {
  const result = v.safeParse(REQUEST, unpack(wire, MAX_JSON_LENGTH), { abortEarly: true });
  if (result.success) return result.output;
  throw new InputError(`not a window message: bad ${printable(v.getDotPath(result.issues[0]) ?? "shape")}`);
}
