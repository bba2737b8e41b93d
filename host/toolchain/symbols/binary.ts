// Writes a module as a .wasm file, and finds the site of each instruction in that file.
import { TraceMap, traceSegment } from "@jridgewell/trace-mapping";
import * as as from "assemblyscript";
import type { Rom } from "../../rom/rom.js";
import type { Instruction } from "../../wasm/code.js";
import type { LineTracker } from "../optimiser/line-tracker.js";
import { allFunctions, functionsWithCode, type Node, nameOf, nodesOf } from "../optimiser/tree.js";
import { NOWHERE, type Site } from "./sites.js";

/** From this offset in the file up to the next entry's, the code comes from `origin`. */
export interface LineEntry<Origin = Site> {
  offset: number;
  origin: Origin;
}

/** Says where code comes from. Origins that are alike must be the same object. */
interface OriginFinder<Origin> {
  ofNode(node: Node): Origin;
  /** Null for a function that the compiler made up. */
  ofDeclaration(functionName: string): Origin | null;
  nowhere: Origin;
}

/** The module's bytes, and a function that gives their line table once they have been read as a ROM. */
export function writeBinary(module: as.Module, lines: LineTracker, mapUrl: string) {
  return writeWithOrigins(module, mapUrl, {
    ofNode: (node) => lines.siteOf(node),
    ofDeclaration(name) {
      const site = lines.declarations.get(name);
      return site?.place ? site : null;
    },
    nowhere: NOWHERE,
  });
}

export function writeWithOrigins<Origin>(module: as.Module, mapUrl: string, finder: OriginFinder<Origin>) {
  // Only Binaryen knows where each node ends up, and it tells that in a source map. So an origin goes in as a line.
  const file = module.addDebugInfoFile("origins");
  const numbers = new Map([[finder.nowhere, 0]]);
  for (const func of functionsWithCode(module)) {
    for (const node of nodesOf(as.getFunctionBody(func))) {
      const origin = finder.ofNode(node);
      const number = numbers.get(origin) ?? numbers.size;
      numbers.set(origin, number);
      module.setDebugLocation(func, node, file, number + 1, 0);
    }
  }
  module.setDebugInfo(false);
  const { output, sourceMap } = module.toBinary(mapUrl);
  const declarations = allFunctions(module).map((func) => finder.ofDeclaration(nameOf(func)));
  const [map, origins] = [new TraceMap(sourceMap ?? ""), [...numbers.keys()]];
  const originAt = (offset: number): Origin => origins[traceSegment(map, 0, offset)?.[2] ?? 0];
  const lineTable = (rom: Rom): LineEntry<Origin>[] =>
    rom.module.functions.flatMap(({ code }, index) =>
      entriesOf(code, declarations[index], finder.nowhere, originAt),
    );
  return { output, originAt, lineTable };
}

function entriesOf<Origin>(
  code: Instruction[],
  declaration: Origin | null,
  nowhere: Origin,
  originAt: (offset: number) => Origin,
): LineEntry<Origin>[] {
  const entries: LineEntry<Origin>[] = [];
  // An `else` or an `end` belongs to the instruction that opened it, and the last `end` to the function.
  const open = [declaration ?? nowhere];
  for (const { op, start } of code) {
    let origin = originAt(start);
    if (op === "block" || op === "loop" || op === "if") open.push(origin);
    if (op === "else" || op === "end") origin = open[open.length - 1];
    if (op === "end") open.pop();
    // Binaryen adds one after a loop that never ends. It stays with that loop.
    if (op === "unreachable" && origin === nowhere && entries.length > 0) continue;
    // A profile charges a function's entry to its first instruction.
    if (entries.length === 0) origin = declaration ?? origin;
    if (origin !== entries.at(-1)?.origin) entries.push({ offset: start, origin });
  }
  return entries;
}
