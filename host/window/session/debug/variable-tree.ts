// The rows of one page's Variables panel. Only those that are in view are read.
import { sameBytes } from "../../../base/bytes.js";
import { unlessRefused } from "../../../base/errors.js";
import { printable } from "../../../base/printable.js";
import type { Breakpoints } from "../../../debug/control/breakpoints.js";
import type { DebugInfo } from "../../../debug/debug-info.js";
import type { VariableRow } from "../../../debug/variables/display.js";
import type { MachineState } from "../../../debug/variables/reader.js";
import type { TreeRow, VariablesView } from "../../debug-replies.js";

const MAX_ROWS = 1000;
const MAX_OPEN = 256;

/** What the user has marked in one ROM. It outlasts a reset and a rebuild. */
export interface Marks {
  breakpoints: Breakpoints;
  /** The variables that stay at the top of the list. */
  pins: string[];
}

export interface Values {
  debug: DebugInfo;
  state: MachineState;
}

export class VariableTree {
  search = "";
  /** How many members each open row shows. */
  readonly #open = new Map<string, number>();
  /** The latest values, and those that were shown before them. */
  #latest: Values | undefined;
  #earlier: Values | undefined;

  expand(name: string, members: number): void {
    this.#open.delete(name);
    if (members > 0) this.#open.set(name, members);
    const [oldest] = this.#open.keys();
    if (this.#open.size > MAX_OPEN) this.#open.delete(oldest);
  }

  view(values: Values, marks: Marks): VariablesView {
    const { debug, state } = values;
    const { variables } = debug;
    if (state !== this.#latest?.state) [this.#earlier, this.#latest] = [this.#latest, values];
    // Values cannot be compared across builds, which lay out memory differently.
    const before = this.#earlier?.debug === debug ? this.#earlier.state : state;
    const places = new Map(variables.all.map(({ name, place }) => [name, debug.placeOf(place)]));

    const flatten = (roots: VariableRow[]): TreeRow[] => {
      const rows: TreeRow[] = [];
      const add = (row: VariableRow, parent: string, depth: number): void => {
        if (rows.length === MAX_ROWS) return;
        const { name, type, text, childCount, location } = row;
        const shown = Math.min(childCount, this.#open.get(name) ?? 0);
        rows.push({
          name,
          label: printable(name.slice(parent.length).replace(/^\./, "")),
          type: printable(type),
          text,
          depth,
          members: childCount,
          shown,
          place: places.get(name) ?? null,
          isStored: location !== null,
          isChanged: before !== state && hasChanged(row, values, before),
          isPinned: marks.pins.includes(name),
          breaks: marks.breakpoints.changes.includes(name),
        });
        if (shown > 0)
          for (const member of variables.children(name, state, 0, shown)) add(member, name, depth + 1);
      };
      for (const root of roots) add(root, "", 0);
      return rows;
    };
    const pinned = flatten(marks.pins.map((name) => rowOf(name, values) ?? missing(name)));
    const found = flatten(this.search ? matching(this.search, values) : ownVariables(values));
    return { pinned, found, isCut: found.length === MAX_ROWS, hasAny: places.size > 0 };
  }
}

/** The project's, without its constants. */
function ownVariables({ debug: { variables, table }, state }: Values): VariableRow[] {
  return variables.all.flatMap(({ name, place, storage }) => {
    const row = place && table.files[place[0]]?.isLibrary ? null : variables.row(name, state);
    return row && (row.location || storage.kind === "gone") ? [row] : [];
  });
}

/** Any variable or field with `search` in its name, and whatever has just that name, such as an item. */
function matching(search: string, values: Values): VariableRow[] {
  const [{ variables }, state] = [values.debug, values.state];
  const fits = ({ name }: { name: string }): boolean => name.toLowerCase().includes(search.toLowerCase());
  const rows = variables.all.flatMap((variable) => {
    if (fits(variable)) return [variables.row(variable.name, state)];
    return variables.children(variable.name, state).filter((row) => !row.name.endsWith("]") && fits(row));
  });
  const exact = rowOf(search, values);
  return exact ? [exact, ...rows.filter(({ name }) => name !== search)] : rows;
}

function rowOf(name: string, { debug, state }: Values): VariableRow | null {
  return unlessRefused(() => debug.variables.row(name, state));
}

function missing(name: string): VariableRow {
  return { name, type: "", text: "(not in this build)", location: null, childCount: 0 };
}

function hasChanged(row: VariableRow, { debug, state }: Values, before: MachineState): boolean {
  const old = rowOf(row.name, { debug, state: before });
  if (old && old.text !== row.text) return true;
  // A container's text shows only its first items.
  if (row.childCount === 0 || !row.location || "global" in row.location) return false;
  const { address, bytes } = row.location;
  return !sameBytes(
    before.memory.subarray(address, address + bytes),
    state.memory.subarray(address, address + bytes),
  );
}
