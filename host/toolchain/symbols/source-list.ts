import type * as as from "assemblyscript";
import { getOrAdd } from "../../base/maps.js";
import type { FileLine } from "../../rom/symbols.js";
import { isLibrary, mappedPath } from "../compiler/sources.js";
import type { CompilerLine } from "./place.js";

/** The files that a source map names, numbered as they are first used. */
export class SourceList {
  private readonly indices = new Map<string, number>();

  constructor(private readonly parsed: as.Source[]) {}

  place({ path, line }: CompilerLine): FileLine {
    return [getOrAdd(this.indices, path, () => this.indices.size), line];
  }

  /** No path leads from a map to the SDK or the standard library on every computer, so the map holds their text. */
  fields(): { sources: string[]; sourcesContent: (string | null)[] } {
    const paths = [...this.indices.keys()];
    const textOf = (path: string): string | null =>
      this.parsed.find(({ normalizedPath }) => normalizedPath === path)?.text ?? null;
    return {
      sources: paths.map(mappedPath),
      sourcesContent: paths.map((path) => (isLibrary(path) ? textOf(path) : null)),
    };
  }
}
