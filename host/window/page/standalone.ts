// The exported page: the same page as the served one, with its session beside it in memory.
import { fromBase64 } from "../../base/bytes.js";
import { messageOf } from "../../base/errors.js";
import { DebugInfo } from "../../debug/debug-info.js";
import { parseScript } from "../../machine/script.js";
import { loadRom } from "../../rom/rom.js";
import { EXPORTED_ELEMENT, type Exported } from "../exported.js";
import { type RomConfig, storeOwner, titleOf } from "../session/rom-config.js";
import { type Link, Session } from "../session/session.js";
import { browserReaders } from "./browser-cards.js";
import { browserSlot, exportedGameSlot } from "./browser-slot.js";
import { Page } from "./page.js";

function readConfig(): RomConfig {
  const file: Exported = JSON.parse(document.getElementById(EXPORTED_ELEMENT)?.textContent ?? "");
  const bytes = (text?: string) => (text === undefined ? undefined : (fromBase64(text) ?? undefined));
  const rom = { ...loadRom(bytes(file.rom) ?? new Uint8Array()), crc: file.romCrc };
  return {
    name: file.name,
    title: titleOf(rom, file.name),
    origin: file.name,
    rom,
    path: location.pathname,
    options: { ...file.options, card: bytes(file.card), store: bytes(file.store) },
    cardFile: file.cardName === undefined ? undefined : { name: file.cardName },
    script: file.keys === undefined ? undefined : parseScript(file.keys),
    ...browserReaders(rom.id),
    debug: new DebugInfo(rom, file.source?.table),
    sources: file.source?.files ?? [],
  };
}

let link: Link | undefined;
// Each message waits for its sender to finish, as it would on a socket.
const page = new Page((request) => queueMicrotask(() => link?.request(request)), "players");
try {
  const game = readConfig();
  const { rom, title } = game;
  const session = new Session(game, [], {
    slot: (owner, warn) =>
      rom.id !== null && owner === storeOwner(game)
        ? exportedGameSlot(rom.id, { crc: rom.crc, title, address: location.pathname }, warn)
        : browserSlot(owner, warn),
    bug: reportError,
  });
  link = session.connect((reply) => queueMicrotask(() => page.receive(reply)));
  page.connected(true);
  addEventListener("pagehide", () => session.flush());
  document.addEventListener("visibilitychange", () => session.flush());
} catch (error) {
  page.receive({ type: "notice", level: "warning", text: `This ROM cannot run here: ${messageOf(error)}` });
}
