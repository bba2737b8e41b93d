import { formatCount, KIB } from "../../base/numbers.js";
import { printable } from "../../base/printable.js";
import { describeCall } from "../../debug/fault-trace.js";
import type { FaultReport } from "../replies.js";

const LINES_A_SECOND = 500;
const MAX_UNWRITTEN_BYTES = 256 * KIB;

/** Standard error while the window is open. Neither a flood nor a reader that stalls may hold up the game. */
export class Terminal {
  #second = 0;
  #lines = 0;
  #dropped = 0;

  constructor() {
    process.stderr.on("error", () => {});
  }

  log(text: string): void {
    const second = Math.floor(performance.now() / 1000);
    if (second !== this.#second) {
      if (this.#dropped > 0) this.say(`(${formatCount(this.#dropped)} console lines were left out)`);
      [this.#second, this.#lines, this.#dropped] = [second, 0, 0];
    }
    if (this.#lines++ < LINES_A_SECOND) this.say(printable(text));
    else this.#dropped++;
  }

  fault({ kind, frame, message, stack }: FaultReport): void {
    // A panic or a bad argument stops in an import, but the place to mend is its caller.
    const call = stack.find((entry) => !entry.function.startsWith("handset.")) ?? stack[0];
    const own = stack.find(({ isOwn }) => isOwn);
    const under = own && own !== call ? `, under ${describeCall(own)}` : "";
    const when = frame === null ? "during boot" : `at frame ${frame}`;
    this.say(`${kind} fault in ${describeCall(call)}${under}, ${when}: ${message}`);
  }

  say(text: string): void {
    if (process.stderr.writableLength > MAX_UNWRITTEN_BYTES) return;
    process.stderr.write(`${text.split("\n").map(printable).join("\n")}\n`);
  }
}
