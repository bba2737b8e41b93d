// Walks DWARF's functions, blocks and inlined calls, and lists the calls and the locals.
import { TAG } from "../../dwarf/codes.js";
import type { Entry } from "../../dwarf/entries.js";
import { constant, decodeExpression, littleEndian, type Step } from "../../dwarf/expression.js";
import { locationList, rangesOf } from "../../dwarf/ranges.js";
import { demangle } from "../../rom/demangle.js";
import type { InlinedCall } from "../../rom/symbols.js";
import type { CodeRange, Local } from "../table.js";
import type { Code, Owner } from "./code.js";
import { type Files, isInLibrary } from "./files.js";
import type { Types } from "./types.js";

/** The function whose code is being walked. */
interface Frame {
  /** The steps that push the address of its frame. */
  base: Step[];
  /** The frame holds nothing before this offset. */
  readyAt: number;
}

type Location = CodeRange & { steps: Step[] };

export class Scopes {
  readonly inlinedCalls: InlinedCall[] = [];
  readonly locals: Local[] = [];

  constructor(
    private readonly code: Code,
    private readonly files: Files,
    private readonly types: Types,
  ) {}

  /** Adds every function in or below the entry that has code in the ROM. */
  addFunctions(entry: Entry): void {
    for (const child of entry.children) this.addFunctions(child);
    const ranges = entry.tag === TAG.function ? this.code.inFile(rangesOf(entry)) : [];
    if (ranges.length === 0) return;
    const base = entry.value("frameBase")?.raw;
    const steps = base instanceof Uint8Array ? decodeExpression(base, entry.unit) : [];
    const frame: Frame = {
      base: steps.length > 0 ? steps.filter(({ op }) => op !== "value") : [{ op: "unknown" }],
      readyAt: this.code.prologueEnds.get(ranges[0].start) ?? 0,
    };
    const owner = { inlinedCall: null, isLibrary: isInLibrary(entry) };
    this.code.assign(entry.unit, ranges, owner);
    this.addScope(entry, ranges, owner, frame);
  }

  private addScope(entry: Entry, ranges: CodeRange[], owner: Owner, frame: Frame): void {
    if (!owner.isLibrary) {
      for (const variable of variablesOf(entry)) this.addLocal(variable, ranges, owner, frame);
    }
    for (const child of entry.childrenWith(TAG.block, TAG.inlinedCall)) {
      const inner = this.code.inFile(rangesOf(child));
      const innerOwner = child.tag === TAG.block ? owner : this.addCall(child, owner);
      if (innerOwner !== owner) this.code.assign(child.unit, inner, innerOwner);
      this.addScope(child, inner, innerOwner, frame);
    }
  }

  private addCall(call: Entry, caller: Owner): Owner {
    const { inlinedCall: within, callerPlace } = caller;
    const place =
      callerPlace ?? this.files.place(call.unit, call.number("callFile") ?? -1, call.number("callLine") ?? 0);
    if (isInLibrary(call)) return { inlinedCall: within, isLibrary: true, callerPlace: place };
    return {
      inlinedCall: this.inlinedCalls.push({ function: functionName(call), place, within }) - 1,
      isLibrary: false,
    };
  }

  private addLocal(entry: Entry, scope: CodeRange[], { inlinedCall }: Owner, frame: Frame): void {
    const name = entry.text("name");
    // Clang makes up a variable for the length of an array that is sized at run time.
    if (!name || name.startsWith("__vla_")) return;
    entry.unit.sections.count(scope.length);
    const claimed = this.locationsOf(entry, scope);
    // A variable that has an address can be changed through it, and LLVM then goes on giving the old value.
    const inMemory = claimed.filter(
      ({ steps }) => steps.length > 0 && steps.every(({ op }) => op !== "value"),
    );
    const locations = (inMemory.length > 0 ? inMemory : claimed).map((each) => this.inFrame(each, frame));
    const [place, type] = [this.files.declaration(entry), this.types.indexOf(entry.reference("type"))];
    this.locals.push({ name, place, type, inlinedCall, scope, locations });
  }

  private locationsOf(entry: Entry, scope: CodeRange[]): Location[] {
    const location = entry.value("location");
    if (location && !(location.raw instanceof Uint8Array)) {
      return this.code.inFile(locationList(location)).map(({ start, end, expression }) => ({
        start,
        end,
        steps: decodeExpression(expression, location.unit),
      }));
    }
    const steps = location
      ? decodeExpression(location.raw as Uint8Array, location.unit)
      : constantSteps(entry);
    return steps.length > 0 ? scope.map((range) => ({ start: range.start, end: range.end, steps })) : [];
  }

  /** LLVM lets a location run on after its wasm local has been given to another value, so it is ended there. */
  private inFrame({ start, end, steps }: Location, frame: Frame): Local["locations"][number] {
    const reuses = steps.map((step) =>
      step.op === "local" ? this.code.afterNextWrite(step.index, start) : end,
    );
    return {
      start: steps.some(({ op }) => op === "frame base") ? Math.max(start, frame.readyAt) : start,
      end: reuses.reduce((a, b) => Math.min(a, b), end),
      storage: {
        kind: "expression",
        steps: steps.flatMap((step) => (step.op === "frame base" ? frame.base : step)),
      },
    };
  }
}

/** The steps for a variable that always has the same value, or none for any other. */
export function constantSteps(variable: Entry): Step[] {
  const value = variable.value("constantValue")?.raw;
  if (value === undefined || typeof value === "string") return [];
  return [constant(value instanceof Uint8Array ? littleEndian(value) : value), { op: "value" }];
}

/** A Rust function goes by its path, as it does in the ROM's section of names. */
function functionName(entry: Entry): string {
  const symbol = entry.text("linkageName") ?? "";
  const path = demangle(symbol);
  return path === symbol ? (entry.text("name") ?? "(unnamed)") : path;
}

/** An inlined copy leaves out the variables of which nothing is left, but their names are still in scope. */
function variablesOf(scope: Entry): Entry[] {
  const own = scope.childrenWith(TAG.parameter, TAG.variable);
  const copied = new Set(own.map(({ origin }) => origin));
  const original = scope.origin?.childrenWith(TAG.parameter, TAG.variable) ?? [];
  scope.unit.sections.count(original.length);
  return [...original.filter((variable) => !copied.has(variable)), ...own];
}
