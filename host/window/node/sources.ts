// A ROM's source, as the window holds it. It is read when the ROM is loaded, so no request reaches the file system.
import { MIB } from "../../base/numbers.js";
import type { FoundRom } from "../../loader/find-rom.js";
import { sourceReader } from "../../loader/source-texts.js";
import type { Source } from "../debug-replies.js";

const MAX_TEXT = 16 * MIB;

/** Every file that the ROM's debug information names, in its order. */
export function sourceFiles(found: FoundRom): Source[] {
  const read = sourceReader(found);
  let room = MAX_TEXT;
  return found.debug().table.files.map((file) => {
    const content = room > 0 ? read(file) : { problem: "was left out, as the source is too large" };
    if ("text" in content) room -= content.text.length;
    return { name: file.name, isLibrary: file.isLibrary, ...content };
  });
}
