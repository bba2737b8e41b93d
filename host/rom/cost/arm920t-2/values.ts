// What each instruction reads from registers and writes to them, once a compiler has dropped needless copies.
import { getOrAdd } from "../../../base/maps.js";
import type { RomFunction } from "../../module.js";
import type { Operand } from "../arm9-2/operand.js";

/**
 * A variable is a number. The result of the instruction at `at` is variable `at`. The function's locals follow the
 * results, and then the constants that need registers.
 */
export class Values {
  /** For each instruction, the variables that it reads and writes, if any. */
  readonly reads: (number[] | undefined)[];
  readonly writes: (number[] | undefined)[];
  /** For each `local.set` and `local.tee`, the result that its local keeps. */
  readonly assigned: Int32Array;
  /** How many registers each variable takes. */
  readonly words: number[];
  private readonly firstConstant: number;
  private readonly constants = new Map<number, Map<number, number>>();

  constructor(private readonly fn: RomFunction) {
    const { code, signature, locals } = fn;
    this.reads = new Array(code.length);
    this.writes = new Array(code.length);
    this.assigned = new Int32Array(code.length);
    this.words = new Array(code.length).fill(1);
    for (const { count, type } of [...signature.params.map((type) => ({ count: 1, type })), ...locals]) {
      for (let nth = 0; nth < count; nth++) this.words.push(type === "i64" ? 2 : 1);
    }
    this.firstConstant = this.words.length;
    if (locals.every(({ type }) => type === "i32")) return;
    for (const index of narrowLocals(fn)) this.words[this.local(index)] = 1;
  }

  local(index: number): number {
    return this.fn.code.length + index;
  }

  /** Each loop has its own variable for a constant. */
  constant(loop: number, constant: number): { variable: number; isNew: boolean } {
    const ofLoop = getOrAdd(this.constants, loop, () => new Map<number, number>());
    const isNew = !ofLoop.has(constant);
    return { variable: getOrAdd(ofLoop, constant, () => this.words.push(1) - 1), isNew };
  }

  /** A constant or a global can be loaded again from where it is, so it is never stored on the stack. */
  isReloadable(variable: number): boolean {
    return variable >= this.firstConstant || this.fn.code[variable]?.op === "global.get";
  }

  wordsOf(operand: Operand): number {
    return operand.constant === null ? this.words[this.variableOf(operand)] : 1;
  }

  read(at: number, variable: number): void {
    add(this.reads, at, variable);
  }

  readOperand(at: number, operand: Operand): void {
    if (operand.constant === null) this.read(at, this.variableOf(operand));
  }

  write(at: number, variable: number): void {
    add(this.writes, at, variable);
  }

  /** An operand that no instruction made was in a local already, and its base tells which `local.get` met it. */
  private variableOf({ at, base }: Operand): number {
    return at >= 0 ? at : this.local(this.fn.code[base - 1].arg);
  }
}

/** The locals that only ever keep values widened from 32 bits or fewer. */
function narrowLocals({ code, signature }: RomFunction): number[] {
  const isNarrow = new Map<number, boolean>();
  code.forEach(({ opcode, arg }, at) => {
    if (opcode.kind !== "local" || opcode.pops === 0 || arg < signature.params.length) return;
    const source = code[at - 1]?.opcode;
    const widens = source?.operation === "extend" || (source?.kind === "load" && source.bytes < 8);
    isNarrow.set(arg, widens && isNarrow.get(arg) !== false);
  });
  return [...isNarrow.keys()].filter((index) => isNarrow.get(index));
}

function add(lists: (number[] | undefined)[], at: number, variable: number): void {
  const list = lists[at];
  if (list) list.push(variable);
  else lists[at] = [variable];
}
