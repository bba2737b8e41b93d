import type { Instruction } from "../../wasm/code.js";

/** A place where instrumented code may stop: a trap, a check or a call. */
interface TrapSite {
  /** The ROM's instruction that it stands for; null in a trampoline. */
  instruction: Instruction | null;
  /** Cycles spent by then that the meter in memory does not show. */
  pending: number;
}

/** Leads from a position in the instrumented module, as an engine's stack trace gives it, back to the ROM. */
export class TrapSites {
  private readonly positions: number[] = [];
  private readonly instructions: (Instruction | null)[] = [];
  private readonly pendings: number[] = [];

  /** Positions come in rising order. A site covers all positions up to the next site's. */
  add(position: number, instruction: Instruction | null, pending: number): void {
    this.positions.push(position);
    this.instructions.push(instruction);
    this.pendings.push(pending);
  }

  at(position: number): TrapSite {
    const index = this.positions.findLastIndex((start) => start <= position);
    return { instruction: this.instructions[index] ?? null, pending: this.pendings[index] ?? 0 };
  }
}
