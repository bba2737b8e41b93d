import * as as from "assemblyscript";
import binaryen from "assemblyscript/binaryen";
import { InputError } from "../base/errors.js";
import { packagePath } from "../files/package.js";
import { PAGE_BYTES, RAM_START } from "../rom/layout.js";
import { placeOf } from "./call-sites.js";
import { checkDiagnostics } from "./diagnostics.js";
import { FirmwareCompiler } from "./firmware-compiler.js";
import type { Flash } from "./flash.js";
import { readFont } from "./font.js";
import { HandsetCompiler } from "./handset-compiler.js";
import { readableNames } from "./names.js";
import { shownPath } from "./paths.js";
import { nameSection } from "./sections.js";
import { parseSources, SDK } from "./sources.js";
import type { Workspace } from "./workspace.js";

/** What firmware is compiled for. A generator has no target. */
interface Target {
  memoryBytes: number;
  /** The source of "handset-sim/flash". */
  flashNames: string;
  mapUrl: string;
}

const OPTIMIZE_LEVEL = 3;
// Sizes in Binaryen's expression nodes. A leaf function has no calls and no loops.
const TINY_FUNCTION = 16;
const SMALL_LEAF_FUNCTION = 48;

/** Compiles `entry` and what it imports. The fonts and its string literals are added to `flash`. */
export function compile(entry: string, flash: Flash, workspace: Workspace, target: Target | null) {
  const program = as.newProgram(optionsFor(target));
  const generated: Record<string, string> = { "handset-sim/sdk/fonts/index": addFonts(flash, workspace) };
  if (target) generated["handset-sim/flash"] = target.flashNames;
  try {
    parseSources(program, entry, generated, workspace);
    checkDiagnostics(program, workspace.dir);
    const compiler = target
      ? new FirmwareCompiler(program, flash, target.memoryBytes - RAM_START)
      : new HandsetCompiler(program, flash);
    const module = compiler.compile();
    const warnings = checkDiagnostics(program, workspace.dir);
    if (!module.validate())
      throw new InputError(`${shownPath(entry)}: the compiler made invalid code of this`);
    neverInline(module, compiler.maybeRecursive);
    if (target) inlineOnlyTinyFunctions(module);
    module.optimize(OPTIMIZE_LEVEL, 0, true, false);
    const { ramReserved, callSites } = compiler;
    return { ...emit(program, module, target?.mapUrl ?? "map"), callSites, ramReserved, warnings };
  } catch (error) {
    if (error instanceof InputError) throw error;
    // The compiler can trip over a program after it has said what is wrong with it.
    checkDiagnostics(program, workspace.dir);
    throw new InputError(`${shownPath(entry)}: the compiler failed on this program (${error})`);
  } finally {
    program.module.dispose();
  }
}

function optionsFor(target: Target | null): as.Options {
  const options = as.newOptions();
  as.setRuntime(options, as.Runtime.Stub);
  as.setOptimizeLevelHints(options, OPTIMIZE_LEVEL, 0);
  as.setSourceMap(options, true);
  as.setMemoryBase(options, RAM_START);
  as.addGlobalAlias(options, "abort", `${SDK}runtime/abort/abort`);
  if (target) {
    as.setInitialMemory(options, target.memoryBytes / PAGE_BYTES);
    as.setMaximumMemory(options, target.memoryBytes / PAGE_BYTES);
  } else as.setExportStart(options, "_start");
  return options;
}

/** Returns the module that assembly/sdk/fonts/index.d.ts declares. */
function addFonts(flash: Flash, { inputs }: Workspace): string {
  const constants = ["small", "large"].map((name) => {
    const address = flash.add(readFont(packagePath("assembly/sdk/fonts", `${name}.font`), inputs));
    // Only an inlined constant is free as a parameter's default.
    return `@inline export const ${name.toUpperCase()}_FONT: Font = changetype<Font>(${address});`;
  });
  return ['import { Font } from "../graphics/font";', ...constants].join("\n");
}

/** The optimiser would inline a tiny recursive function over and over, doubling the code each time. */
function neverInline(module: as.Module, names: string[]): void {
  for (const name of names) {
    module.setPassArgument("no-inline", name);
    module.runPasses(["no-inline"]);
  }
}

/** Left alone, the optimiser folds nearly everything into `tick`, and a profile would show nothing else. */
function inlineOnlyTinyFunctions(module: as.Module): void {
  // `optimize` sets its own limits and then runs its passes, so ours go in between.
  const runPasses = module.runPasses.bind(module);
  module.runPasses = (passes) => {
    module.setAlwaysInlineMaxSize(TINY_FUNCTION);
    module.setOneCallerInlineMaxSize(TINY_FUNCTION);
    module.setFlexibleInlineMaxSize(SMALL_LEAF_FUNCTION);
    module.setAllowInliningFunctionsWithLoops(false);
    module.setPartialInliningIfs(0);
    runPasses(passes);
  };
}

function emit(program: as.Program, module: as.Module, mapUrl: string) {
  module.setDebugInfo(false);
  const { output, sourceMap } = module.toBinary(mapUrl);
  const view = binaryen.wrapModule(module.ref);
  const functions = Array.from({ length: view.getNumFunctions() }, (_, index) =>
    view.getFunctionByIndex(index),
  );
  // In the binary, imports have the first indices.
  const ordered = [
    ...functions.filter((ref) => !as.getFunctionBody(ref)),
    ...functions.filter(as.getFunctionBody),
  ];
  const internalNames = ordered.map((ref) => as.getFunctionName(ref) ?? "");
  const files = program.sources.map((source) => source.internalPath);
  return {
    wasm: Buffer.concat([output, nameSection(readableNames(internalNames, files))]),
    sourceMap: sourceMap ?? "",
    declarations: internalNames.map((name) => declarationOf(program.instancesByName.get(name))),
  };
}

function declarationOf(element: as.Element | undefined) {
  if (!(element instanceof as.Function) || element.is(as.CommonFlags.Ambient)) return null;
  const { range } = element.identifierNode;
  return range.source.isNative ? null : { name: element.internalName, place: placeOf(range) };
}
