import { InputError } from "../base/errors.js";
import { LCD_HEIGHT, LCD_WIDTH } from "../base/layout.js";
import { counted } from "../base/numbers.js";
import { FrameLog, type FrameLogSnapshot } from "../bench/frame-log.js";
import { type Measurements, measurementsOf } from "../bench/measurements.js";
import { addProfile, type FunctionProfile, functionProfiles } from "../bench/profile.js";
import { DebugInfo } from "../debug/debug-info.js";
import { readDwarf } from "../debug/dwarf/index.js";
import { describeFault } from "../debug/fault-trace.js";
import type { Json } from "../debug/variables/display.js";
import { encodePng } from "../files/png.js";
import { cardMakerFor } from "../games/open.js";
import { type FoundRom, findRom, projectFolder } from "../loader/find-rom.js";
import { resolveOptions } from "../loader/run-options.js";
import { type Fault, FaultError } from "../machine/fault.js";
import { Machine, type Snapshot } from "../machine/machine.js";
import type { MachineOptions } from "../machine/options.js";
import type { CallNode } from "../machine/probes/call-tree.js";
import { callsProbe } from "../machine/probes/calls.js";
import { usageProbe } from "../machine/probes/usage.js";
import { parseRecording } from "../machine/recording.js";
import { lcdColour, lcdPicture } from "../machine/screen.js";
import { MAX_FRAMES, parseScript, playScript, type Script } from "../machine/script.js";
import { loadRom } from "../rom/rom.js";
import {
  bytesArgument,
  integerArgument,
  isBytes,
  keyArgument,
  objectArgument,
  pathArgument,
  textArgument,
} from "./arguments.js";
import { checkGolden } from "./golden.js";
import type {
  HandsetEvent,
  HandsetOptions,
  HandsetSnapshot,
  Key,
  RomSource,
  Sound,
  VariableValue,
} from "./types.js";

/** `log` and `sounds` keep at least this many of their newest entries. */
const HISTORY = 10_000;
/** `events` keeps fewer, since one event may hold a whole store. */
const EVENT_HISTORY = 1000;

type Loaded = Pick<FoundRom, "rom" | "projectDir" | "debug">;

interface SnapshotContents {
  machine: Snapshot;
  frames: FrameLogSnapshot | null;
}

/** A handset for tests and scripts. Time passes only when you run frames. A fault throws a `FaultError`. */
export class Handset {
  /** All that the ROM did to the outside world, in order. */
  readonly events: HandsetEvent[] = [];
  /** Lines from the serial console. */
  readonly log: string[] = [];
  readonly sounds: Sound[] = [];
  readonly #machine: Machine;
  readonly #debug: () => DebugInfo;
  #frames = new FrameLog();
  #calls: CallNode | null = null;
  readonly #profiled: boolean;

  private constructor({ rom, debug }: Loaded, options: Partial<MachineOptions> & { profile?: boolean }) {
    this.#debug = debug;
    this.#profiled = options.profile ?? false;
    const probes = this.#profiled ? [usageProbe, callsProbe] : [usageProbe];
    this.#machine = new Machine(rom, options, { probes, onEvent: (event) => this.#record(event) });
    this.#throwIfFaulted();
  }

  /** Loads a ROM and boots it. The seed is 0 and the store is empty, unless you say otherwise. */
  static async load(rom: RomSource, options: HandsetOptions = {}): Promise<Handset> {
    return Handset.#load(rom, options);
  }

  /** Plays a recording (its text, or its file's bytes) to its end, with the options, card and store in it. */
  static async replay(
    rom: RomSource,
    text: string | Uint8Array,
    options: HandsetOptions = {},
  ): Promise<Handset> {
    const recording = parseRecording(textArgument("the recording", text));
    if (!recording) throw new InputError("this is not a recording; play a key script with play()");
    const handset = await Handset.#load(rom, options, recording.options);
    return handset.#play(recording.script, recording.frames);
  }

  static async #load(rom: RomSource, options: HandsetOptions, recorded?: MachineOptions): Promise<Handset> {
    const { open, card, store, entry, ...rest } = objectArgument("the options", options);
    const found = await findSource(rom, entry);
    const asked: Partial<MachineOptions> = rest;
    if (card) asked.card = bytesArgument("the card", card);
    if (store) asked.store = bytesArgument("the store", store);
    if (open) {
      const file = typeof open === "string" ? new TextEncoder().encode(open) : bytesArgument("open", open);
      asked.card = (await cardMakerFor(found.rom))(file);
    }
    return new Handset(found, resolveOptions(found, asked, recorded));
  }

  /** The number of frames that have run. */
  get frame(): number {
    return this.#machine.frame;
  }

  get fault(): Fault | null {
    return this.#machine.fault;
  }

  /** A copy of what the ROM last saved. */
  get store(): Uint8Array {
    return new Uint8Array(this.#machine.store);
  }

  /** Plays a key script, such as `"select wait:10 +left"`, for just its own length. */
  play(keys: string): this {
    const script = parseScript(textArgument("the key script", keys));
    return this.#play(script, script.length);
  }

  /** Taps each key in turn, for two frames each. */
  press(...keys: Key[]): this {
    // A wrong key is refused before any is pressed.
    keys.forEach(keyArgument);
    for (const key of keys) this.keyDown(key).run().keyUp(key).run();
    return this;
  }

  keyDown(key: Key): this {
    this.#machine.keyDown(keyArgument(key));
    return this;
  }

  keyUp(key: Key): this {
    this.#machine.keyUp(keyArgument(key));
    return this;
  }

  run(frames = 1): this {
    return this.#play({ events: [], length: 0 }, integerArgument(frames, MAX_FRAMES));
  }

  /** Calls an export between frames. `result` is 0 if it returns nothing, and an i64 is rounded. */
  call(name: string, ...args: (number | bigint)[]): { result: number; cycles: number } {
    const { result = 0, cycles = 0 } =
      this.#machine.call(textArgument("the export's name", name), args) ?? {};
    this.#throwIfFaulted();
    return { result, cycles };
  }

  /** A pixel's colour, as 0xRRGGBB. */
  pixel(x: number, y: number): number {
    const [column, row] = [integerArgument(x, LCD_WIDTH - 1), integerArgument(y, LCD_HEIGHT - 1)];
    return lcdColour(this.#machine.lcd, row * LCD_WIDTH + column);
  }

  /** The screen, row by row, in red, green, blue and alpha bytes. */
  screen(): { width: number; height: number; data: Uint8Array } {
    return lcdPicture(this.#machine.lcd);
  }

  png(): Uint8Array {
    return encodePng(this.screen());
  }

  /**
   * Throws unless the screen is the picture in `file`, and then leaves a `.diff.png` beside it. The file is
   * written if it is missing (but not in CI), or if `HANDSET_UPDATE` is set.
   */
  expectScreen(file: string | URL): this {
    checkGolden(this.screen(), pathArgument("the golden screen", file));
    return this;
  }

  /** A copy of part of the memory. */
  read(address: number, length: number): Uint8Array {
    const { memory } = this.#machine;
    const start = integerArgument(address, memory.length);
    return memory.slice(start, start + integerArgument(length, memory.length - start));
  }

  /** Changes part of the memory. That costs no cycles, and does not count as RAM touched. */
  write(address: number, bytes: Uint8Array | ArrayBuffer | readonly number[]): this {
    const { memory } = this.#machine;
    const start = integerArgument(address, memory.length);
    const data = Array.isArray(bytes)
      ? bytes.map((byte) => integerArgument(byte, 255))
      : bytesArgument("the bytes", bytes);
    if (start + data.length > memory.length) {
      throw new InputError(
        `the memory ends ${counted(memory.length - start, "byte")} past that address, so ${counted(data.length, "byte")} cannot be written`,
      );
    }
    memory.set(data, start);
    return this;
  }

  /** The present value of a variable at the top of a file, of a part such as `hero.lives`, or of the byte at `0x11E40`. */
  variable(name: string): Json {
    const value = this.#debug().variables.resolve(textArgument("the variable's name", name));
    return value.read(this.#machine.snapshot());
  }

  /** Takes a value as `variable` gives it. For a record, the fields that are left out stay as they are. */
  setVariable(name: string, value: VariableValue): this {
    // The change is made to a copy, so a value that is refused part of the way through changes nothing.
    const state = this.#machine.snapshot();
    this.#debug().variables.resolve(textArgument("the variable's name", name)).write(state, value);
    if (this.#profiled) this.#collectCalls();
    this.#machine.restore(state);
    return this;
  }

  /** Cycles and memory since boot. */
  measurements(): Measurements {
    return measurementsOf(this.#machine, this.#frames);
  }

  /** Each function that has run since boot or `restore`, the most self cycles first. */
  profile(): FunctionProfile[] {
    if (!this.#profiled) throw new InputError("load the ROM with { profile: true } to profile it");
    return functionProfiles(this.#collectCalls(), this.#debug());
  }

  snapshot(): HandsetSnapshot {
    const state: SnapshotContents = { machine: this.#machine.snapshot(), frames: this.#frames.snapshot() };
    return state as unknown as HandsetSnapshot;
  }

  restore(snapshot: HandsetSnapshot): this {
    const { machine, frames } = objectArgument("the snapshot", snapshot) as unknown as SnapshotContents;
    if (!isBytes(machine?.memory)) throw new InputError("this is not something that snapshot() returned");
    this.#machine.restore(machine);
    this.#frames = new FrameLog(frames);
    this.#calls = null;
    return this;
  }

  /** Off and on again. The store and the card stay. */
  reset(): this {
    this.#frames = new FrameLog();
    this.#calls = null;
    this.#machine.reset();
    this.#throwIfFaulted();
    return this;
  }

  /** Moves the profile's counts out of the machine, which forgets them when it is restored. */
  #collectCalls(): CallNode {
    const latest = this.#machine.probe(callsProbe).take();
    this.#calls = this.#calls ? addProfile(this.#calls, latest) : latest;
    return this.#calls;
  }

  #record(event: HandsetEvent): void {
    remember(this.events, structuredClone(event), EVENT_HISTORY);
    if (event.kind === "log") remember(this.log, event.text, HISTORY);
    if (event.kind === "tone" || event.kind === "vibration") remember(this.sounds, event, HISTORY);
  }

  #play(script: Script, frames: number): this {
    playScript(this.#machine, script, frames, (result) => {
      if (!this.fault) this.#frames.add(result);
    });
    this.#throwIfFaulted();
    return this;
  }

  #throwIfFaulted(): void {
    const { fault } = this;
    if (fault) throw new FaultError(fault, describeFault(fault, this.#debug()));
  }
}

async function findSource(source: RomSource, entry: HandsetOptions["entry"]): Promise<Loaded> {
  const path = isBytes(source) ? null : pathArgument("the ROM", source);
  if (entry !== undefined) {
    const project = path && projectFolder(path);
    if (!project) throw new InputError("entry needs a project: give its folder in place of a ROM");
    return findRom(project, pathArgument("entry", entry));
  }
  if (path !== null) return findRom(path);
  const rom = loadRom(bytesArgument("the ROM", source));
  return {
    rom,
    projectDir: null,
    debug: () => new DebugInfo(rom, rom.dwarf ? readDwarf(rom.dwarf, rom.module) : undefined),
  };
}

function remember<T>(history: T[], entry: T, least: number): void {
  if (history.push(entry) > 2 * least) history.splice(0, least);
}
