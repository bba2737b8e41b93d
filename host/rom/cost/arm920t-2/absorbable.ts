// A shift by a constant, or the addition of an offset, needs an instruction of its own only if one of its users cannot
// absorb it. arm9-2 sees that for a result with one user. This follows a result that is kept in a local, which may have many.
import type { Operand } from "../arm9-2/operand.js";

/** An offset below this fits in any load or store. */
const SHORT_OFFSET = 256;
const UNUSED = -1;

export class Absorbable {
  /** The results that every user so far has absorbed, each with where the last of those users is. */
  private readonly kept = new Map<number, { form: Operand["form"]; lastUser: number }>();

  keep({ at, form, right }: Operand): void {
    const isOffset = form === "sum" && Math.abs(right?.constant ?? SHORT_OFFSET) < SHORT_OFFSET;
    if (form === "shift" || isOffset) this.kept.set(at, { form, lastUser: UNUSED });
  }

  /** The instruction at `at` can absorb one operand of this form. Returns whether this is one. */
  absorb(at: number, form: Operand["form"], operand: Operand): boolean {
    const result = this.kept.get(operand.at);
    if (result?.form === form) result.lastUser = at;
    return result?.form === form;
  }

  /** Called for every use of a value, after any `absorb`. Returns the value that the instruction really reads. */
  use(at: number, operand: Operand): Operand {
    const result = this.kept.get(operand.at);
    if (result?.lastUser === at) return result.form === "sum" ? (operand.left ?? operand) : operand;
    if (result) this.kept.delete(operand.at);
    return operand;
  }

  /** Where the results are made that turned out to need no instruction. */
  free(): number[] {
    return [...this.kept].filter(([, { lastUser }]) => lastUser !== UNUSED).map(([at]) => at);
  }
}
