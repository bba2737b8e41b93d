// The source files that a report shows. Each is in the page once, however many runs and frames point at it.
import { memoize } from "../base/memoize.js";
import { MIB } from "../base/numbers.js";
import type { Place } from "../debug/place.js";
import type { SourceText } from "../debug/table.js";
import type { FoundRom } from "../loader/find-rom.js";
import { sourceReader } from "../loader/source-texts.js";
import type { SourceFile } from "./charts.js";

const MAX_TEXT_IN_PAGE = 2 * MIB;
/** Making a reader checks the digests of all sources, so that is done once for a ROM. */
const readerOf = memoize(sourceReader);

export class SourceFiles {
  readonly list: SourceFile[] = [];
  private readonly indices = new Map<string | undefined, number>();
  private room = MAX_TEXT_IN_PAGE;

  /** The index in `list` of the file that holds `place`, which is added if need be. */
  indexOf(found: FoundRom, place: Place): number {
    const file = found.debug().fileOf(place);
    const index = this.indices.get(file.path) ?? this.list.length;
    this.indices.set(file.path, index);
    this.list[index] ??= { path: file.name, ...this.ifItFits(readerOf(found)(file)) };
    return index;
  }

  /** `FILE_INDEX:LINE`, which the page's script follows. */
  linkTo(found: FoundRom, place: Place): string {
    return `${this.indexOf(found, place)}:${place.line}`;
  }

  private ifItFits(content: SourceText): SourceText {
    if ("problem" in content) return content;
    if (content.text.length > this.room) return { problem: "did not fit in the report" };
    this.room -= content.text.length;
    return content;
  }
}
