import { getOrAdd } from "../../base/maps.js";
import { isLibrary } from "../compiler/sources.js";
import type { CompilerLine } from "./place.js";

/** Where a piece of code comes from: a line of a function and, if that was inlined, the call that it replaced. */
export interface Site {
  /** No two sites have the same. */
  id: number;
  /** The compiler's name for the function. */
  function: string;
  /** Null for code that the compiler made up. */
  place: CompilerLine | null;
  inlinedAt: Site | null;
}

export const NOWHERE: Site = { id: 0, function: "", place: null, inlinedAt: null };

/** Makes each site only once, so that sites can be compared with `===`. */
export class Sites {
  private readonly byKey = new Map<string, Site>();

  /** Library code that is inlined counts as the line that called it, which is the one to mend. */
  at(name: string, place: CompilerLine, call: Site | null = null): Site {
    const inlinedAt = call === NOWHERE ? null : call;
    if (inlinedAt && isLibrary(place.path)) return inlinedAt;
    const key = `${inlinedAt?.id} ${place.line} ${name} ${place.path}`;
    return getOrAdd(this.byKey, key, () => ({ id: this.byKey.size + 1, function: name, place, inlinedAt }));
  }

  /** What `site` becomes when the function that holds it is inlined at `call`. */
  inlined(site: Site, call: Site): Site {
    if (!site.place) return call;
    return this.at(site.function, site.place, site.inlinedAt ? this.inlined(site.inlinedAt, call) : call);
  }
}
