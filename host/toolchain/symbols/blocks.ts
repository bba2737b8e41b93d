// Notes which variable each block of RAM is set aside for.
import type * as as from "assemblyscript";

/** What a block is named after: the variable that it initialises or, failing that, the function that it is in. */
export interface Owner {
  /** A global is at the top of a file. A local is declared or assigned inside a function. */
  kind: "global" | "local" | "function";
  /** As in the source: `hero`, `Config.table`, `game.board` or `drawScore()`. */
  name: string;
  range: as.Range;
}

export interface RecordedBlock {
  owner: Owner | null;
  address: number;
  bytes: number;
}

/** A record or a container whose address the build knows. Several may share a block. */
interface RecordedObject {
  owner: Owner | null;
  address: number;
  type: as.Type;
}

export class BlockRecorder {
  /** In the order of their addresses. */
  readonly blocks: RecordedBlock[] = [];
  readonly objects: RecordedObject[] = [];
  /** How many segments of data have been added. */
  segments = 0;
  /** The owner of the segments and objects that are added next. */
  owner: Owner | null = null;

  ownedBy<T>(owner: Owner, compile: () => T): T {
    const outer = this.owner;
    this.owner = owner;
    const compiled = compile();
    this.owner = outer;
    return compiled;
  }

  /** Neighbours with one owner, such as the rows of a table, make one block. */
  addSegment(address: number, bytes: number): void {
    this.segments++;
    const last = this.blocks.at(-1);
    if (last?.owner === this.owner) last.bytes = address + bytes - last.address;
    else this.blocks.push({ owner: this.owner, address, bytes });
  }

  /** An object that no variable takes goes by the name of the block that it lies in. */
  addObject(address: number, type: as.Type): void {
    const block = this.blocks.findLast(
      (block) => block.address <= address && address <= block.address + block.bytes,
    );
    const owner = this.owner?.kind === "function" ? block?.owner : this.owner;
    if (block && owner) this.objects.push({ owner, address, type });
  }
}
