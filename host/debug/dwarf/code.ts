// Gives each of a ROM's instructions its line, and the inlined call that it belongs to.
import { getOrAdd } from "../../base/maps.js";
import { countWhile } from "../../base/sorted.js";
import type { Unit } from "../../dwarf/entries.js";
import { type LineRow, lineTableOf } from "../../dwarf/line-table.js";
import type { AddressRange } from "../../dwarf/ranges.js";
import type { Module } from "../../rom/module.js";
import type { FileLine } from "../../rom/symbols.js";
import type { Instruction } from "../../wasm/code.js";
import type { CodeRange, LineRange } from "../table.js";
import type { Files } from "./files.js";

/** What some code is part of. */
export interface Owner {
  inlinedCall: number | null;
  isLibrary: boolean;
  /** Library code that was inlined counts as part of the line that calls it. This is that line. */
  callerPlace?: FileLine | null;
}

/** An operand's use is sought within this many instructions, which keeps the search linear. */
const FARTHEST_OPERAND = 64;

function isMove({ opcode: { kind } }: Instruction): boolean {
  return kind === "local" || kind === "constant";
}

export class Code {
  private readonly instructions: Instruction[];
  private readonly owners: (Owner | undefined)[];
  /** The offsets at which functions have made their frames, by the offsets at which they start. */
  readonly prologueEnds = new Map<number, number>();
  /** The instructions of all functions that write to a wasm local, by its index. */
  private readonly writes = new Map<number, Instruction[]>();

  constructor(
    private readonly module: Module,
    private readonly codeStart: number,
  ) {
    this.instructions = module.functions.flatMap(({ code }) => code);
    this.owners = new Array(this.instructions.length);
    for (const instruction of this.instructions) {
      const { op, arg } = instruction;
      if (op === "local.set" || op === "local.tee") getOrAdd(this.writes, arg, () => []).push(instruction);
    }
  }

  /** The offset just after the first write to a wasm local from `offset` on. */
  afterNextWrite(local: number, offset: number): number {
    const writes = this.writes.get(local) ?? [];
    return writes[countWhile(writes, ({ start }) => start < offset)]?.end ?? Number.POSITIVE_INFINITY;
  }

  /** Turns addresses into offsets in the file, and leaves out the code that the linker dropped. */
  inFile<Range extends AddressRange>(ranges: Range[]): Range[] {
    const last = this.instructions.at(-1)?.end ?? 0;
    return ranges
      .filter(({ start, end }) => start > 0 && start < end && this.codeStart + end <= last)
      .map((range) => ({ ...range, start: this.codeStart + range.start, end: this.codeStart + range.end }));
  }

  /** A later owner takes the place of an earlier one, so an inlined call must come after its caller. */
  assign(unit: Unit, ranges: CodeRange[], owner: Owner): void {
    for (const range of ranges) this.owners.fill(owner, ...this.indicesOf(unit, range));
  }

  notePrologues(unit: Unit): void {
    for (const rows of this.sequencesOf(unit)) {
      const body = rows.find(({ endsPrologue }) => endsPrologue);
      if (body) this.prologueEnds.set(rows[0].start, body.start);
    }
  }

  /** Call this once all code has its owner. */
  lines(units: Unit[], files: Files): LineRange[] {
    const places = Array<FileLine | null>(this.instructions.length).fill(null);
    for (const unit of units) {
      for (const row of this.sequencesOf(unit).flat()) {
        const [first, end] = this.indicesOf(unit, row);
        const isLibrary = lineTableOf(unit).files[row.file]?.isLibrary;
        for (let at = first; at < end; at++) {
          const owner = this.owners[at];
          if (owner?.callerPlace !== undefined) places[at] = owner.callerPlace;
          // A row lasts until the next, so it may run on past the library code that it was for.
          else if (!isLibrary || owner?.isLibrary !== false)
            places[at] = files.place(unit, row.file, row.line);
        }
      }
    }
    this.fillGaps(places);
    return this.asRanges(places);
  }

  private sequencesOf(unit: Unit): LineRow[][] {
    const { sequences } = lineTableOf(unit);
    return sequences.filter((rows) => rows[0]?.start > 0).map((rows) => this.inFile(rows));
  }

  /**
   * The optimiser gives no line to an instruction that it has moved or merged. That instruction joins the one before it
   * if no other path leads there, or else the one after if that must follow. So a line never seems to run when it does not.
   */
  private fillGaps(places: (FileLine | null)[]): void {
    const isOnlyWayToNext = (at: number): boolean => {
      const { op, opcode } = this.instructions[at];
      return (
        opcode.kind !== "end" &&
        op !== "loop" &&
        this.owners[at]?.inlinedCall === this.owners[at + 1]?.inlinedCall
      );
    };
    const mayLeave = ({ op, opcode }: Instruction): boolean =>
      opcode.kind === "jump" || opcode.kind === "trap" || op === "if";
    for (let at = 0; at < places.length - 1; at++) if (isOnlyWayToNext(at)) places[at + 1] ??= places[at];
    for (let at = places.length - 2; at >= 0; at--) {
      if (isOnlyWayToNext(at) && !mayLeave(this.instructions[at])) places[at] ??= places[at + 1];
    }
  }

  private asRanges(places: (FileLine | null)[]): LineRange[] {
    const firsts = new Set(this.module.functions.map(({ code }) => code[0]));
    const ranges: LineRange[] = [];
    this.instructions.forEach((instruction, at) => {
      const [place, inlinedCall] = [places[at], this.owners[at]?.inlinedCall ?? null];
      const isEarly = this.isEarly(places, at) || undefined;
      const isSame = at > 0 && this.isSameLine(places, at - 1, at) && ranges.at(-1)?.isEarly === isEarly;
      if (!isSame || firsts.has(instruction))
        ranges.push({ start: instruction.start, place, inlinedCall, isEarly });
    });
    return ranges;
  }

  /**
   * LLVM pushes a line's first operands before it runs the lines above, and credits the store of one line's result to the
   * next line that uses it. A stop at such a move would show old values, or none.
   */
  private isEarly(places: (FileLine | null)[], at: number): boolean {
    const { instructions } = this;
    if (!isMove(instructions[at])) return false;
    let followsOtherWork = instructions[at].opcode.pops > 0 && at > 0 && !this.isSameLine(places, at - 1, at);
    for (let next = at + 1; next < at + FARTHEST_OPERAND; next++) {
      const { kind } = instructions[next].opcode;
      if (kind === "end") return false;
      if (!this.isSameLine(places, at, next)) followsOtherWork = true;
      else if (!isMove(instructions[next])) return followsOtherWork;
      if (kind === "jump" || kind === "block") return false;
    }
    return false;
  }

  private isSameLine(places: (FileLine | null)[], one: number, other: number): boolean {
    const [a, b] = [places[one], places[other]];
    const [callA, callB] = [one, other].map((at) => this.owners[at]?.inlinedCall ?? null);
    return callA === callB && a?.[0] === b?.[0] && a?.[1] === b?.[1];
  }

  /** The index of the range's first instruction, and of the first one after it. */
  private indicesOf({ sections }: Unit, range: CodeRange): [number, number] {
    const [first, end] = [range.start, range.end].map((offset) =>
      countWhile(this.instructions, ({ start }) => start < offset),
    );
    sections.count(end - first);
    return [first, end];
  }
}
