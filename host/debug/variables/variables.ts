// A ROM's variables by name: those at the top of its files, its reserved blocks, and the locals of one call.
import { InputError } from "../../base/errors.js";
import { formatAddress } from "../../base/numbers.js";
import { quote } from "../../base/printable.js";
import { suggestion } from "../../base/suggestion.js";
import type { Location } from "../../machine/probes/watch-reader.js";
import type { Rom } from "../../rom/rom.js";
import type { DataType, DebugTable, Variable } from "../table.js";
import { assign } from "./assign.js";
import { asGroup, type Json, memberName, toJson, toRow, type VariableRow } from "./display.js";
import { checkPath } from "./native-types.js";
import { NativeValues } from "./native-values.js";
import { initialState, type MachineState, StateReader } from "./reader.js";
import { type DataValue, isGroup, isUnknown, unknown, Values } from "./values.js";

/** A name that has been checked. Where its value lies may change with the state, as a queue's first item does. */
export interface ResolvedName {
  /** Null for a constant, and for what is not there now. */
  location(state: MachineState): Location | null;
  /** Null too for what is not there now: an item past a stack's length, or a field behind a null reference. */
  read(state: MachineState): Json;
  /** Changes `state`. If part of the value is refused, the parts before it have been written. */
  write(state: MachineState, value: unknown): void;
  /** The value itself, of which nothing has been read yet. */
  find(state: MachineState): DataValue | null;
  /** All that `read` looks at, references and lengths included. Its result changes only if one of these does. */
  dependsOn(state: MachineState): Location[];
}

/** A field, or an index. */
type Step = string | number;
type Finder = (values: Values) => DataValue | null;

const GONE = "(gone: the optimiser removed it)";
const DEEPEST_NATIVE_NAME = 8;
const STEP = /(?:\.|->)([^.[\]-]+)|\[(\d+)\]/gy;

/** The `bug` of `bug.hp`, or the `shots` of `shots[2]`. */
export function firstWord(name: string): string {
  return name.split(/[.[]|->/)[0];
}

export class Variables {
  readonly all: Variable[];
  private readonly types: DataType[];
  private index: Map<string, Variable[]> | undefined;

  constructor(
    private readonly rom: Rom,
    private readonly table: DebugTable,
    /** These hide other variables of the same names. A state that they are read from must have `locals`. */
    readonly locals: Variable[] = [],
    /** The index of the file whose variables go by their plain names, as they do in its source. */
    private readonly file: number | null = null,
  ) {
    this.all = table.variables ?? [];
    this.types = table.types ?? [];
  }

  /** The variables as the code of one call sees them. */
  seenFrom(locals: Variable[], file = this.file): Variables {
    return new Variables(this.rom, this.table, locals, file);
  }

  /** Takes `hero`, `hero.lives`, `shots[2]`, `walls[y][x]`, `trail.length`, `menu/state`, or the address of a byte. */
  resolve(name: string): ResolvedName {
    const { find, root } = this.parse(name);
    if (root?.storage.kind === "gone") {
      throw new InputError(
        `${quote(root.name)} is gone: nothing depends on its value, so the optimiser removed it`,
      );
    }
    const read = (values: Values): Json => {
      const value = find(values);
      return value && toJson(value);
    };
    return {
      location: (state) => find(this.valuesIn(state))?.location ?? null,
      read: (state) => read(this.valuesIn(state)),
      write: (state, value) => {
        const values = this.valuesIn(state);
        const target = find(values);
        if (!target) throw new InputError(`${quote(name)} is not there now, so it cannot be set`);
        assign(name, target, value, values.reader);
      },
      find: (state) => find(this.valuesIn(state)),
      dependsOn: (state) => {
        const values = this.valuesIn(state);
        read(values);
        return values.reader.locations;
      },
    };
  }

  /** A row of a tree of variables. */
  row(name: string, state: MachineState): VariableRow {
    const value = this.parse(name).find(this.valuesIn(state));
    return toRow(name, value ?? { type: "", location: null, read: () => "(not there now)" });
  }

  /** Up to `count` of the rows below `name`. */
  children(name: string, state: MachineState, start = 0, count = 100): VariableRow[] {
    const found = this.parse(name).find(this.valuesIn(state));
    const value = found && asGroup(found);
    if (!value) return [];
    return Array.from({ length: Math.min(count, value.count() - start) }, (_, nth) =>
      toRow(memberName(name, value, start + nth), value.member(start + nth)),
    );
  }

  /** The field, item or block that holds a byte; null for padding, the LCD and free RAM. */
  nameAt(address: number, state = initialState(this.rom)): string | null {
    const blocks = this.table.blocks ?? [];
    const block = blocks.findIndex((block) => covers(block, address));
    if (block < 0) return null;
    const root = this.all.find((variable) => variable.block === block);
    let { name } = blocks[block];
    let value = root && this.valueOf(root, this.valuesIn(state));
    // In AssemblyScript a block holds a record, a list or a grid's rows. What those refer to lies in other blocks.
    const isNative = this.table.nativeTypes !== undefined;
    for (let depth = 0; value && isGroup(value) && depth < (isNative ? DEEPEST_NATIVE_NAME : 2); depth++) {
      const index = value.location && covers(value.location, address) ? value.indexAt(address) : -1;
      if (!(index >= 0 && index < value.count())) break;
      name = memberName(name, value, index);
      value = value.fields && !isNative ? undefined : value.member(index);
    }
    return name;
  }

  private valuesIn(state: MachineState): Values {
    return new Values(this.types, new StateReader(this.rom, state));
  }

  private valueOf(variable: Variable, values: Values): DataValue {
    const { storage } = variable;
    const { nativeTypes } = this.table;
    const { name } = (nativeTypes ?? this.types)[variable.type];
    if (storage.kind === "gone") return { type: name, location: null, read: () => GONE };
    if (storage.kind === "optimised out") return unknown(name);
    if (storage.kind === "expression") {
      return new NativeValues(nativeTypes ?? [], values.reader).ofVariable(variable.type, storage.steps);
    }
    const type = this.types[variable.type];
    if (storage.kind === "local") {
      const bits = values.reader.local(storage.index);
      return bits === null ? unknown(type.name) : values.at(type, bits);
    }
    const block = this.untypedBlockOf(variable);
    if (block) return values.bytes(block);
    return values.at(type, storage.kind === "global" ? { global: storage.index } : BigInt(storage.value));
  }

  /** For `const BUFFER = reserveBytes(64)`, the bytes are of more interest than their address. */
  private untypedBlockOf({ block, type }: Variable): { address: number; bytes: number } | null {
    const found = block === null ? undefined : this.table.blocks?.[block];
    const isUntyped = ["integer", "address"].includes(this.types[type].kind);
    return found && isUntyped ? { address: found.address, bytes: found.bytes } : null;
  }

  private parse(name: string): { find: Finder; root: Variable | null } {
    if (/^0x[\da-f]+$/i.test(name)) {
      const [address, last] = [Number(name), this.rom.memoryBytes - 1];
      if (address > last)
        throw new InputError(`${quote(name)} is outside the memory, which ends at ${formatAddress(last)}`);
      return { find: (values) => values.byte(address), root: null };
    }
    const root = this.rootOf(name);
    const rest = name.slice(root.name.length);
    const matches = [...rest.matchAll(STEP)];
    if (matches.map(([text]) => text).join("") !== rest) {
      throw new InputError(`${quote(name)} is not a name such as hero, hero.lives or shots[2]`);
    }
    const steps = matches.map(([, field, index]): Step => field ?? Number(index));
    if (this.table.nativeTypes) checkPath(this.table.nativeTypes, root, steps);
    else this.checkSteps(root, steps);
    return { root, find: (values) => steps.reduce(follow, this.valueOf(root, values)) };
  }

  /** Every variable that can be named. One that hides another comes before it. */
  private get byFirstWord(): Map<string, Variable[]> {
    if (this.index) return this.index;
    const ofFile = this.all
      .filter(({ name, place }) => place?.[0] === this.file && name.includes("/"))
      .map((variable) => ({ ...variable, name: variable.name.replace(/.*\//, "") }));
    this.index = new Map();
    for (const variable of [...this.locals, ...ofFile, ...this.all]) {
      const word = firstWord(variable.name);
      this.index.set(word, [...(this.index.get(word) ?? []), variable]);
    }
    return this.index;
  }

  /** A variable's own name may hold a dot, as `Config.size` does, so the longest that fits is the one. */
  private rootOf(name: string): Variable {
    if (!this.table.variables) {
      throw new InputError(
        "this ROM has no debug information, so its variables have no names; give an address",
      );
    }
    const word = firstWord(name);
    const fitting = (this.byFirstWord.get(word) ?? []).filter(
      ({ name: own }) => name.startsWith(own) && /^($|[.[]|->)/.test(name.slice(own.length)),
    );
    const [longest] = fitting.sort((a, b) => b.name.length - a.name.length);
    if (longest) return longest;
    const names = [...this.byFirstWord.values()].flat().map((variable) => variable.name);
    const namesakes = names.filter((own) => own.endsWith(`/${word}`));
    if (namesakes.length > 0) {
      throw new InputError(
        `${quote(word)} needs its file's name: ${namesakes.map((own) => quote(own)).join(" or ")}`,
      );
    }
    const hint = suggestion(word, names) || suggestion(name, names);
    throw new InputError(`there is no variable ${quote(word)}${hint}`);
  }

  /** Refuses a step that no state could allow, so that a typo is not taken for a value that is not there. */
  private checkSteps(root: Variable, steps: Step[]): void {
    const list = (item: number): DataType => ({ kind: "list", name: "", layout: "IntArray", item });
    // The items of an untyped block and the cells of a grid are plain numbers, which have no entry in the table.
    const [NUMBER, ROW] = [-1, -2];
    const typeAt = (index: number): DataType | undefined =>
      index === ROW ? list(NUMBER) : this.types[index];
    let type = this.untypedBlockOf(root) ? list(NUMBER) : typeAt(root.type);
    // A reserved block keeps the size that it has at power-on.
    let reserved = root.block === null ? null : this.valueOf(root, this.valuesIn(initialState(this.rom)));
    let name = root.name;
    for (const step of steps) {
      const isContainer = type?.kind === "list" || type?.kind === "Grid";
      if (typeof step === "number") {
        if (!isContainer) throw new InputError(`${quote(name)} has no items`);
        const room =
          reserved && isGroup(reserved) ? (reserved.capacity ?? reserved.count)() : Number.POSITIVE_INFINITY;
        if (step >= room) throw new InputError(`${quote(name)} has no item ${step}; it has room for ${room}`);
        reserved = type?.kind === "Grid" ? follow(reserved, step) : null;
        type = typeAt(type?.kind === "list" ? type.item : ROW);
        name += `[${step}]`;
        continue;
      }
      const fields =
        type?.kind === "record" ? type.fields : isContainer ? [{ name: "length", type: NUMBER }] : [];
      const field = fields.find((field) => field.name === step);
      const names = fields.map((field) => field.name);
      if (!field)
        throw new InputError(`${quote(name)} has no field ${quote(step)}${suggestion(step, names)}`);
      [type, reserved, name] = [typeAt(field.type), null, `${name}.${step}`];
    }
  }
}

function follow(value: DataValue | null, step: Step): DataValue | null {
  if (value && isUnknown(value)) return value;
  if (value && !isGroup(value) && value.target) {
    if (typeof step === "number") return value.target(step);
    return follow(value.target(0), step);
  }
  if (!value || !isGroup(value)) return null;
  if (step === "length" && !value.fields) return { type: "i32", location: null, read: value.count };
  const index = typeof step === "number" ? step : (value.fields?.indexOf(step) ?? -1);
  return index >= 0 && index < value.count() ? value.member(index) : null;
}

function covers({ address, bytes }: { address: number; bytes: number }, byte: number): boolean {
  return byte >= address && byte < address + bytes;
}
