// Fills a debug table from the DWARF that clang and rustc write.
import type { Dwarf } from "../../dwarf/dwarf.js";
import { staticVariables } from "../../dwarf/statics.js";
import type { Module } from "../../rom/module.js";
import type { DebugTable } from "../table.js";
import { Code } from "./code.js";
import { Files, type FindFile } from "./files.js";
import { readGlobals } from "./globals.js";
import { Scopes } from "./scopes.js";
import { Types } from "./types.js";

/** DWARF that cannot be used gives an empty table with a warning. */
export function readDwarf(
  dwarf: Dwarf,
  module: Module,
  findFile: FindFile = ({ whole }) => whole,
): DebugTable {
  const { result, problem } = dwarf.read((units): DebugTable => {
    const [code, files, types] = [new Code(module, dwarf.codeStart), new Files(findFile), new Types()];
    const scopes = new Scopes(code, files, types);
    for (const unit of units) {
      code.notePrologues(unit);
      scopes.addFunctions(unit.root);
    }
    const lines = code.lines(units, files);
    const globals = readGlobals(staticVariables(units, module.memoryBytes), module.memoryStack, files, types);
    const { inlinedCalls, locals } = scopes;
    return { files: files.all, lines, inlinedCalls, locals, ...globals, nativeTypes: types.finish() };
  });
  const warning = `the ROM's DWARF is ignored, since ${problem}; so it has no lines or variables`;
  return result ?? { files: [], lines: [], warning };
}
