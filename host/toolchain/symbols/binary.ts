// Writes a module as a .wasm file, and finds the site of each instruction in that file.
import { TraceMap, traceSegment } from "@jridgewell/trace-mapping";
import * as as from "assemblyscript";
import type { Rom } from "../../rom/rom.js";
import type { Instruction } from "../../wasm/code.js";
import type { LineTracker } from "../optimiser/line-tracker.js";
import { allFunctions, functionsWithCode, nameOf, nodesOf } from "../optimiser/tree.js";
import { NOWHERE, type Site } from "./sites.js";

/** From this offset in the ROM file up to the next entry's, the code comes from `site`. */
export interface LineEntry {
  offset: number;
  site: Site;
}

/** The module's bytes, and a function that gives their line table once they have been read as a ROM. */
export function writeBinary(module: as.Module, lines: LineTracker, mapUrl: string) {
  // Only Binaryen knows where each node ends up, and it tells that in a source map. So a site's id goes in as a line.
  const file = module.addDebugInfoFile("sites");
  for (const func of functionsWithCode(module)) {
    for (const node of nodesOf(as.getFunctionBody(func))) {
      module.setDebugLocation(func, node, file, lines.siteOf(node).id + 1, 0);
    }
  }
  module.setDebugInfo(false);
  const { output, sourceMap } = module.toBinary(mapUrl);
  const declarations = allFunctions(module).map((func) => lines.declarations.get(nameOf(func)) ?? NOWHERE);
  const lineTable = (rom: Rom): LineEntry[] => {
    const map = new TraceMap(sourceMap ?? "");
    const siteAt = (offset: number): Site => lines.sites.all[traceSegment(map, 0, offset)?.[2] ?? NOWHERE.id];
    return rom.module.functions.flatMap(({ code }, index) => entriesOf(code, declarations[index], siteAt));
  };
  return { output, lineTable };
}

function entriesOf(code: Instruction[], declaration: Site, siteAt: (offset: number) => Site): LineEntry[] {
  const entries: LineEntry[] = [];
  // An `else` or an `end` belongs to the instruction that opened it, and the last `end` to the function.
  const open = [declaration];
  for (const { op, start } of code) {
    let site = siteAt(start);
    if (op === "block" || op === "loop" || op === "if") open.push(site);
    if (op === "else" || op === "end") site = open[open.length - 1];
    if (op === "end") open.pop();
    // A profile charges a function's entry to its first instruction.
    if (entries.length === 0 && declaration !== NOWHERE) site = declaration;
    if (site !== entries.at(-1)?.site) entries.push({ offset: start, site });
  }
  return entries;
}
