import { fstatSync, writeSync } from "node:fs";
import { pause } from "../files/pause.js";
import { errorCode } from "../files/problems.js";

const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Colour = keyof typeof COLOURS;

/** Standard output or error. Writes block, so a busy command notices at once that its reader has gone. */
export class Stream {
  readonly isTerminal: boolean;
  readonly hasColour: boolean;

  constructor(
    private readonly descriptor: 1 | 2,
    private readonly onClosed: () => void,
  ) {
    // Node makes its streams on first use, which takes milliseconds that a pipe or a file need not spend.
    this.isTerminal = fstatSync(descriptor).isCharacterDevice() && this.terminal.isTTY === true;
    this.hasColour = this.isTerminal && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  }

  /** Meaningful on a terminal. */
  get columns(): number {
    return this.terminal.columns || 80;
  }

  paint(colour: Colour, text: string): string {
    return this.hasColour ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
  }

  write(content: string | Uint8Array): void {
    if (this.isTerminal) {
      this.terminal.write(content);
      return;
    }
    const bytes = Buffer.from(content);
    for (let written = 0; written < bytes.length; ) {
      try {
        written += writeSync(this.descriptor, bytes, written);
      } catch (error) {
        if (errorCode(error) === "EAGAIN") pause();
        else if (["EPIPE", "EOF", "ECONNRESET"].includes(errorCode(error))) {
          this.onClosed();
          return;
        } else throw error;
      }
    }
  }

  private get terminal(): NodeJS.WriteStream {
    return this.descriptor === 1 ? process.stdout : process.stderr;
  }
}
