// One run from power-on, with its past. The past is the key events and a few checkpoints: any frame is
// reached by restoring the checkpoint before it and replaying the keys.
import type { Checkpoint, History } from "../../debug/replay/replayer.js";
import type { Sound } from "../../devices/buzzer.js";
import type { DeviceEvent } from "../../devices/index.js";
import type { Fault } from "../../machine/fault.js";
import { Machine } from "../../machine/machine.js";
import type { MachineOptions } from "../../machine/options.js";
import { callsProbe } from "../../machine/probes/calls.js";
import { usageProbe } from "../../machine/probes/usage.js";
import { writtenProbe } from "../../machine/probes/written.js";
import type { Recording } from "../../machine/recording.js";
import { countBefore, packEvent, playFrames, type Script, type ScriptEvent } from "../../machine/script.js";
import type { Rom } from "../../rom/rom.js";
import type { ConsoleLine } from "../replies.js";
import { Checkpoints } from "./checkpoints.js";
import { countFrame, type FrameStats, noFrames } from "./frame-stats.js";

/** What a run does to the world. A replay makes no sound and no save, and repeats no line or fault. */
export interface RunOutput {
  /** `live` is false for a line that the terminal should not get, as when a rebuilt ROM replays the keys so far. */
  log(line: ConsoleLine, live: boolean): void;
  fault(fault: Fault): void;
  sound(sound: Sound): void;
  save(before: Uint8Array, after: Uint8Array): void;
  /** Called with the whole run, before a part of its history that holds keys or a fault is deleted. */
  losing(run: Recording): void;
}

export type KeyChange = Omit<ScriptEvent, "frame">;

interface RunCheckpoint extends Required<Checkpoint> {
  slots: number;
  stats: FrameStats;
}

export class Run {
  readonly machine: Machine;
  readonly checkpoints: Checkpoints<RunCheckpoint>;
  /** Every key so far. It reaches beyond `frame` while the run is rewound. */
  readonly history: Script;
  stats = noFrames();
  #live: boolean;
  /** Frames from this one on have never been run. */
  #unseen = 0;
  #endsInFault = false;
  #store: Uint8Array;

  /** With a `history`, this is the same run again on another ROM or clock, and even its boot is a replay. */
  constructor(
    rom: Rom,
    options: Partial<MachineOptions>,
    private readonly output: RunOutput,
    history?: Script,
  ) {
    this.history = structuredClone(history) ?? { events: [], length: 0 };
    this.#live = !history;
    this.#store = options.store ?? new Uint8Array();
    const onEvent = (event: DeviceEvent, frame: number | null): void => this.#handle(event, frame);
    this.machine = new Machine(rom, options, { probes: [usageProbe, callsProbe, writtenProbe], onEvent });
    this.machine.probe(callsProbe).take();
    const { memory, ram, store } = this.machine;
    // The usage probe keeps a byte for each byte of RAM, and `written` a bit for each byte of memory.
    this.checkpoints = new Checkpoints(memory.length + ram.length + memory.length / 8 + store.length);
    this.#offerCheckpoint();
    if (this.machine.fault) output.fault(this.machine.fault);
  }

  /** How many frames have run, one that faulted included. */
  get frame(): number {
    const { frame, fault } = this.machine;
    return fault && fault.frame !== null ? frame + 1 : frame;
  }

  get earliest(): number {
    return this.checkpoints.all[0].frame;
  }

  get past(): History {
    return { ...this.history, checkpoints: this.checkpoints.all };
  }

  get rewound(): boolean {
    return this.frame < this.history.length;
  }

  /** Runs a new frame after `keys`. Whatever history lay ahead is cut off. */
  play(keys: KeyChange[]): void {
    const { frame, history } = this;
    if (this.rewound) {
      this.#reportLossFrom(this.#nextEvent);
      this.#endsInFault = false;
      history.events.length = this.#nextEvent;
      this.checkpoints.dropAfter(frame);
      this.#unseen = frame;
      this.output.log({ frame, text: "Rewound; playing on from here", remark: true }, false);
    }
    const held = new Set(this.machine.keysDown);
    for (const { code, down } of keys) {
      if (held.has(code) === down) continue;
      if (down) held.add(code);
      else held.delete(code);
      history.events.push(packEvent({ frame, code, down }));
    }
    history.length = frame + 1;
    this.#runFrame(true);
  }

  /** Runs the history again, a frame at each step. */
  *replayTo(frame: number): Generator<void> {
    while (this.frame < frame && !this.machine.fault) yield this.#runFrame(false);
  }

  /** Restores the last checkpoint before `frame`, unless replaying from the present frame gets there sooner. */
  approach(frame: number): void {
    const checkpoint = this.checkpoints.before(frame);
    if (!checkpoint || (checkpoint.frame <= this.frame && this.frame <= frame)) return;
    this.machine.restore(checkpoint.snapshot);
    this.stats = structuredClone(checkpoint.stats);
    this.#store = this.machine.store;
  }

  /** Another run takes this one's place, with none of its history. */
  end(): void {
    this.#reportLossFrom(0);
  }

  /** The whole history, wherever the run is rewound to. */
  recording(): Recording {
    return this.#recordingOf({ ...this.history, events: [...this.history.events] });
  }

  /** The history from power-on to the present frame. */
  recordingToHere(): Recording {
    return this.#recordingOf({ events: this.history.events.slice(0, this.#nextEvent), length: this.frame });
  }

  get #nextEvent(): number {
    return countBefore(this.history.events, this.frame);
  }

  #handle(event: DeviceEvent, frame: number | null): void {
    const { output } = this;
    if (event.kind === "log") {
      if (frame === null || frame >= this.#unseen) output.log({ frame, text: event.text }, this.#live);
    } else if (event.kind === "save") {
      if (this.#live) output.save(this.#store, event.store);
      this.#store = event.store;
    } else if (this.#live && (event.kind === "tone" || event.kind === "vibration")) output.sound(event);
  }

  #recordingOf(script: Script): Recording {
    const { rom, options } = this.machine;
    return { romCrc: rom.crc, options, frames: script.length, script };
  }

  #reportLossFrom(event: number): void {
    if (event < this.history.events.length || this.#endsInFault) this.output.losing(this.recording());
  }

  #runFrame(live: boolean): void {
    const { machine } = this;
    this.#live = live;
    const [{ cycles, slots }] = playFrames(machine, this.history.events, machine.frame + 1);
    if (machine.fault) this.#endsInFault = true;
    if (machine.fault && machine.frame >= this.#unseen) this.output.fault(machine.fault);
    this.#unseen = Math.max(this.#unseen, this.frame);
    countFrame(this.stats, cycles, slots, machine.probe(callsProbe).take());
    if (!machine.fault) this.#offerCheckpoint();
  }

  #offerCheckpoint(): void {
    const { frame, slots } = this.machine;
    this.checkpoints.offer(slots, () => ({
      frame,
      slots,
      snapshot: this.machine.snapshot(),
      stats: structuredClone(this.stats),
      written: this.machine.probe(writtenProbe).take(),
    }));
  }
}
