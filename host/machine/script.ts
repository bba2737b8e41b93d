// Key scripts: `5 select +left wait:10 -left`.
import { InputError } from "../base/errors.js";
import { formatCount, MIB } from "../base/numbers.js";
import { quote, suggestion } from "../base/text.js";
import { KEY_NAMES, keyCode, keyName } from "./keys.js";
import type { FrameResult, Machine } from "./machine.js";

export const MAX_SCRIPT_BYTES = 16 * MIB;
export const MAX_FRAMES = 10_000_000;
/** How long a run goes on after its script, unless it is told. */
const TRAILING_FRAMES = 25;
const WORDS_A_LINE = 12;

export interface ScriptEvent {
  /** It happens just before this frame. */
  frame: number;
  code: number;
  down: boolean;
}

export interface Script {
  /** In the order of time. */
  events: ScriptEvent[];
  /** In frames. */
  length: number;
}

export function parseScript(text: string): Script {
  const script: Script = { events: [], length: 0 };
  text.split(/\r\n?|\n/).forEach((line, row) => {
    for (const { 0: word, index } of line.split("//", 1)[0].matchAll(/\S+/g)) {
      const problem = appendWord(script, word.toLowerCase());
      if (problem) throw new InputError(`line ${row + 1}, column ${index + 1}: ${quote(word)} ${problem}`);
    }
  });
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
    script.events.push({ frame, code, down: sign !== "-" });
    if (!sign) {
      script.events.push({ frame: frame + 1, code, down: false });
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
  for (const { frame, code, down } of events) {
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

/** Gives a machine the events from index `next` that come before `frame`, and returns where that leaves off. */
export function pressKeys(machine: Machine, events: ScriptEvent[], next: number, frame: number): number {
  let at = next;
  for (; at < events.length && events[at].frame <= frame; at++) {
    if (events[at].down) machine.keyDown(events[at].code);
    else machine.keyUp(events[at].code);
  }
  return at;
}

/**
 * Runs `frames` frames from where the machine is, or up to a fault; `onFrame` sees the frame that faulted
 * too. Events that come just after the last frame are queued for the next.
 */
export function playScript(
  machine: Machine,
  { events }: Script,
  frames: number,
  onFrame?: (result: FrameResult) => void,
): void {
  let next = 0;
  for (let frame = 0; !machine.fault; frame++) {
    next = pressKeys(machine, events, next, frame);
    if (frame === frames) return;
    const result = machine.runFrame();
    onFrame?.(result);
  }
}
