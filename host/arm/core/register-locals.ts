// A block keeps the registers and flags that it uses in locals, which the engine can put in real registers.
import { PC } from "./instruction.js";
import { FLAGS, get, put, WORD } from "./state.js";
import type { Code } from "./wasm.js";

/** The word of the state that each such local stands for. */
const HOMES = new Map<string, number>([
  ...Array.from({ length: PC }, (_, register) => [`r${register}`, register] as const),
  ...FLAGS.map((flag) => [flag, WORD[flag]] as const),
]);

export class RegisterLocals {
  private readonly used = new Map<string, number>();
  private readonly changed = new Map<string, number>();

  /** Finds those that some code uses, and those that it sets. */
  note(code: Code): void {
    const words = code.split(/[\s()]+/);
    words.forEach((word, at) => {
      const home = HOMES.get(word);
      if (home === undefined) return;
      this.used.set(word, home);
      if (words[at - 1] === "set") this.changed.set(word, home);
    });
  }

  /** This code starts the block. Ask for it once the whole block has been noted. */
  get restore(): Code {
    return [...this.used].map(([name, home]) => `(set ${name} ${get(home)})`).join(" ");
  }

  /** This code goes before a way out of the block, and saves what has been changed so far. */
  get save(): Code {
    return [...this.changed].map(([name, home]) => put(home, name)).join(" ");
  }
}
