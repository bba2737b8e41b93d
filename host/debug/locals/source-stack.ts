// The call stack of running code, as the source has it. The code is either the ROM's or its unoptimised copy.
//
// It also gives each moment a key that is the same in both. The optimiser moves, merges and removes instructions, but
// it never adds or drops a turn of a loop. So a call is known by its caller, the line that made it, how many turns the
// caller's loops had made by then, and how many calls that line had made in that turn. A moment is known likewise.
// A call of a pure function is known by its arguments instead of that last count.
import type { FramesReader } from "../../machine/probes/frames.js";
import type { Hit } from "../../machine/probes/watch-reader.js";
import type { Value } from "../../machine/processor.js";
import { type DebugInfo, isMadeUp } from "../debug-info.js";
import type { Place } from "../place.js";
import { lineStartsOf } from "../replay/line-starts.js";
import type { Variables } from "../variables/variables.js";

export interface Code {
  debug: DebugInfo;
  /** The index in the ROM of the function with this index in the code, or null if the ROM has no such function. */
  romFunction(index: number): number | null;
  /** Whether the ROM has inlined the call at this offset in the code. */
  isInlinedInRom(offset: number): boolean;
  /** `pure-calls.ts` makes this. */
  pureFunctions: Map<number, boolean>;
}

/** One call's variables, with the wasm locals from which their storage is read. */
export interface CallValues {
  place: Place;
  variables: Variables;
  locals: readonly Value[];
}

/** A call that the ROM makes too. */
interface RomCall {
  id: number;
  depth: number;
  isPure: boolean;
  /** The place and turn of the latest call that it made, and how many calls came from there before that one. */
  latestSite: number;
  repeats: number;
}

interface Frame {
  /** For a call that the ROM has inlined, this is the call that it was inlined into. */
  romCall: RomCall;
  /** A hash of the lines that lead to it from the start of `romCall`. */
  path: number;
  /** Its callers' locals cannot change while it runs, so they are read once. */
  callers?: CallValues[];
}

/** One of the source's calls that an instruction lies in. */
interface Level {
  /** How many inlined calls lie between it and the instruction's function. */
  inlined: number;
  place: Place;
  lineHash: number;
}

const WRITE = -1;
/** A key is a hash of 32 bits, followed by as many bits of the count of turns as a number can hold. */
const TURNS_IN_KEY = 2 ** 21;

export class SourceStack {
  private readonly frames: Frame[] = [];
  /** The levels at each offset, for calls that the ROM makes and for those that it has inlined. */
  private readonly levels = [new Map<number, Level[]>(), new Map<number, Level[]>()];
  private readonly scopes = new Map<number, Variables[]>();

  /** `variables` are the ROM's. */
  constructor(
    private readonly code: Code,
    private readonly reader: FramesReader,
    private readonly args: { hash(): number },
    private readonly variables: Variables,
  ) {
    reader.onCall = (index) => this.enter(index);
  }

  get isInPureCall(): boolean {
    return this.frames[this.reader.depth].romCall.isPure;
  }

  /** Null for the start of a line that the ROM counts as its caller's. */
  keyOf(hit: Hit): number | null {
    const { depth } = this.reader;
    const { romCall, path } = this.frames[depth];
    const levels = this.levelsOfHit(hit);
    if (hit.kind === "line" && levels.at(-1)?.inlined !== hit.inlined) return null;
    const arrival = hit.kind === "line" ? lineStartsOf(this.code.debug).arrivalOf(hit) : undefined;
    const hash = mix(mix(romCall.id, extend(path, levels)), arrival?.loops ?? WRITE);
    const turns = this.reader.turns(romCall.depth) + Number(arrival?.isNextTurn ?? false);
    return (hash >>> 0) * TURNS_IN_KEY + (turns % TURNS_IN_KEY);
  }

  /** The calls that the ROM has a line for, innermost first. */
  calls(hit: Hit): CallValues[] {
    const { depth } = this.reader;
    this.frames[depth].callers ??= Array.from({ length: depth }, (_, nth) => depth - 1 - nth).flatMap(
      (outer) => {
        const offset = this.reader.callOffset(outer);
        return this.valuesOf(outer, offset, this.levelsAt(outer, offset));
      },
    );
    return [
      ...this.valuesOf(depth, this.offsetOf(hit), this.levelsOfHit(hit)),
      ...this.frames[depth].callers,
    ];
  }

  private enter(index: number): void {
    const { reader, frames, code } = this;
    const { depth } = reader;
    let id = code.romFunction(index) ?? -1;
    const isPure = code.pureFunctions.has(id);
    if (depth > 0) {
      const { romCall: caller, path } = frames[depth - 1];
      const offset = reader.callOffset(depth - 1);
      const longerPath = extend(path, this.levelsAt(depth - 1, offset));
      if (code.isInlinedInRom(offset)) {
        frames[depth] = { romCall: caller, path: longerPath };
        return;
      }
      const site = mix(longerPath, reader.turns(caller.depth));
      id = mix(mix(mix(caller.id, site), this.amongItsLine(id, caller, site)), id);
    }
    frames[depth] = { romCall: { id, depth, isPure, latestSite: 0, repeats: -1 }, path: 0 };
  }

  /** Tells a call of the ROM's function with this index from the others that are made at the same site. */
  private amongItsLine(index: number, caller: RomCall, site: number): number {
    const { pureFunctions } = this.code;
    if (pureFunctions.has(index)) return pureFunctions.get(index) ? this.args.hash() : 0;
    caller.repeats = site === caller.latestSite ? caller.repeats + 1 : 0;
    caller.latestSite = site;
    return caller.repeats;
  }

  private valuesOf(depth: number, offset: number, levels: Level[]): CallValues[] {
    const scopes = this.scopes.get(offset) ?? this.code.debug.scopesAt(offset, this.variables).reverse();
    this.scopes.set(offset, scopes);
    const locals = this.reader.locals(depth);
    return levels.map(({ inlined, place }) => ({ place, variables: scopes[inlined], locals })).reverse();
  }

  /** A write by an import counts as the instruction that called it. */
  private offsetOf(hit: Hit): number {
    return hit.offset ?? this.reader.callOffset(this.reader.depth);
  }

  private levelsOfHit(hit: Hit): Level[] {
    const levels = this.levelsAt(this.reader.depth, this.offsetOf(hit));
    return hit.kind === "line" ? levels.filter(({ inlined }) => inlined <= hit.inlined) : levels;
  }

  /** Outermost first. Library code that the ROM has inlined counts as the line that called it, so it is left out. */
  private levelsAt(depth: number, offset: number): Level[] {
    const isInlined = this.frames[depth].romCall.depth !== depth;
    const known = this.levels[Number(isInlined)];
    let levels = known.get(offset);
    if (!levels) {
      const { debug } = this.code;
      levels = debug
        .callsAt(offset)
        .reverse()
        .flatMap((call, inlined) => {
          if (!call.place || (isInlined && (!call.isOwn || isMadeUp(call.function)))) return [];
          const file = debug.table.files.indexOf(debug.fileOf(call.place));
          return [{ inlined, place: call.place, lineHash: mix(file, call.place.line) }];
        });
      known.set(offset, levels);
    }
    return levels;
  }
}

function extend(path: number, levels: Level[]): number {
  let hash = path;
  for (const { lineHash } of levels) hash = mix(hash, lineHash);
  return hash;
}

/** The factors are large odd numbers, which spread each bit of the input over the result. */
function mix(hash: number, value: number): number {
  const mixed = Math.imul(Math.imul(hash + 1, 0x9e3779b1) ^ value, 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}
