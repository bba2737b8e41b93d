// Works out what a dropped file is. Its contents decide; its name only chooses the error message.
import { startsWith } from "../../base/bytes.js";
import { decodeText } from "../../base/decode-text.js";
import { InputError } from "../../base/errors.js";
import { formatSize } from "../../base/numbers.js";
import { printable } from "../../base/printable.js";
import { DebugInfo } from "../../debug/debug-info.js";
import { readDwarf } from "../../debug/dwarf/index.js";
import type { MazeDraft } from "../../games/maze/draft.js";
import { parseRecording, type Recording } from "../../machine/recording.js";
import { MAX_SCRIPT_BYTES } from "../../machine/script.js";
import { loadRom, type Rom } from "../../rom/rom.js";
import type { MazeQuestion } from "../replies.js";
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
export async function openFile(
  name: string,
  bytes: Uint8Array,
  configs: RomConfig[],
): Promise<Opened | MazeQuestion> {
  if (startsWith(bytes, "\0asm") || /\.(wasm|jar|jad)$/i.test(name)) {
    const rom = loadRom(bytes);
    // The ROM gets the memory that it declares, since the user cannot pass --memory to an open window.
    const options = { ...configs[0].options, memory: rom.memoryBytes, card: undefined, store: undefined };
    const origin = `dropped ${name}`;
    const config = {
      name: DROPPED,
      title: titleOf(rom, name),
      origin,
      path: name,
      options,
      ...withDwarf(rom),
    };
    const { warning } = config.debug.table;
    return { config, warnings: warning ? [warning] : [] };
  }

  const recording = readRecording(bytes);
  if (recording) {
    const config = configs.find(({ rom }) => rom.crc === recording.romCrc);
    if (!config) throw new InputError("this is a recording of another ROM, or build; open that ROM first");
    return { config, recording };
  }
  return openAsCard(name, bytes, configs);
}

/** A dropped ROM has the lines and variables of its DWARF. The files that it names are never read from this computer. */
function withDwarf(rom: Rom): Pick<RomConfig, "rom" | "debug" | "sources"> {
  if (!rom.dwarf) return withoutSource(rom);
  const table = readDwarf(rom.dwarf, rom.module);
  const files = table.files.map(({ name, isLibrary }) => ({ name: printable(name), isLibrary }));
  const problem = "is not part of a dropped ROM; to see it, start the ROM with handset run";
  const sources = files.map((file) => ({ ...file, problem }));
  return { rom, debug: new DebugInfo(rom, { ...table, files }), sources };
}

/** Opens a card that the page made from the user's answers. */
export function openCard(name: string, card: Uint8Array, game: RomConfig): Opened {
  return { config: withCard(game, { name, cards: new Map([[game.name, card]]) }) };
}

/** What one game made of a file: a card, or else a complaint. */
interface Attempt {
  game: RomConfig;
  card?: Uint8Array;
  warnings: string[];
  complaint?: string;
}

/** The first game that can read the file, or ask about it, gets it. The others that can read it are offered. */
async function openAsCard(
  name: string,
  file: Uint8Array,
  games: RomConfig[],
): Promise<Opened | MazeQuestion> {
  const attempts: Attempt[] = [];
  for (const game of games) if (game.cardFrom) attempts.push(await attempt(game, file));
  const [first] = attempts;
  if (!first) throw new InputError("this is neither a ROM nor a recording");
  const cards = new Map(attempts.flatMap(({ game, card }) => (card ? [[game.name, card]] : [])));
  const isText = !NOT_TEXT.test(headOf(file));

  for (const { game, card, warnings } of attempts) {
    const draft = card && warnings.length === 0 ? null : await draftFor(game, file);
    if (draft && (isText || draft.kind === "picture"))
      return { type: "maze-question", name, rom: game.name, draft };
    if (!card) continue;
    // The puzzle takes any picture, even one that was meant for the game that is running.
    if (!isText && first.game === games[0] && first.complaint) {
      warnings.push(`${first.game.title} cannot open ${printable(name)}: ${first.complaint}`);
    }
    return { config: withCard(game, { name, cards }), warnings };
  }
  const complaint = `for ${first.game.title}, ${first.complaint}`;
  // The text readers split even a binary file into lines and words. An error that points at one would mislead.
  const takenForText = /"|\bline \d/.test(complaint) && !isText;
  if (!takenForText && !RAW_BYTES.test(complaint)) throw new InputError(complaint);
  throw new InputError("this is not a ROM, a recording, a maze, a board or a picture");
}

async function attempt(game: RomConfig, file: Uint8Array): Promise<Attempt> {
  const warnings: string[] = [];
  try {
    return { game, warnings, card: await game.cardFrom?.(file, (text) => warnings.push(text)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { game, warnings, complaint: error.message };
  }
}

async function draftFor(game: RomConfig, file: Uint8Array): Promise<MazeDraft | null> {
  try {
    return (await game.draftFrom?.(file)) ?? null;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return null;
  }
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
