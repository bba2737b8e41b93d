// Where each source line begins in a ROM's code, which is where a debugger stops for it.
//
// The optimiser interleaves the instructions of neighbouring lines, so a line may be entered several times in one go.
// The debugger should stop only the first time. So an instruction begins its line if some path reaches it without
// passing another instruction of that line. Each turn of a loop counts as a new path.
import { memoize } from "../../base/memoize.js";
import { type LinePlan, watchProbe } from "../../machine/probes/watch.js";
import type { LineHit } from "../../machine/probes/watch-reader.js";
import type { RomFunction } from "../../rom/module.js";
import type { Call, DebugInfo } from "../debug-info.js";
import { formatPlace, type Place } from "../place.js";
import { isEarlyOperand, type NestedLine } from "./early-operands.js";

/** These do nothing by themselves, and their lines are those of whole statements. */
const STRUCTURAL = new Set(["block", "loop", "else", "end", "nop"]);
const NEVER_FALLS_THROUGH = new Set(["br", "br_table", "return", "unreachable"]);

/** A set of a function's lines, a bit for each. A line counts once for each chain of calls that inlines it. */
type Begun = bigint;
/** Dead code counts as having begun every line. So no line begins there, and it has no effect where paths join. */
const UNREACHABLE: Begun = -1n;

interface OpenBlock {
  atStart: Begun;
  /** What all the paths to its end have begun, of those found so far. */
  atEnd: Begun;
  isLoop: boolean;
  /** The line that opens the block, as a set of one. */
  line?: Begun;
  /** Whether control can skip the block's code. That is so for an `if`, until its `else` is met. */
  canSkip: boolean;
}

interface Arrival {
  line: number;
  inlined: number;
  /** How many loops of the line itself lie around the instruction. This tells a `for`'s start from its first test. */
  loops: number;
  /** Whether all that is left of the line is the jump back to the head of its loop, so that it starts the next turn. */
  isNextTurn: boolean;
}

/** All runs of a ROM share one of these, and so share the module that its probe instruments. */
export const lineStartsOf = memoize((debug: DebugInfo) => new LineStarts(debug));

export class LineStarts implements LinePlan {
  readonly arrivals = new Map<number, Arrival[]>();
  readonly callLevels: LinePlan["callLevels"] = new Map();
  /** Every line that has code. The probe knows each by its index here. */
  readonly lines: (Place & { isOwn: boolean })[] = [];
  readonly probe = watchProbe(this);
  private readonly indexes = new Map<string | null, number>();

  constructor(private readonly debug: DebugInfo) {
    for (const fn of debug.rom.module.functions) this.addFunction(fn);
  }

  /** Undefined if the line has no code. */
  indexOf(place: Place): number | undefined {
    return this.indexes.get(formatPlace(place));
  }

  arrivalOf({ offset, inlined }: LineHit): Arrival | undefined {
    return this.arrivals.get(offset ?? 0)?.find((arrival) => arrival.inlined === inlined);
  }

  /** Each instruction that begins the line, with how many inlined calls lie between its function and the line. */
  startsOf(place: Place): { offset: number; inlined: number }[] {
    const wanted = this.indexOf(place);
    return [...this.arrivals].flatMap(([offset, arrivals]) =>
      arrivals.flatMap(({ line, inlined }) => (line === wanted ? [{ offset, inlined }] : [])),
    );
  }

  private addFunction({ code }: RomFunction): void {
    const bits = new Map<string, Begun>();
    /** The instruction's lines, outermost first. */
    const linesAt = (offset: number): NestedLine[] => {
      let chain = "";
      return this.debug
        .callsAt(offset)
        .toReversed()
        .map((call) => {
          chain += `${formatPlace(call.place)}\n`;
          if (!bits.has(chain)) bits.set(chain, 1n << BigInt(bits.size));
          return { call, bit: bits.get(chain) as Begun };
        });
    };
    const allLines = code.map(({ start }) => linesAt(start));
    const labels: OpenBlock[] = [{ atStart: 0n, atEnd: UNREACHABLE, isLoop: false, canSkip: false }];
    let begun: Begun = 0n;

    for (const [at, { op, opcode, arg, targets, start }] of code.entries()) {
      if (this.debug.isEarlyAt(start)) continue;
      const lines = allLines[at];
      // A loop in an inlined call does not run its callers' lines again, so those begin before it.
      const beginning = op === "loop" ? lines.slice(0, -1) : STRUCTURAL.has(op) ? [] : lines;
      beginning.forEach(({ call, bit }, inlined) => {
        if (begun & bit || isEarlyOperand(code, allLines, at, inlined)) return;
        const loops = labels.filter(({ isLoop, line }) => isLoop && line === bit);
        const isNextTurn = op === "br" && loops.includes(labels[labels.length - 1 - arg]);
        this.addArrival(start, call, { inlined, loops: loops.length, isNextTurn });
        begun |= bit;
      });
      if (op === "call_indirect" || (op === "call" && !this.debug.rom.module.functions[arg].imported)) {
        this.callLevels.set(start, Math.max(1, lines.length));
      }

      const label = labels[labels.length - 1];
      if (opcode.kind === "block") {
        labels.push({
          atStart: begun,
          atEnd: UNREACHABLE,
          line: lines.at(-1)?.bit,
          isLoop: op === "loop",
          canSkip: op === "if",
        });
        if (op === "loop" && begun !== UNREACHABLE) begun = beginning.reduce((all, { bit }) => all | bit, 0n);
      } else if (op === "else") {
        label.atEnd &= begun;
        label.canSkip = false;
        begun = label.atStart;
      } else if (op === "end") {
        labels.pop();
        begun = label.canSkip ? label.atStart : (begun & label.atEnd) | label.atStart;
      } else if (op.startsWith("br")) {
        for (const depth of targets ?? [arg]) {
          const target = labels[labels.length - 1 - depth];
          if (!target.isLoop) target.atEnd &= begun;
        }
      }
      if (NEVER_FALLS_THROUGH.has(op)) begun = UNREACHABLE;
    }
  }

  private addArrival(offset: number, { place, isOwn }: Call, arrival: Omit<Arrival, "line">): void {
    if (!place) return;
    const index = this.indexOf(place) ?? this.lines.push({ ...place, isOwn }) - 1;
    this.indexes.set(formatPlace(place), index);
    this.arrivals.set(offset, [...(this.arrivals.get(offset) ?? []), { line: index, ...arrival }]);
  }
}
