import type { CallNode } from "../machine/call-tree.js";
import { formatSourceLine, type RomFile, sourceLines } from "../toolchain/source-lines.js";
import { functionCosts } from "./profile.js";

export interface FunctionProfile {
  name: string;
  calls: number;
  /** Cycles in the function itself. */
  self: number;
  /** With all that it calls. */
  total: number;
  /** `file:line`, or null without a source map. */
  source: string | null;
}

/** The `limit` functions with the most self cycles, and where each is written. */
export function locatedCosts(profile: CallNode, file: RomFile, limit?: number): FunctionProfile[] {
  const sourceOf = sourceLines(file);
  return functionCosts(profile)
    .slice(0, limit)
    .map(({ offset, ...cost }) => ({ ...cost, source: formatSourceLine(sourceOf(offset)) || null }));
}
