// Turns flags into all that a run needs.
import { InputError, withErrorPrefix } from "../base/errors.js";
import { MAX_CARD_BYTES } from "../base/layout.js";
import { quote } from "../base/printable.js";
import { suggestion } from "../base/suggestion.js";
import type { RunSetup } from "../bench/inputs.js";
import { displayName, parseFile, readBytes, readText } from "../files/read.js";
import { writeWhole } from "../files/write.js";
import { cardMakerFor, MAX_OPENED_BYTES } from "../games/open.js";
import type { FoundRom } from "../loader/find-rom.js";
import { resolveOptions } from "../loader/run-options.js";
import type { Machine } from "../machine/machine.js";
import { parseRecording, type Recording } from "../machine/recording.js";
import { defaultFrames, MAX_SCRIPT_BYTES, parseScript, type Script } from "../machine/script.js";
import { decodeStore, encodeStore, MAX_STORE_FILE_BYTES } from "../machine/store-file.js";
import { layoutWarnings } from "../rom/layout-warnings.js";
import type { Manifest, Scenario } from "../toolchain/project/manifest.js";
import type { RunFlags } from "./options.js";
import { note, warn } from "./output.js";

export async function setUpRun(found: FoundRom, given: RunFlags): Promise<RunSetup> {
  warnAbout(found);
  const scenario = await scenarioNamed(found, given.scenario);
  const flags = withScenario(given, scenario);
  if (flags.args && flags.call === undefined) throw new InputError("--args needs --call");
  const { script, recording } = readScript(flags);
  if (recording && recording.romCrc !== found.rom.crc) {
    warn("the recording was made with another build of the ROM, so this run may differ from it");
  }
  const { clock, memory, stack, watchdog, costModel, seed } = flags;
  const [card, store] = [await readCard(found, flags), readStore(flags)];
  const asked = { clock, memory, stack, watchdog, costModel, seed, card, store };
  const options = resolveOptions(found, asked, recording?.options);
  const call = flags.call === undefined ? null : { name: flags.call, args: flags.args ?? [] };
  // A call comes straight after boot, unless there are keys to play, or a scenario that consists of frames.
  const playsFrames = !call || (flags.keys ?? flags.script) !== undefined || (scenario && !scenario.call);
  const frames = flags.frames ?? recording?.frames ?? (playsFrames ? defaultFrames(script) : 0);
  return { options, script, frames, call };
}

const warned = new WeakSet<FoundRom>();

/** Prints what is amiss with a ROM, once however many runs a command makes of it. */
export function warnAbout(found: FoundRom): void {
  if (warned.has(found)) return;
  warned.add(found);
  for (const warning of found.buildWarnings ?? []) note(warning);
  for (const warning of layoutWarnings(found.rom)) warn(warning);
  const problem = found.rom.dwarf && found.debug().table.warning;
  if (problem) warn(problem);
}

/** The card is a file as it is, or is made from a user's maze, board or picture. */
async function readCard({ rom }: FoundRom, { card, open: path }: RunFlags): Promise<Uint8Array | undefined> {
  if (path === undefined) return card === undefined ? card : readBytes(card, MAX_CARD_BYTES, "a card");
  const makeCard = await cardMakerFor(rom);
  return parseFile(path, MAX_OPENED_BYTES, "a file to open", (bytes) => makeCard(bytes, warn));
}

/** Does what `--save-store` asks. A run that faulted leaves the file as it was. */
export function saveStore(machine: Pick<Machine, "store" | "fault">, { saveStore: path }: RunFlags): void {
  if (path !== undefined && !machine.fault) writeWhole(path, encodeStore(machine.store));
}

export async function manifestOf({ projectDir }: FoundRom): Promise<Manifest | null> {
  return projectDir ? (await import("../toolchain/project/manifest.js")).readManifest(projectDir) : null;
}

async function scenarioNamed(found: FoundRom, wanted?: string): Promise<Scenario | undefined> {
  if (wanted === undefined) return undefined;
  const scenarios = (await manifestOf(found))?.scenarios ?? [];
  const names = scenarios.map(({ name }) => name);
  if (names.includes(wanted)) return scenarios[names.indexOf(wanted)];
  const hint = suggestion(wanted, names) || `; it has ${names.map(quote).join(", ") || "none"}`;
  throw new InputError(`${found.name} has no scenario ${quote(wanted)}${hint}`);
}

/** Fills in what the flags leave open. Keys, a card or a call among the flags replace all that goes with the scenario's. */
export function withScenario(flags: RunFlags, scenario?: Scenario): RunFlags {
  if (!scenario) return flags;
  const { keys, script, card, open, store, frames, seed, call, args } = scenario;
  const ownKeys = flags.keys !== undefined || flags.script !== undefined;
  const ownCard = flags.card !== undefined || flags.open !== undefined;
  return {
    store,
    seed,
    ...(ownKeys ? {} : { keys, script, frames }),
    ...(ownCard ? {} : { card, open }),
    ...(flags.call === undefined ? { call, args } : {}),
    ...flags,
  };
}

function readScript({ keys = "", script: path }: RunFlags): { script: Script; recording: Recording | null } {
  const text = path === undefined ? keys : readText(path, MAX_SCRIPT_BYTES, "a key script");
  return withErrorPrefix(path === undefined ? "--keys" : displayName(path), () => {
    const recording = parseRecording(text);
    return { script: recording?.script ?? parseScript(text), recording };
  });
}

function readStore({ store: path }: RunFlags): Uint8Array | undefined {
  return path === undefined ? path : parseFile(path, MAX_STORE_FILE_BYTES, "a store file", decodeStore);
}
