// Works out what a dropped file is. Its contents decide; its name only chooses the error message.
import { startsWith } from "../../base/bytes.js";
import { decodeText } from "../../base/decode-text.js";
import { InputError } from "../../base/errors.js";
import { formatSize } from "../../base/numbers.js";
import { parseRecording, type Recording } from "../../machine/recording.js";
import { MAX_SCRIPT_BYTES } from "../../machine/script.js";
import { loadRom } from "../../rom/rom.js";
import { type RomConfig, titleOf, withCard, withoutSource } from "./rom-config.js";

/** The switcher's one place for a ROM that was dropped on the page. */
const DROPPED = "(dropped)";
/** How bytes that are not text look when a complaint quotes them: replaced, or spelled out. */
const RAW_BYTES = /\ufffd|\\x[\da-f]{2}|\\u[\da-f]{4}/;
const NOT_TEXT = /[^\P{Cc}\s]/u;

export interface Opened {
  /** Takes the place of the one with its name. */
  config: RomConfig;
  /** A recording's settings hold for one run, and do not stay in the switcher. */
  recording?: Recording;
  /** What was doubtful in reading the file. */
  warnings?: string[];
}

/** `configs` start with the one that is running, which has the first say about the file. */
export async function openFile(name: string, bytes: Uint8Array, configs: RomConfig[]): Promise<Opened> {
  if (startsWith(bytes, "\0asm") || /\.(wasm|jar|jad)$/i.test(name)) {
    const rom = loadRom(bytes);
    // The ROM gets the memory that it declares, since the user cannot pass --memory to an open window.
    const options = { ...configs[0].options, memory: rom.memoryBytes, card: undefined, store: undefined };
    const origin = `dropped ${name}`;
    return {
      config: {
        name: DROPPED,
        title: titleOf(rom, name),
        origin,
        path: name,
        options,
        ...withoutSource(rom),
      },
    };
  }

  const recording = readRecording(bytes);
  if (recording) {
    const config = configs.find(({ rom }) => rom.crc === recording.romCrc);
    if (!config) throw new InputError("this is a recording of another ROM, or build; open that ROM first");
    return { config, recording };
  }
  return openAsCard(name, bytes, configs);
}

/** The first game that can read the file gets it, and the others that can are offered. */
async function openAsCard(name: string, file: Uint8Array, games: RomConfig[]): Promise<Opened> {
  const cards = new Map<string, Uint8Array>();
  const doubts: { game: RomConfig; text: string }[] = [];
  let complaint: string | undefined;
  for (const game of games) {
    try {
      if (game.cardFrom)
        cards.set(game.name, await game.cardFrom(file, (text) => doubts.push({ game, text })));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      complaint ??= `for ${game.title}, ${error.message}`;
    }
  }
  const taker = games.find((game) => cards.has(game.name));
  const warnings = doubts.filter(({ game }) => game === taker).map(({ text }) => text);
  if (taker) return { config: withCard(taker, { name, cards }), warnings };
  if (!complaint) throw new InputError("this is neither a ROM nor a recording");
  // The text readers split even a binary file into lines and words. An error that points at one would mislead.
  const takenForText = /"|\bline \d/.test(complaint) && NOT_TEXT.test(headOf(file));
  if (!takenForText && !RAW_BYTES.test(complaint)) throw new InputError(complaint);
  throw new InputError("this is not a ROM, a recording, a maze, a board or a picture");
}

function headOf(file: Uint8Array): string {
  return decodeText(file.subarray(0, 4096));
}

function readRecording(bytes: Uint8Array): Recording | null {
  if (!headOf(bytes).includes("//!")) return null;
  if (bytes.length > MAX_SCRIPT_BYTES)
    throw new InputError(`a recording is at most ${formatSize(MAX_SCRIPT_BYTES)}`);
  return parseRecording(decodeText(bytes));
}
