// The functions of a profile, by name and source line.

import type { DebugInfo } from "../debug/debug-info.js";
import { formatPlace } from "../debug/place.js";
import type { CallNode } from "../machine/probes/call-tree.js";
import { functionCosts } from "./profile.js";

export interface FunctionProfile {
  name: string;
  calls: number;
  /** Cycles in the function itself. */
  self: number;
  /** Those of them that were spent waiting for memory. */
  waits: number;
  /** With all that it calls. */
  total: number;
  /** `file:line`, or null without a source map. */
  source: string | null;
}

/** The rows that the JSON and the library give, the most self cycles first. */
export function functionProfiles(profile: CallNode, debug: DebugInfo): FunctionProfile[] {
  return functionCosts(profile).map(({ offset, ...cost }) => ({
    ...cost,
    source: formatPlace(debug.placeAt(offset)),
  }));
}
