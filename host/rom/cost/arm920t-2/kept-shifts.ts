// A shift by a constant whose result is kept in a local is still free, if each of its users can do the shift itself.
import type { Operand } from "../arm9-2/operand.js";

const UNUSED = -1;

export class KeptShifts {
  /** For each shift that every user so far has absorbed, where the last of those users is. */
  private readonly lastUser = new Map<number, number>();

  keep({ at, form }: Operand): void {
    if (form === "shift") this.lastUser.set(at, UNUSED);
  }

  /** The instruction at `at` has a barrel shifter to spare for one of these operands. */
  offer(at: number, operands: Operand[]): void {
    const shift = operands.find((operand) => this.lastUser.has(operand.at));
    if (shift) this.lastUser.set(shift.at, at);
  }

  /** Called for every use of a value, after any `offer` by the same instruction. */
  use(at: number, operand: Operand): void {
    if (this.lastUser.get(operand.at) !== at) this.lastUser.delete(operand.at);
  }

  absorbedByAll(): number[] {
    return [...this.lastUser].filter(([, user]) => user !== UNUSED).map(([shift]) => shift);
  }
}
