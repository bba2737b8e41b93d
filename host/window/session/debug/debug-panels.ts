// What one page's debugger is looking at, and what that page has been sent.
import { memoize } from "../../../base/memoize.js";
import type { Debugger } from "../../../debug/control/debugger.js";
import { lineStartsOf } from "../../../debug/replay/line-starts.js";
import type { BreakpointList, DebugView, Listing } from "../../debug-replies.js";
import type { RomConfig } from "../rom-config.js";
import type { RunController } from "../run-controller.js";
import type { LineCycles } from "./line-cycles.js";
import { type Marks, VariableTree } from "./variable-tree.js";

/** The parts of the debugger that last as long as one run of one build. */
export interface DebugContext extends Pick<RunController, "run" | "config" | "player"> {
  control: Debugger;
  marks: Marks;
  lineCycles: LineCycles;
}

/** These parts are made once for a build, so that they are sent once. */
const filesOf = memoize(({ debug, sources }: RomConfig) => ({
  files: sources.map(({ name, isLibrary }) => ({ name, isLibrary })),
  home: debug.placeOfFunction(debug.rom.module.exports.get("tick")) ?? debug.placeOf([0, 1]),
}));
const listingsOf = memoize(({ debug, sources }: RomConfig): Listing[] => {
  const { lines } = lineStartsOf(debug);
  return sources.map((source) => ({
    ...source,
    linesWithCode: lines.filter(({ file }) => file === source.name).map(({ line }) => line),
  }));
});

export class DebugPanels {
  readonly tree = new VariableTree();
  #showsVariables = false;
  /** An index into the ROM's files; null while no source is shown. */
  #file: number | null = null;
  #sent: Partial<DebugView> = {};

  showSource(file: number | null): void {
    this.#file = file;
  }

  showVariables(search: string | null): void {
    this.#showsVariables = search !== null;
    this.tree.search = search ?? "";
  }

  /** The parts that are not the very ones that were sent last. */
  news({ config, marks, player, control, lineCycles }: DebugContext): Partial<DebugView> {
    const listing = this.#file === null ? null : (listingsOf(config)[this.#file] ?? null);
    const view: DebugView = {
      ...filesOf(config),
      listing,
      margin: listing && lineCycles.margin(listing.name, !player.standing),
      breakpoints: breakpointList(control),
      variables: this.#showsVariables
        ? this.tree.view({ debug: config.debug, state: control.state }, marks)
        : null,
    };
    const sent = new Map(Object.entries(this.#sent));
    this.#sent = view;
    return Object.fromEntries(Object.entries(view).filter(([part, value]) => value !== sent.get(part)));
  }
}

function breakpointList({ debug, breakpoints, watchpoints }: Debugger): BreakpointList {
  return {
    lines: breakpoints.lines.map((place) => ({
      place,
      active: lineStartsOf(debug).indexOf(place) !== undefined,
    })),
    changes: breakpoints.changes.map((name) => ({
      name,
      active: watchpoints.some((each) => each.name === name),
    })),
  };
}
