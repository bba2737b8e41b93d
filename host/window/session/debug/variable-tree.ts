// The rows of one page's Variables panel. Only those that are in view are read.
import { sameBytes } from "../../../base/bytes.js";
import { unlessRefused } from "../../../base/errors.js";
import { printable } from "../../../base/printable.js";
import type { Breakpoints } from "../../../debug/control/breakpoints.js";
import type { Debugger } from "../../../debug/control/debugger.js";
import { lastingName } from "../../../debug/control/watchpoints.js";
import type { DebugInfo } from "../../../debug/debug-info.js";
import { hasLocals } from "../../../debug/locals/unoptimised-copy.js";
import type { Stop } from "../../../debug/replay/stop-finder.js";
import type { Variable } from "../../../debug/table.js";
import type { VariableRow } from "../../../debug/variables/display.js";
import { isLocal, type Scope } from "../../../debug/variables/scope.js";
import type { TreeRow, VariablesView } from "../../debug-replies.js";

const MAX_ROWS = 1000;
const MAX_OPEN = 256;

/** What the user has marked in one ROM. It outlasts a reset and a rebuild. */
export interface Marks {
  breakpoints: Breakpoints;
  /** The variables that stay at the top of the list. */
  pins: string[];
}

/** What a page was shown at one moment. */
interface Shown {
  debug: DebugInfo;
  stop: Stop | null;
  outer: Scope;
}

export class VariableTree {
  search = "";
  /** How many members each open row shows. */
  readonly #open = new Map<string, number>();
  /** The latest values, and those that were shown before them. */
  #latest: Shown | undefined;
  #earlier: Shown | undefined;

  expand(name: string, members: number): void {
    this.#open.delete(name);
    if (members > 0) this.#open.set(name, members);
    const [oldest] = this.#open.keys();
    if (this.#open.size > MAX_OPEN) this.#open.delete(oldest);
  }

  /** `call` is an index into the stop's calls, and `file` into the ROM's files. */
  view(control: Debugger, call: number | null, file: number | null, marks: Marks): VariablesView {
    const { debug, stop } = control;
    const [outer, scope] = [control.scope(null), control.scope(call)];
    if (outer.state !== this.#latest?.outer.state)
      [this.#earlier, this.#latest] = [this.#latest, { debug, stop, outer }];
    // Values cannot be compared across builds, which lay out memory differently.
    const earlier = this.#earlier?.debug === debug ? this.#earlier : undefined;
    const earlierScope = (earlier && sameCall(earlier.stop, stop, call)) ?? earlier?.outer;

    let room = MAX_ROWS;
    const flatten = (roots: VariableRow[], from: Scope, before: Scope | undefined): TreeRow[] => {
      const { all, locals } = from.variables;
      const places = new Map([...all, ...locals].map(({ name, place }) => [name, place]));
      const rows: TreeRow[] = [];
      const add = (row: VariableRow, parent: string, depth: number): void => {
        if (room === 0) return;
        room--;
        const { name, type, text, childCount, location } = row;
        const shown = Math.min(childCount, this.#open.get(name) ?? 0);
        const isWatched = (lasting: string | null): boolean =>
          marks.breakpoints.changes.some((each) => each.name === lasting);
        rows.push({
          name,
          label: printable(name.slice(parent.length).replace(/^\./, "")),
          type: printable(type),
          text,
          depth,
          members: childCount,
          shown,
          place: debug.placeOf(places.get(name)),
          isStored: location !== null,
          isChanged: before !== undefined && hasChanged(row, from, before),
          isPinned: marks.pins.includes(name),
          breaks:
            marks.breakpoints.changes.length > 0 && isWatched(unlessRefused(() => lastingName(name, from))),
        });
        if (shown > 0) for (const member of from.children(name, shown)) add(member, name, depth + 1);
      };
      for (const root of roots) add(root, "", 0);
      return rows;
    };
    const inScope = (roots: VariableRow[]): TreeRow[] => flatten(roots, scope, earlierScope);
    const atTop = (variables: Variable[]): TreeRow[] =>
      flatten(storedRows(variables, outer), outer, earlier?.outer);
    const own = debug.variables.all.filter(({ place }) => !(place && debug.table.files[place[0]]?.isLibrary));
    const isOfFile = ({ place }: Variable): boolean => place?.[0] === file;
    const pinned = inScope(marks.pins.map((name) => rowOf(name, scope) ?? missing(name)));
    const lists = this.search
      ? { locals: [], ofFile: [], found: inScope(matching(this.search, scope)) }
      : {
          locals: inScope(scope.variables.locals.map(({ name }) => scope.row(name))),
          ofFile: atTop(debug.variables.all.filter(isOfFile)),
          found: atTop(own.filter((variable) => !isOfFile(variable))),
        };
    const hasAny = debug.variables.all.length > 0 || hasLocals(debug);
    return { pinned, call, ...lists, isCut: room === 0, hasAny };
  }
}

/** The scope that an earlier stop had for a call of the same function, at the same depth. */
function sameCall(earlier: Stop | null, stop: Stop | null, call: number | null): Scope | undefined {
  if (!earlier || !stop || call === null) return undefined;
  const index = call + earlier.calls.length - stop.calls.length;
  return earlier.calls[index]?.function === stop.calls[call].function ? earlier.scopes[index] : undefined;
}

/** Constants are left out. */
function storedRows(variables: Variable[], scope: Scope): VariableRow[] {
  return variables.flatMap(({ name, storage }) => {
    const row = scope.row(name);
    return row.location || storage.kind !== "constant" ? [row] : [];
  });
}

/** Any variable or field with `search` in its name, and whatever has just that name, such as an item. */
function matching(search: string, scope: Scope): VariableRow[] {
  const { locals, all } = scope.variables;
  const fits = (name: string): boolean => name.toLowerCase().includes(search.toLowerCase());
  const rows = [...new Set([...locals, ...all].map(({ name }) => name))].flatMap((name) =>
    fits(name)
      ? [scope.row(name)]
      : scope.children(name).filter((row) => !row.name.endsWith("]") && fits(row.name)),
  );
  const exact = rowOf(search, scope);
  return exact ? [exact, ...rows.filter(({ name }) => name !== search)] : rows;
}

function rowOf(name: string, scope: Scope): VariableRow | null {
  return unlessRefused(() => scope.row(name));
}

function missing(name: string): VariableRow {
  return { name, type: "", text: "(not in scope, or not in this build)", location: null, childCount: 0 };
}

function hasChanged(row: VariableRow, scope: Scope, before: Scope): boolean {
  const { name, text, childCount, location } = row;
  const old = rowOf(name, before);
  if (!old || isLocal(name, scope.variables) !== isLocal(name, before.variables)) return false;
  if (old.text !== text) return true;
  // A container's text shows only its first items.
  if (childCount === 0 || !location || "global" in location) return false;
  const bytesIn = (each: Scope): Uint8Array =>
    each.stateOf(name).memory.subarray(location.address, location.address + location.bytes);
  return !sameBytes(bytesIn(before), bytesIn(scope));
}
