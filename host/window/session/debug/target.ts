// One run of one build, as the debugger sees it. Nothing here costs anything until it is asked for.
import { printable } from "../../../base/printable.js";
import type { DebugInfo } from "../../../debug/debug-info.js";
import type { Place } from "../../../debug/place.js";
import { Debugger } from "../../../debug/replay/debugger.js";
import { lineStartsOf } from "../../../debug/replay/line-starts.js";
import type { History } from "../../../debug/replay/replayer.js";
import type { Listing, Source, SourceName } from "../../debug-replies.js";
import { RAM_VIEW_BYTES } from "../../replies.js";
import type { RomConfig } from "../rom-config.js";
import type { Run } from "../run.js";

export class Target {
  readonly debug: DebugInfo;
  readonly engine: Debugger;
  readonly files: Source[];
  readonly fileNames: SourceName[];
  /** Where a reader might begin: at `tick`, or else at the top of a file. */
  readonly home: Place | null;
  readonly #listings = new Map<string, Listing>();
  #named: { address: number; names: (string | null)[] } | undefined;

  constructor(
    readonly run: Run,
    readonly config: RomConfig,
  ) {
    this.debug = config.debug;
    this.engine = new Debugger(this.debug, run.machine.options);
    this.files = config.sources;
    this.fileNames = this.files.map(({ name, isLibrary }) => ({ name, isLibrary }));
    this.home = this.functionPlace(config.rom.module.exports.get("tick")) ?? this.debug.placeOf([0, 1]);
  }

  /** The run's past, up to `length` frames. */
  history(length = this.run.history.length): History {
    return { checkpoints: this.run.checkpoints.all, events: this.run.history.events, length };
  }

  /** Where the function with this index in the ROM begins. */
  functionPlace(index = -1): Place | null {
    return this.debug.placeAt(this.config.rom.module.functions[index]?.code[0]?.start ?? null);
  }

  /** A name for each byte in the RAM viewer. It goes by the layout at power-on, so it holds for the whole run. */
  namesFrom(address: number): (string | null)[] {
    if (this.#named?.address !== address) {
      const names = Array.from({ length: RAM_VIEW_BYTES }, (_, nth) =>
        this.debug.variables.nameAt(address + nth),
      );
      this.#named = { address, names: names.map((name) => name && printable(name)) };
    }
    return this.#named.names;
  }

  listing(file: Source): Listing {
    const listing = this.#listings.get(file.name) ?? {
      ...file,
      linesWithCode: lineStartsOf(this.debug).lines.flatMap((at) => (at.file === file.name ? [at.line] : [])),
    };
    this.#listings.set(file.name, listing);
    return listing;
  }

  hasCode(place: Place): boolean {
    return lineStartsOf(this.debug).indexOf(place) !== undefined;
  }
}
