// Key scripts: `5 select +left wait:10 -left`.
import { InputError } from "../base/errors.js";
import { formatCount, MIB } from "../base/numbers.js";
import { lineAndColumn, quote } from "../base/printable.js";
import { countWhile } from "../base/sorted.js";
import { suggestion } from "../base/suggestion.js";
import { KEY_NAMES, keyCode, keyName } from "../devices/keys.js";
import type { FrameResult, Machine } from "./machine.js";

export const MAX_SCRIPT_BYTES = 16 * MIB;
export const MAX_FRAMES = 10_000_000;
/** How long a run goes on after its script, unless it is told. */
const TRAILING_FRAMES = 25;
const WORDS_A_LINE = 12;
const MAX_EVENTS_A_FRAME = 10_000;

export interface ScriptEvent {
  /** It happens just before this frame. */
  frame: number;
  code: number;
  down: boolean;
}

export interface Script {
  /** In the order of time. Each is packed into a number, since a script may have ten million. */
  events: number[];
  /** In frames. */
  length: number;
}

export function packEvent({ frame, code, down }: ScriptEvent): number {
  return frame * 512 + (Number(down) << 8) + (code & 0xff);
}

export function unpackEvent(packed: number): ScriptEvent {
  return { frame: Math.floor(packed / 512), code: (packed << 24) >> 24, down: (packed & 0x100) !== 0 };
}

export function parseScript(text: string): Script {
  const script: Script = { events: [], length: 0 };
  for (const { 0: word, index } of text.matchAll(/\/\/[^\r\n]*|(?:(?!\/\/)\S){1,1000}/g)) {
    const problem = word.startsWith("//") ? null : appendWord(script, word.toLowerCase());
    if (!problem) continue;
    throw new InputError(`${lineAndColumn(index, text)}: ${quote(word)} ${problem}`);
  }
  return script;
}

/** Returns what is wrong with the word, if anything. */
function appendWord(script: Script, word: string): string | null {
  const frame = script.length;
  if (word.startsWith("wait")) {
    if (!/^wait:\d+$/.test(word)) return "needs a count of frames, as in wait:10";
    script.length += Number(word.slice("wait:".length));
  } else {
    const sign = /^[+-]/.test(word) ? word[0] : "";
    const name = word.slice(sign.length);
    const code = keyCode(name);
    if (code === undefined)
      return `is not a key${suggestion(name, KEY_NAMES) || `; the keys are ${KEY_NAMES.join(" ")}`}`;
    script.events.push(packEvent({ frame, code, down: sign !== "-" }));
    const earlier = script.events.at(-1 - MAX_EVENTS_A_FRAME);
    if (earlier !== undefined && unpackEvent(earlier).frame === frame) {
      return `makes more than ${formatCount(MAX_EVENTS_A_FRAME)} presses and releases in one frame`;
    }
    if (!sign) {
      script.events.push(packEvent({ frame: frame + 1, code, down: false }));
      script.length += 2;
    }
  }
  return script.length > MAX_FRAMES ? `makes the script longer than ${formatCount(MAX_FRAMES)} frames` : null;
}

/** Text that `parseScript` reads back to the same events. */
export function formatScript({ events, length }: Script): string {
  const words: string[] = [];
  let now = 0;
  const waitUntil = (frame: number): void => {
    if (frame > now) words.push(`wait:${frame - now}`);
    now = frame;
  };
  for (const event of events) {
    const { frame, code, down } = unpackEvent(event);
    waitUntil(frame);
    words.push(`${down ? "+" : "-"}${keyName(code)}`);
  }
  waitUntil(length);
  return words
    .map((word, i) => word + ((i + 1) % WORDS_A_LINE && i + 1 < words.length ? " " : "\n"))
    .join("");
}

export function defaultFrames(script: Script): number {
  return script.length + TRAILING_FRAMES;
}

/** How many of the events belong to the frames before `frame`. */
export function countBefore(events: number[], frame: number): number {
  return countWhile(events, (event) => unpackEvent(event).frame < frame);
}

function pressKeys(machine: Machine, events: number[], frame: number): void {
  for (const event of events.slice(countBefore(events, frame), countBefore(events, frame + 1))) {
    const { code, down } = unpackEvent(event);
    if (down) machine.keyDown(code);
    else machine.keyUp(code);
  }
}

/**
 * Runs a machine until its next frame is `end`, or up to a fault, pressing each frame's keys before it. The frame that
 * faulted is yielded too. `origin` is the machine's frame that the events call 0.
 */
export function* playFrames(
  machine: Machine,
  events: number[],
  end: number,
  origin = 0,
): Generator<FrameResult> {
  while (machine.frame < end && !machine.fault) {
    pressKeys(machine, events, machine.frame - origin);
    yield machine.runFrame();
  }
}

/** Plays `frames` frames of a script from where the machine is. Events just after the last are queued for the next. */
export function playScript(
  machine: Machine,
  { events }: Script,
  frames: number,
  onFrame?: (result: FrameResult) => void,
): void {
  const origin = machine.frame;
  for (const result of playFrames(machine, events, origin + frames, origin)) onFrame?.(result);
  if (!machine.fault) pressKeys(machine, events, frames);
}
