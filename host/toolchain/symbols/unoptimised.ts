// Keeps a copy of the code from before the optimiser runs, and says which of its wasm locals holds each local of the
// source. The optimiser drops, merges and reorders those values, so the debugger runs this copy to learn them.
import * as as from "assemblyscript";
import { toBase64 } from "../../base/bytes.js";
import { unlessRefused } from "../../base/errors.js";
import { getOrAdd } from "../../base/maps.js";
import { loadRom, type Rom } from "../../rom/rom.js";
import type { Unoptimised } from "../../rom/symbols.js";
import { nameSection } from "../../wasm/writer.js";
import { toBigInt } from "../compiler/long.js";
import type { RecordingCompiler } from "../compiler/recording-compiler.js";
import { allFunctions, allGlobals, functionsWithCode, nameOf, setBody } from "../optimiser/tree.js";
import { type LineEntry, writeWithOrigins } from "./binary.js";
import { localsFedBy } from "./data-flow.js";
import { encodeLines } from "./mappings.js";
import { readableNames } from "./names.js";
import { placeOf } from "./place.js";
import type { DeclaredLocal, Scope } from "./scopes.js";
import { NOWHERE, type Site } from "./sites.js";
import type { SourceList } from "./source-list.js";
import type { TypeTable } from "./types.js";

type StoredLocal = Unoptimised["locals"][number];

interface Origin {
  site: Site;
  scope: Scope | null;
}

/** Make it before the optimiser runs. */
export class UnoptimisedCode {
  private readonly functions: string[];
  private readonly globals: (string | null)[];
  /** For each function, the index in the file of each of the compiler's locals. */
  private readonly localIndices: number[][];
  private readonly typeOf = new Map<DeclaredLocal, number>();
  private readonly origins = new Map<Scope | null, Map<Site, Origin>>();
  private readonly binary: ReturnType<typeof writeWithOrigins<Origin>>;

  /** `assigned` has the names of the globals that some code writes. */
  constructor(
    private readonly compiler: RecordingCompiler,
    types: TypeTable,
    private readonly assigned: Set<string | null>,
  ) {
    const { module } = compiler;
    this.functions = allFunctions(module).map(nameOf);
    this.globals = allGlobals(module).map(as.getGlobalName);
    this.localIndices = allFunctions(module).map(indicesInFile);
    this.binary = this.write();
    for (const innermost of this.origins.keys()) {
      for (let scope = innermost; scope; scope = scope.caller) {
        for (const local of scope.locals) getOrAdd(this.typeOf, local, () => types.ofLocal(local));
      }
    }
  }

  /** Call this once the module is optimised. The function that it returns may be called when the module is gone. */
  compareWith(
    optimised: as.Module,
    mutableGlobals: Map<string | null, number>,
  ): (sources: SourceList) => Unoptimised | undefined {
    const kept = new Map(allFunctions(optimised).map((func, index) => [nameOf(func), index]));
    const romFunctions = this.functions.map((name) => kept.get(name) ?? null);
    const romGlobals = this.globals.map((name) => mutableGlobals.get(name) ?? null);
    // The compiler's own globals, whose names begin with a tilde, are always written just before they are read.
    const gone = this.globals.flatMap((name, index) =>
      this.assigned.has(name) && romGlobals[index] === null && !/^~(?!lib\/)/.test(name ?? "") ? [index] : [],
    );
    const isUnknown = localsFedBy(this.binary.output, gone);
    return (sources) => {
      const parsed = this.compiler.program.sources;
      const wasm = Buffer.concat([this.binary.output, nameSection(readableNames(this.functions, parsed))]);
      // Only the optimised code need keep to the handset's limits. If the copy does not, the ROM goes without locals.
      const rom = unlessRefused(() => loadRom(wasm));
      if (!rom) return undefined;
      const entries = this.binary.lineTable(rom);
      const sites = entries.map(({ offset, origin }) => ({ offset, origin: origin.site }));
      const { mappings, inlinedCalls, callAround } = encodeLines(sites, this.functions, parsed, sources);
      const locals = this.localsOf(rom, entries, callAround).map(({ local, func, ...rest }): StoredLocal => {
        const { name, index, constantIntegerValue } = local.element;
        const inFile = this.localIndices[func][index];
        const stored = isUnknown(func, inFile) ? null : { kind: "local" as const, index: inFile };
        return {
          name,
          place: local.range.source.isNative ? null : sources.place(placeOf(local.range)),
          type: this.typeOf.get(local) as number,
          storage: index < 0 ? { kind: "constant", value: `${toBigInt(constantIntegerValue)}` } : stored,
          ...rest,
        };
      });
      return { wasm: toBase64(wasm), mappings, inlinedCalls, locals, romFunctions, romGlobals };
    };
  }

  private write(): UnoptimisedCode["binary"] {
    const { module, lines, localScopes: scopes } = this.compiler;
    // A function's first instruction is given the line of its declaration, so it must not be one of a statement's.
    const bodies = functionsWithCode(module).map((func) => ({ func, body: as.getFunctionBody(func) }));
    for (const { func, body } of bodies)
      setBody(func, module.block(null, [module.drop(module.i32(0)), body], as.getExpressionType(body)));
    // An earlier build may have left Binaryen set to optimise as it writes.
    module.setGenerateStackIR(false);
    const binary = writeWithOrigins(module, "", {
      ofNode: (node) => this.originOf(lines.siteOf(node), scopes.scopeOf(node)),
      ofDeclaration: (name) =>
        this.originOf(lines.declarations.get(name) ?? NOWHERE, scopes.entries.get(name) ?? null),
      nowhere: this.originOf(NOWHERE, null),
    });
    for (const { func, body } of bodies) setBody(func, body);
    return binary;
  }

  private originOf(site: Site, scope: Scope | null): Origin {
    const bySite = getOrAdd(this.origins, scope, () => new Map());
    return getOrAdd(bySite, site, () => ({ site, scope }));
  }

  /** Each local, with the index of its function and the ranges of code in which it is in scope. */
  private localsOf({ module }: Rom, entries: LineEntry<Origin>[], callAround: (site: Site) => number | null) {
    const found = new Map<
      DeclaredLocal,
      Pick<StoredLocal, "scope" | "inlinedCall"> & { local: DeclaredLocal; func: number }
    >();
    let func = 0;
    entries.forEach(({ offset, origin }, nth) => {
      const endOf = (index: number): number => module.functions[index].code.at(-1)?.end ?? 0;
      while (endOf(func) <= offset) func++;
      const end = Math.min(entries[nth + 1]?.offset ?? endOf(func), endOf(func));
      let { site, scope }: { site: Site | null; scope: Scope | null } = origin;
      for (; site && scope; [site, scope] = [site.inlinedAt, scope.caller]) {
        for (const local of scope.locals) {
          const entry = found.get(local) ?? { local, func, inlinedCall: callAround(site), scope: [] };
          found.set(local, entry);
          const last = entry.scope.at(-1);
          if (last?.[1] === offset) last[1] = end;
          else entry.scope.push([offset, end]);
        }
      }
    });
    return [...found.values()];
  }
}

/** Binaryen writes the parameters first, and then the other locals by type, with the types in their first order. */
function indicesInFile(func: as.FunctionRef): number[] {
  const params = [...as.expandType(as.getFunctionParams(func)).keys()];
  const vars = as.getFunctionVars(func);
  const order = [...vars.keys()].sort((a, b) => vars.indexOf(vars[a]) - vars.indexOf(vars[b]));
  return [...params, ...vars.map((_, nth) => params.length + order.indexOf(nth))];
}
