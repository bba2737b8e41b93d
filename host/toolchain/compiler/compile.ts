import * as as from "assemblyscript";
import { libraryFiles } from "assemblyscript/asc";
import { InputError } from "../../base/errors.js";
import { PAGE_BYTES, RAM_START } from "../../base/layout.js";
import { shownPath } from "../../files/paths.js";
import { nameSection } from "../../wasm/writer.js";
import type { Flash } from "../assets/flash.js";
import { checkLiterals } from "../fonts/literals.js";
import { optimise } from "../optimiser/optimise.js";
import { allFunctions, nameOf } from "../optimiser/tree.js";
import { writeBinary } from "../symbols/binary.js";
import { readableNames } from "../symbols/names.js";
import type { Origins } from "../symbols/source-map.js";
import { recordVariables } from "../symbols/variables.js";
import type { Workspace } from "../workspace.js";
import { keepLinesApart } from "./corrections/syntax.js";
import { crashAt } from "./crashes.js";
import { checkDiagnostics, shownPlace } from "./diagnostics.js";
import { FirmwareCompiler } from "./firmware-compiler.js";
import { GeneratorCompiler } from "./generator-compiler.js";
import type { HandsetCompiler } from "./handset-compiler.js";
import { sdkModules } from "./sdk-modules.js";
import { PANIC_FILES } from "./sdk-names.js";
import { compilerOptions, readSettings } from "./settings.js";
import { parseSources } from "./sources.js";
import { FIRMWARE_SUBSTITUTES, filesOf, GENERATOR_SUBSTITUTES } from "./substitutes.js";
import { UnitTestCompiler } from "./unit-test-compiler.js";

/** What firmware is compiled for. A generator has no target. */
interface Target {
  /** In bytes, if the manifest gives it. */
  memory: number | undefined;
  /** The source of "handset-sim/flash". */
  flashNames: string;
  mapUrl: string;
  isForTests: boolean;
}

/** Compiles `entry` and what it imports. The fonts and its string literals are added to `flash`. */
export function compile(entry: string, flash: Flash, workspace: Workspace, target: Target | null) {
  const settings = readSettings(workspace.inputs, target?.memory);
  const kind = target ? "firmware" : "generator";
  const program = as.newProgram(compilerOptions(settings, kind));
  const check = () => checkDiagnostics(program, kind, workspace.dir);
  const generated = sdkModules(program, flash, workspace.inputs, kind);
  if (target) generated["handset-sim/flash"] = target.flashNames;
  // A generator has an allocator, so it keeps the standard library's strings.
  else generated.string = libraryFiles.string;
  const implied = [...PANIC_FILES, ...filesOf(target ? FIRMWARE_SUBSTITUTES : GENERATOR_SUBSTITUTES)];
  let compiler: HandsetCompiler | undefined;
  try {
    keepLinesApart(program);
    parseSources(program, entry, generated, implied, workspace);
    check();
    const Firmware = target?.isForTests ? UnitTestCompiler : FirmwareCompiler;
    compiler = target
      ? new Firmware(program, flash, settings.maximumMemory * PAGE_BYTES - RAM_START)
      : new GeneratorCompiler(program, flash);
    program.initialize();
    checkLiterals(program, target && flash.fonts, workspace);
    const module = compiler.compile();
    const warnings = check();
    if (!module.validate())
      throw new InputError(`${shownPath(entry)}: the compiler made invalid code of this`);
    const { ramReserved, lines, ram } = compiler;
    // Only firmware is debugged, and a generator may have types that firmware cannot.
    const variables = target ? recordVariables(compiler) : () => ({ types: [], variables: [] });
    optimise(module, settings, lines);
    if (compiler instanceof GeneratorCompiler) {
      compiler.refuseDevices();
      check();
    }
    const { sources } = program;
    const { output, originAt, lineTable } = writeBinary(module, lines, target?.mapUrl ?? "map");
    const functions = allFunctions(module).map(nameOf);
    const wasm = Buffer.concat([output, nameSection(readableNames(functions, sources))]);
    const origins: Origins = {
      sources,
      functions,
      lineTable,
      blocks: ram.blocks,
      ownerNames: compiler.ownerNames(),
      ...variables(),
    };
    return { wasm, ramReserved, warnings, origins, originAt };
  } catch (error) {
    if (error instanceof InputError) throw error;
    // The compiler can trip over a program after it has said what is wrong with it.
    check();
    const code = compiler?.usersCode;
    throw crashAt(code ? shownPlace(code.range, workspace.dir) : shownPath(entry), error);
  } finally {
    program.module.dispose();
  }
}
