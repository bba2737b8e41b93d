import type { BreakpointList } from "../../debug-replies.js";
import type { Player } from "../player.js";
import { LineCycles } from "./line-cycles.js";
import type { Marks } from "./marks.js";
import { type DebugEvents, Stopper } from "./stopper.js";
import type { Target } from "./target.js";

/** The parts of the debugger that last as long as one run of one build. */
export class DebuggedRun {
  readonly stopper: Stopper;
  readonly lineCycles: LineCycles;

  constructor(
    readonly target: Target,
    readonly marks: Marks,
    readonly player: Player,
    events: DebugEvents,
  ) {
    marks.follow(target.files);
    this.stopper = new Stopper(target, marks, player, events);
    this.lineCycles = new LineCycles(target, events);
  }

  get breakpoints(): BreakpointList {
    const { marks, target } = this;
    const watched = this.stopper.watched.map(({ name }) => name);
    return {
      lines: marks.lines.map((place) => ({ place, active: target.hasCode(place) })),
      changes: marks.changes.map((name) => ({ name, active: watched.includes(name) })),
    };
  }

  close(): void {
    this.stopper.leave();
    this.lineCycles.close();
  }
}
