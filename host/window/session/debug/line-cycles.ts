// Cycles by line. A second machine replays the latest frames to count them, and only while a page shows them.
import { sum } from "../../../base/numbers.js";
import type { DebugInfo } from "../../../debug/debug-info.js";
import { rankLines } from "../../../debug/profile/ranking.js";
import { checkpointBefore } from "../../../debug/replay/replayer.js";
import { Machine } from "../../../machine/machine.js";
import { linesProbe } from "../../../machine/probes/lines.js";
import { playFrames } from "../../../machine/script.js";
import { MARGIN_FRAMES, type Margin } from "../../debug-replies.js";
import type { Run } from "../run.js";
import { inSlices } from "../slices.js";

/** What work in the background tells the session. */
export interface BackgroundEvents {
  changed(): void;
  failed(error: unknown): void;
}

export class LineCycles {
  #machine: Machine | undefined;
  #margins = new Map<string, Margin>();
  /** The point in the run that the margins are for, or soon will be. */
  #measuredAt = "";
  #cancel: (() => void) | null = null;

  constructor(
    private readonly run: Run,
    private readonly debug: DebugInfo,
    private readonly events: BackgroundEvents,
  ) {}

  /** The latest that is known. If that is out of date, `changed` is called when there is a newer. */
  margin(file: string, isPlaying: boolean): Margin | null {
    const { run } = this;
    // In play, going from checkpoint to checkpoint runs each frame only once more.
    const checkpoint = isPlaying ? run.checkpoints.before(run.frame) : undefined;
    const end = checkpoint?.frame ?? run.frame;
    const point = `${end} ${(checkpoint?.snapshot.clock ?? run.machine).totalCycles}`;
    if (!this.#cancel && point !== this.#measuredAt) {
      this.#measuredAt = point;
      const done = (margins: Map<string, Margin>): void => {
        this.#margins = margins;
        this.#cancel = null;
        this.events.changed();
      };
      this.#cancel = inSlices(this.#measure(end), done, this.events.failed);
    }
    return this.#margins.get(file) ?? null;
  }

  close(): void {
    this.#cancel?.();
  }

  *#measure(end: number): Generator<unknown, Map<string, Margin>> {
    const { run, debug } = this;
    const first = Math.max(run.earliest, end - MARGIN_FRAMES);
    this.#machine ??= new Machine(debug.rom, run.machine.options, { probes: [linesProbe] });
    const machine = this.#machine;
    machine.restore(checkpointBefore(run.past, first).snapshot);
    yield* playFrames(machine, run.history.events, first);
    machine.probe(linesProbe).reset();
    yield* playFrames(machine, run.history.events, end);

    const lines = rankLines(machine.probe(linesProbe).take(), debug);
    const frames = end - first;
    const total = sum(lines, "cycles") / frames;
    const margins = new Map<string, Margin>();
    for (const { place, cycles, waits, spills, instructionMisses } of lines) {
      if (!place) continue;
      const margin = margins.get(place.file) ?? { file: place.file, total, lines: [] };
      margins.set(place.file, margin);
      margin.lines.push({
        line: place.line,
        cycles: cycles / frames,
        waits: waits / frames,
        spills: spills / frames,
        instructionMisses: instructionMisses / frames,
      });
    }
    return margins;
  }
}
