// Writes the module that the machine runs in place of the ROM's own.
import { InputError, messageOf } from "../../base/errors.js";
import { PAGE_BYTES } from "../../base/layout.js";
import { Assembler } from "../../wasm/assembler.js";
import { EXTERNAL } from "../../wasm/sections.js";
import { intSignature, type Signature } from "../../wasm/types.js";
import { type ModulePlan, writeModule } from "../../wasm/writer.js";
import { entryPoints } from "../call-graph.js";
import type { CostModel } from "../cost/model.js";
import type { Rom } from "../rom.js";
import { writeBody } from "./body.js";
import { type Context, typeIndex } from "./context.js";
import { HostMemoryLayout } from "./host-memory.js";
import type { Linker, Probe } from "./probe.js";
import { TrapSites } from "./sites.js";
import { writeEntryTrampoline, writeImportTrampoline } from "./trampolines.js";

/**
 * From module `host` it imports `memory`, the ROM's own imports by their names, and the probes' callbacks. It exports
 * each global as `global:INDEX`, and each function that the host may enter as `function:INDEX`. It has neither data
 * segments nor a start function: the host applies and calls those at every reset.
 */
export interface InstrumentedProgram extends Pick<Context, "romBase" | "firstFunction" | "sites"> {
  compiled: WebAssembly.Module;
  /** In the order in which the probes were given. */
  probes: ReturnType<Probe["install"]>[];
}

interface HostFunction {
  name: string;
  signature: Signature;
}

const programs = new WeakMap<Rom, { model: CostModel; probes: Probe[]; program: InstrumentedProgram }[]>();

/** Instruments and compiles a ROM, once for each cost model and list of probes. */
export function programFor(rom: Rom, model: CostModel, probes: Probe[]): InstrumentedProgram {
  const known = programs.get(rom) ?? [];
  const sameProbes = (others: Probe[]) =>
    others.length === probes.length && others.every((probe, nth) => probe === probes[nth]);
  const found = known.find((entry) => entry.model === model && sameProbes(entry.probes));
  if (found) return found.program;
  const program = compile(rom, model, probes);
  programs.set(rom, [...known, { model, probes, program }]);
  return program;
}

function compile(rom: Rom, model: CostModel, wanted: Probe[]): InstrumentedProgram {
  const layout = new HostMemoryLayout(rom.flash.length);
  const hostFunctions = rom.module.functions.flatMap(({ imported, signature }): HostFunction[] =>
    imported ? [{ name: imported.name, signature }] : [],
  );
  let probeLocals = 0;
  const linker: Linker = {
    module: rom.module,
    flashBytes: rom.flash.length,
    reserve: (bytes) => layout.reserve(bytes),
    reserveLocal: () => probeLocals++,
    importCallback: (name, params, results = 0) =>
      hostFunctions.push({ name, signature: intSignature(params, results) }) - 1,
  };
  const probes = wanted.map((probe) => probe.install(linker));
  const out = new Assembler(4096 + 3 * rom.sizes.code);
  const program = {
    probes,
    romBase: layout.romBase,
    firstFunction: hostFunctions.length,
    sites: new TrapSites(),
  };
  writeModule(out, planModule({ ...program, out, rom, model, probeLocals }, hostFunctions));
  try {
    return { ...program, compiled: new WebAssembly.Module(out.bytes()) };
  } catch (error) {
    // Metering adds parameters and code. Any other complaint means that the code was rewritten wrongly.
    if (!/limit|maximum|too (many|big|large)/i.test(messageOf(error))) throw error;
    throw new InputError(`the ROM is past a limit of the engine once it is metered (${messageOf(error)})`);
  }
}

function planModule(context: Context, hostFunctions: HostFunction[]): ModulePlan {
  const { rom, romBase, firstFunction } = context;
  const { types, functions, globals, elements, tableSize } = rom.module;
  const entries = entryPoints(rom.module);
  const firstEntry = firstFunction + functions.length;
  return {
    types: allTypes(types, hostFunctions),
    imports: hostFunctions.map(({ name }, index) => ({ name, type: typeIndex.host(rom, index) })),
    memoryPages: (romBase + rom.memoryBytes) / PAGE_BYTES,
    functions: [
      ...functions.map((fn, index) => ({
        type: typeIndex.metered(rom, fn.type),
        write: () =>
          fn.imported ? writeImportTrampoline(context, fn.imported, index) : writeBody(context, fn, index),
      })),
      ...entries.map((fn) => ({ type: functions[fn].type, write: () => writeEntryTrampoline(context, fn) })),
    ],
    exports: [
      ...globals.map((_, index) => ({ name: `global:${index}`, kind: EXTERNAL.global, index })),
      ...entries.map((fn, nth) => ({
        name: `function:${fn}`,
        kind: EXTERNAL.function,
        index: firstEntry + nth,
      })),
    ],
    tableSize,
    elements: elements.map(({ offset, functions }) => ({
      offset,
      functions: functions.map((index) => firstFunction + index),
    })),
    globals,
  };
}

/** In the order that `typeIndex` expects. */
function allTypes(types: Signature[], hostFunctions: HostFunction[]): Signature[] {
  return [
    ...types,
    ...types.map(
      ({ params, results }): Signature => ({ params: [...params, "i64"], results: [...results, "i64"] }),
    ),
    ...types.map(({ results }) => ({ params: [], results })),
    ...hostFunctions.map(({ signature }) => signature),
  ];
}
