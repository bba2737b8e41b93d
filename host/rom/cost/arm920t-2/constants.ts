// An ARM instruction holds a constant of 8 bits, rotated by an even amount. Any other constant is applied in
// several such pieces, or takes a register.
import { OUTERMOST } from "./structure.js";
import { addInstructions, type Translation } from "./translation.js";

/** These operations are done twice rather than take a register for a constant of two pieces. */
const SPLITS = new Set(["add", "sub", "or", "xor"]);

/** How many pieces make this 32-bit constant. */
function pieces(constant: number): number {
  let fewest = 4;
  // A piece may wrap from the top bits to the bottom ones, so the constant is tried at several rotations.
  for (let turn = 0; turn < 8; turn += 2) {
    let count = 0;
    for (let rest = (constant << turn) | (constant >>> (32 - turn)); rest !== 0; count++) {
      const lowestBit = 31 - Math.clz32(rest & -rest);
      rest &= ~(0xff << (lowestBit & ~1));
    }
    fewest = Math.min(fewest, count);
  }
  return fewest;
}

/** `and` has a twin that takes the complement. Sums and comparisons have one that takes the negation. */
export function piecesFor(operation: string, constant: number): number {
  if (constant >>> 8 === 0 || constant === -1) return 1;
  if (operation === "or" || operation === "xor") return pieces(constant);
  return Math.min(pieces(constant), pieces(operation === "and" ? ~constant : -constant));
}

/** Prices a constant operand, and returns whether it is in a register. */
export function useConstant(t: Translation, at: number, operation: string, constant: number): boolean {
  const count = piecesFor(operation, constant);
  const needsRegister = count > (SPLITS.has(operation) ? 2 : 1);
  if (needsRegister) holdConstant(t, at, constant);
  else addInstructions(t, at, count - 1);
  return needsRegister;
}

/** A constant is loaded where it is first used. In a loop it is loaded beforehand, if it gets a register. */
export function holdConstant(t: Translation, at: number, constant: number): void {
  const { values } = t;
  const loop = t.structure.loopAfter[at];
  const { variable, isNew } = values.constant(loop, constant);
  if (isNew && loop === OUTERMOST) {
    values.write(at, variable);
    addInstructions(t, at, 1);
    return;
  }
  if (isNew) values.write(loop, variable);
  values.read(at, variable);
}
