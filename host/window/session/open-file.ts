// Works out what a dropped file is. Its contents decide; its name only chooses the complaint.
import { startsWith } from "../../base/bytes.js";
import { InputError, messageOf } from "../../base/errors.js";
import { formatSize } from "../../base/numbers.js";
import { decodeText } from "../../base/text.js";
import { parseRecording, type Recording } from "../../machine/recording.js";
import { MAX_SCRIPT_BYTES } from "../../machine/script.js";
import { loadRom } from "../../rom/rom.js";
import { type Cartridge, titleOf } from "./cartridge.js";

/** The switcher's one place for a ROM that was dropped on the page. */
const DROPPED = "(dropped)";

export interface Opened {
  /** Takes the place of the one with its name. */
  cartridge: Cartridge;
  /** A recording's settings hold for one visit, and do not stay in the switcher. */
  recording?: Recording;
}

/** `cartridges` start with the one that is running, which has the first say about the file. */
export async function openFile(name: string, bytes: Uint8Array, cartridges: Cartridge[]): Promise<Opened> {
  if (startsWith(bytes, "\0asm") || /\.(wasm|jar|jad)$/i.test(name)) {
    const rom = loadRom(bytes);
    // Nobody could admit a larger memory by a flag, once the window is open.
    const options = { ...cartridges[0].options, memory: rom.memoryBytes, card: undefined, store: undefined };
    return { cartridge: { name: DROPPED, title: titleOf(rom, name), rom, path: name, options } };
  }

  const recording = readRecording(bytes);
  if (recording) {
    const cartridge = cartridges.find(({ rom }) => rom.crc === recording.romCrc);
    if (!cartridge) throw new InputError("this is a recording of another ROM, or build; open that ROM first");
    return { cartridge, recording };
  }

  const complaints: string[] = [];
  for (const cartridge of cartridges) {
    if (!cartridge.cardFrom) continue;
    try {
      const card = await cartridge.cardFrom(bytes);
      return { cartridge: { ...cartridge, options: { ...cartridge.options, card } } };
    } catch (error) {
      complaints.push(`${cartridge.title} cannot open it: ${messageOf(error)}.`);
    }
  }
  throw new InputError(complaints.join(" ") || "this is neither a ROM nor a recording");
}

function readRecording(bytes: Uint8Array): Recording | null {
  if (!decodeText(bytes.subarray(0, 4096)).includes("//!")) return null;
  if (bytes.length > MAX_SCRIPT_BYTES)
    throw new InputError(`a recording is at most ${formatSize(MAX_SCRIPT_BYTES)}`);
  return parseRecording(decodeText(bytes));
}
