import { basename } from "node:path";
import { toBase64 } from "../../base/bytes.js";
import { InputError } from "../../base/errors.js";
import { jsonInHtml } from "../../base/html.js";
import { readBundle } from "../../files/bundles.js";
import type { FoundRom } from "../../loader/find-rom.js";
import { formatScript } from "../../machine/script.js";
import { isDebugSection, withoutSections } from "../../wasm/sections.js";
import { EXPORTED_ELEMENT, type Exported } from "../exported.js";
import { pageHtml } from "../html.js";
import { configOf, type RomSetup } from "./rom-configs.js";

/** The browser itself then guarantees that the file loads nothing from the network. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:";

/** One HTML file that plays a ROM. The same ROM and setup always give the same file. */
export function exportedHtml(found: FoundRom, setup: RomSetup, withSource: boolean): string {
  const { title, rom, path, options, script, cardFile, debug, sources } = configOf(found, setup);
  if (withSource && sources.length === 0)
    throw new InputError("--source needs the ROM's source map or DWARF, and it has none that fits it");
  // The table's own list of files has paths of this computer in it.
  const files = sources.map(({ name, isLibrary }) => ({ name, isLibrary }));
  const { card, store, ...numbers } = options;
  const exported: Exported = {
    name: basename(path),
    cardName: cardFile?.name,
    options: numbers,
    rom: toBase64(withoutSections(rom.bytes, isDebugSection)),
    romCrc: rom.crc,
    card: card && toBase64(card),
    // Scripted keys play each time the page opens, so they start from a fixed store and not from the player's.
    store: store || script ? toBase64(store ?? new Uint8Array()) : undefined,
    keys: script && formatScript(script),
    source: withSource ? { table: { ...debug.table, files }, files: sources } : undefined,
  };
  // The file carries our code and some of our libraries', so it carries the notices too.
  const licences = ["../LICENSE", "LICENSES.txt"].map(readBundle).join("\n");
  // The bundler has already escaped whatever in the script could end its element.
  return pageHtml(
    title,
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">\n<style>${readBundle("standalone.css")}</style>`,
    `<script type="application/json" id="${EXPORTED_ELEMENT}">${jsonInHtml(exported)}</script>\n` +
      `<script type="module">${readBundle("standalone.js")}</script>\n` +
      `<script type="text/plain" id="licences">\n${licences.replaceAll("<", "&lt;")}</script>`,
  );
}
