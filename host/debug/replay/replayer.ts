// Runs any frame of a history again, on a tracer, by way of the checkpoint before it.
import type { Snapshot } from "../../machine/machine.js";
import type { WriteSet } from "../../machine/probes/written.js";
import { countBefore, playFrames } from "../../machine/script.js";
import { BOOT } from "./moment.js";
import type { Tracer, Watch } from "./tracer.js";

export interface Checkpoint {
  /** The snapshot was taken just before this frame and its keys. */
  frame: number;
  snapshot: Snapshot;
  /**
   * What was written since the checkpoint before, from the run's `writtenProbe`. Without it a search for a write gives
   * the same answer, but must replay every frame on the way: seconds for a minute of play.
   */
  written?: WriteSet;
}

/** A run's past. */
export interface History {
  /** There is at least one, and the oldest comes first. Boot is in reach as long as the first is that of frame 0. */
  checkpoints: readonly Checkpoint[];
  /** The key events, packed as in a `Script`. */
  events: number[];
  /** How many frames have run, one that faulted included. */
  length: number;
}

export function firstFrame({ checkpoints }: History): number {
  return checkpoints[0].frame || BOOT;
}

/** The latest checkpoint at or before a frame that is in reach. */
export function checkpointBefore({ checkpoints }: History, frame: number): Checkpoint {
  return checkpoints.findLast((checkpoint) => checkpoint.frame <= frame) ?? checkpoints[0];
}

export class Replayer {
  /** The tracer has run on from this checkpoint, with these key events. */
  private position: { checkpoint: Checkpoint; keys: string } | null = null;

  constructor(readonly tracer: Tracer) {}

  /** Frames that are asked for in turn are each run once. */
  replay(history: History, frame: number, watch: Watch): void {
    const { tracer } = this;
    if (frame === BOOT) {
      this.position = null;
      tracer.boot(watch);
      return;
    }
    const { machine } = tracer;
    const { events } = history;
    const checkpoint = checkpointBefore(history, frame);
    const keysSoFar = (): string =>
      events.slice(countBefore(events, checkpoint.frame), countBefore(events, machine.frame)).join();
    // The keys differ once the run has been rewound and played on in another way.
    const isInStep = this.position?.checkpoint === checkpoint && this.position.keys === keysSoFar();
    if (!isInStep || machine.frame > frame || machine.fault) machine.restore(checkpoint.snapshot);
    Array.from(playFrames(machine, events, frame));
    tracer.runFrame(events, watch);
    this.position = { checkpoint, keys: keysSoFar() };
  }
}
