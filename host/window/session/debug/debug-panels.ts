// What one page's debugger is looking at, and what that page has been sent.
import { unlessRefused } from "../../../base/errors.js";
import { memoize } from "../../../base/memoize.js";
import { printable } from "../../../base/printable.js";
import type { ChangeBreakpoint, LineBreakpoint } from "../../../debug/control/breakpoints.js";
import type { Debugger } from "../../../debug/control/debugger.js";
import { scopeOfName } from "../../../debug/locals/pointed-name.js";
import { lineStartsOf } from "../../../debug/replay/line-starts.js";
import { type Stop, shownCall } from "../../../debug/replay/stop-finder.js";
import type { Scope } from "../../../debug/variables/scope.js";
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
  #selected: { stop: Stop | null; call: number } | null = null;
  #pointer: { name: string; line: number } | null = null;
  #sent: Partial<DebugView> = {};

  showSource(file: number | null): void {
    this.#file = file;
  }

  showVariables(search: string | null): void {
    this.#showsVariables = search !== null;
    this.tree.search = search ?? "";
  }

  selectCall(stop: Stop | null, call: number): void {
    if (stop?.calls[call]) this.#selected = { stop, call };
  }

  pointAt(name: string | null, line: number): void {
    this.#pointer = name === null ? null : { name, line };
  }

  /** The variables as the selected call sees them. */
  scope(control: Debugger): Scope {
    return control.scope(this.#callOf(control.stop));
  }

  /** The parts that are not the very ones that were sent last. */
  news({ config, marks, player, control, lineCycles }: DebugContext): Partial<DebugView> {
    const listing = this.#file === null ? null : (listingsOf(config)[this.#file] ?? null);
    const profile = listing && lineCycles.profile(!player.standing);
    const view: DebugView = {
      ...filesOf(config),
      listing,
      margin: (listing && profile?.margins.get(listing.name)) ?? null,
      ranking: profile?.ranking ?? null,
      breakpoints: breakpointList(control),
      pins: marks.pins,
      variables: this.#showsVariables
        ? this.tree.view(control, this.#callOf(control.stop), this.#file, marks)
        : null,
      pointed: listing && this.#pointed(control, listing.name),
    };
    const sent = new Map(Object.entries(this.#sent));
    this.#sent = view;
    return Object.fromEntries(Object.entries(view).filter(([part, value]) => value !== sent.get(part)));
  }

  #callOf(stop: Stop | null): number | null {
    if (!stop) return null;
    return this.#selected?.stop === stop ? this.#selected.call : stop.calls.indexOf(shownCall(stop));
  }

  #pointed(control: Debugger, file: string): DebugView["pointed"] {
    if (!this.#pointer) return null;
    const { name, line } = this.#pointer;
    const calls = [this.scope(control), ...(control.stop?.scopes ?? [])];
    const scope = scopeOfName(name, { file, line }, control.debug, calls, control.scope(null));
    const row = unlessRefused(() => scope?.row(name));
    return row ? { name, type: printable(row.type), text: row.text } : null;
  }
}

function breakpointList({ debug, breakpoints, watchpoints, testOf }: Debugger): BreakpointList {
  const conditionOf = (breakpoint: LineBreakpoint | ChangeBreakpoint) => ({
    condition: breakpoint.condition?.text ?? null,
    problem: testOf(breakpoint).problem ?? null,
  });
  return {
    lines: breakpoints.lines.map((breakpoint) => ({
      place: { file: breakpoint.file, line: breakpoint.line },
      active: lineStartsOf(debug).indexOf(breakpoint) !== undefined,
      ...conditionOf(breakpoint),
    })),
    changes: breakpoints.changes.map((breakpoint) => ({
      name: breakpoint.name,
      active: watchpoints.some(({ name }) => name === breakpoint.name),
      ...conditionOf(breakpoint),
    })),
  };
}
