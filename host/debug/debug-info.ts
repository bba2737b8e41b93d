// Answers questions about a ROM's source: which function, line and calls an instruction belongs to.
import { countWhile } from "../base/sorted.js";
import type { StackEntry } from "../machine/fault.js";
import type { RomFunction } from "../rom/module.js";
import type { Rom } from "../rom/rom.js";
import type { FileLine } from "../rom/symbols.js";
import type { Place } from "./place.js";
import type { CodeRange, DebugTable, LineRange, SourceFile, Variable } from "./table.js";
import { Variables } from "./variables/variables.js";

/** A call in progress, as the source has it. */
export interface Call {
  function: string;
  /** Where the function has got to. */
  place: Place | null;
  /** Whether that place is in the author's own code. */
  isOwn: boolean;
}

/** Rust gives this name to the author's panic handler, which only reports what went wrong further out. */
const PANIC_HANDLER = /\brust_begin_unwind$/;

/** The call to blame: the innermost in the author's own code, or else the innermost that has a line. */
export function ownCall(calls: Call[]): Call {
  const own = calls.find((call) => call.isOwn && !PANIC_HANDLER.test(call.function));
  return own ?? calls.find(({ place }) => place) ?? calls[0];
}

/** The compiler makes up such a function to fill in default arguments. */
export function isMadeUp(functionName: string): boolean {
  return functionName.endsWith("@varargs");
}

function isBlockOf(variable: Variable, name: string, place: FileLine | null): boolean {
  return (
    variable.block !== null && `${variable.place}` === `${place}` && `/${variable.name}`.endsWith(`/${name}`)
  );
}

export class DebugInfo {
  readonly variables: Variables;
  /** The functions that have code, in the order in which it lies in the file. */
  private readonly functions: RomFunction[];

  /** Without a table, only functions are known. */
  constructor(
    readonly rom: Rom,
    readonly table: DebugTable = { files: [], lines: [] },
  ) {
    this.functions = rom.module.functions.filter(({ imported }) => !imported);
    this.variables = new Variables(rom, table);
  }

  /** The function whose code holds this offset in the ROM file. */
  functionAt(offset: number): RomFunction | null {
    return this.functions[countWhile(this.functions, ({ code }) => code[0].start <= offset) - 1] ?? null;
  }

  placeAt(offset: number | null): Place | null {
    return offset === null ? null : this.placeOf(this.rangeAt(offset)?.place);
  }

  isEarlyAt(offset: number): boolean {
    return this.rangeAt(offset)?.isEarly ?? false;
  }

  /** Where the function with this index in the ROM begins. */
  placeOfFunction(index = -1): Place | null {
    return this.placeAt(this.rom.module.functions[index]?.code[0]?.start ?? null);
  }

  placeOf(entry: FileLine | null | undefined): Place | null {
    const file = entry && this.table.files[entry[0]];
    return file ? { file: file.name, line: entry[1] } : null;
  }

  fileOf(place: Place): SourceFile {
    return this.table.files.find(({ name }) => name === place.file) as SourceFile;
  }

  /** The function that the line at `offset` is written in, then each that it was inlined into, outwards. */
  callsAt(offset: number): Call[] {
    return this.nestingAt(offset).map(({ name, at }) => this.callAt(name, at));
  }

  /** For each of `callsAt(offset)`, the variables that its code sees just before that instruction. */
  scopesAt(offset: number, outer = this.variables): Variables[] {
    const holds = ({ start, end }: CodeRange): boolean => start <= offset && offset < end;
    const inScope = (this.table.locals ?? []).filter(({ scope }) => scope.some(holds));
    return this.nestingAt(offset).map(({ at, inlinedCall }) => {
      const byName = new Map<string, Variable>();
      for (const { name, place, type, locations, ...local } of inScope) {
        const storage = locations.find(holds)?.storage ?? { kind: "optimised out" };
        // A constant that stands for a reserved block is shown as that block, as it is from anywhere else.
        const block =
          storage.kind === "constant" ? outer.all.find((each) => isBlockOf(each, name, place))?.block : null;
        if (local.inlinedCall === inlinedCall)
          byName.set(name, { name, place, type, storage, block: block ?? null });
      }
      return outer.seenFrom([...byName.values()], at?.[0] ?? null);
    });
  }

  /** A machine's stack with its inlined calls spelt out, innermost first. */
  callsOf(stack: StackEntry[]): Call[] {
    return stack.flatMap(({ function: name, offset }) =>
      offset === null ? [this.callAt(name, null)] : this.callsAt(offset),
    );
  }

  private nestingAt(offset: number): { name: string; at: FileLine | null; inlinedCall: number | null }[] {
    const { inlinedCalls = [] } = this.table;
    const calls = [];
    const range = this.rangeAt(offset);
    let [at, index] = [range?.place ?? null, range?.inlinedCall ?? -1];
    while (inlinedCalls[index]) {
      const { function: name, place, within } = inlinedCalls[index];
      if (!isMadeUp(name)) calls.push({ name, at, inlinedCall: index });
      at = place;
      // Only a damaged table points forwards, and that could lead in a circle.
      index = within !== null && within < index ? within : -1;
    }
    const outermost = this.functionAt(offset);
    return outermost ? [...calls, { name: outermost.name, at, inlinedCall: null }] : calls;
  }

  private callAt(name: string, at: FileLine | null): Call {
    const isOwn = at !== null && this.table.files[at[0]]?.isLibrary === false;
    return { function: name, place: this.placeOf(at), isOwn };
  }

  private rangeAt(offset: number): LineRange | null {
    const { lines } = this.table;
    const range = lines[countWhile(lines, ({ start }) => start <= offset) - 1];
    return range && this.functionAt(range.start) === this.functionAt(offset) ? range : null;
  }
}
