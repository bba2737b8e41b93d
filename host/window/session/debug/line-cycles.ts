// Cycles by line. A second machine replays the latest frames to count them, and only while a page shows them.
import type { DebugInfo } from "../../../debug/debug-info.js";
import { callersProbe } from "../../../debug/profile/callers.js";
import { checkpointBefore } from "../../../debug/replay/replayer.js";
import { Machine } from "../../../machine/machine.js";
import { linesProbe } from "../../../machine/probes/lines.js";
import { playFrames } from "../../../machine/script.js";
import { MARGIN_FRAMES } from "../../debug-replies.js";
import type { Run } from "../run.js";
import { inSlices } from "../slices.js";
import { type LineProfile, lineProfile } from "./line-profile.js";

/** What work in the background tells the session. */
export interface BackgroundEvents {
  changed(): void;
  failed(error: unknown): void;
}

export class LineCycles {
  #machine: Machine | undefined;
  #profile: LineProfile | null = null;
  /** The point in the run that the profile is for, or soon will be. */
  #measuredAt = "";
  #cancel: (() => void) | null = null;

  constructor(
    private readonly run: Run,
    private readonly debug: DebugInfo,
    private readonly events: BackgroundEvents,
  ) {}

  /** The latest that is known. If that is out of date, `changed` is called when there is a newer. */
  profile(isPlaying: boolean): LineProfile | null {
    const { run } = this;
    // In play, going from checkpoint to checkpoint runs each frame only once more.
    const checkpoint = isPlaying ? run.checkpoints.before(run.frame) : undefined;
    const end = checkpoint?.frame ?? run.frame;
    const point = `${end} ${(checkpoint?.snapshot.clock ?? run.machine).totalCycles}`;
    if (!this.#cancel && point !== this.#measuredAt) {
      this.#measuredAt = point;
      const done = (profile: LineProfile): void => {
        this.#profile = profile;
        this.#cancel = null;
        this.events.changed();
      };
      this.#cancel = inSlices(this.#measure(end), done, this.events.failed);
    }
    return this.#profile;
  }

  close(): void {
    this.#cancel?.();
  }

  *#measure(end: number): Generator<unknown, LineProfile> {
    const { run, debug } = this;
    const first = Math.max(run.earliest, end - MARGIN_FRAMES);
    this.#machine ??= new Machine(debug.rom, run.machine.options, {
      probes: [linesProbe, callersProbe(debug)],
    });
    const machine = this.#machine;
    machine.restore(checkpointBefore(run.past, first).snapshot);
    yield* playFrames(machine, run.history.events, first);
    const [lines, callers] = [machine.probe(linesProbe), machine.probe(callersProbe(debug))];
    for (const reader of [lines, callers]) reader.reset();
    yield* playFrames(machine, run.history.events, end);
    return lineProfile(lines.take(), callers.take(), debug, end - first);
  }
}
