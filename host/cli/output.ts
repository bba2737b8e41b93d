// Results go to standard output; progress, the serial console and errors go to standard error.
import { formatCount } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { describeFault } from "../debug/fault-trace.js";
import type { DeviceEvent } from "../devices/index.js";
import { fileProblem } from "../files/problems.js";
import type { FoundRom } from "../loader/find-rom.js";
import type { Fault } from "../machine/fault.js";
import { Stream } from "./stream.js";

export const STATUS = { done: 0, no: 1, badInput: 2, fault: 3, internalError: 70, interrupted: 130 };

const PROGRESS_MS = { terminal: 100, log: 5000 };
const CONSOLE_LINES_A_FRAME = 1000;

/** A command goes on when its output is lost, since its status and its files are still wanted. */
export const standardOutput = new Stream(1, (error) => {
  if (error) {
    printError(`cannot write to standard output: ${fileProblem(error)}`);
    raiseStatus(STATUS.badInput);
  }
  if (endsWithReader) process.exit();
});
export const standardError = new Stream(2, () => {});

let endsWithReader = false;
let progressShown = false;
let progressAt: number | undefined;

/** Forgets what an earlier command in this process asked for and showed. */
export function resetOutput(): void {
  endsWithReader = false;
  progressShown = false;
  progressAt = undefined;
}

/** The highest status of a command's runs is its exit status. */
export function raiseStatus(status: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? STATUS.done), status);
}

/** Ends the process once nobody reads standard output. For a command that has no verdict and writes no file. */
export function endWithReader(): void {
  endsWithReader = true;
}

/** A line of results. Text from a user or a ROM must have been made `printable`. */
export function print(line = ""): void {
  clearProgress();
  standardOutput.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  // JSON escapes only the first 32 control characters, and terminals obey more.
  print(JSON.stringify(value).replace(/[\x7f-\x9f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`));
}

/** A remark on standard error. Its lines are made safe here. */
export function note(text: string, label = ""): void {
  clearProgress();
  standardError.write(`${label}${text.split("\n").map(printable).join("\n")}\n`);
}

export function warn(text: string): void {
  note(text, `${standardError.paint("yellow", "warning:")} `);
}

export function printError(text: string): void {
  note(text, `${standardError.paint("red", "error:")} `);
}

/** May be called often: a terminal gets one line that changes, and a log gets a line now and then. */
export function progress(describe: () => string): void {
  const { isTerminal } = standardError;
  progressAt ??= Date.now();
  if (Date.now() - progressAt < (isTerminal ? PROGRESS_MS.terminal : PROGRESS_MS.log)) return;
  progressAt = Date.now();
  const text = printable(describe());
  standardError.write(isTerminal ? `\r${text.slice(0, standardError.columns - 1)}\x1b[K` : `${text}\n`);
  progressShown = isTerminal;
}

function clearProgress(): void {
  if (progressShown) standardError.write("\r\x1b[K");
  progressShown = false;
}

/** Prints a machine's `log` events. A ROM that logs in an endless loop is cut off until its next frame. */
export function serialConsole(): (event: DeviceEvent, frame: number | null) => void {
  let current: number | null = null;
  let lines = 0;
  return (event, frame) => {
    if (event.kind !== "log") return;
    lines = frame === current ? lines + 1 : 1;
    current = frame;
    if (lines <= CONSOLE_LINES_A_FRAME) note(printable(event.text));
    if (lines === CONSOLE_LINES_A_FRAME + 1) {
      warn(
        `the ROM logged over ${formatCount(CONSOLE_LINES_A_FRAME)} lines in one frame; the rest are not shown`,
      );
    }
  };
}

/** Prints a fault with its calls and their source lines, and raises the exit status. */
export function reportFault(fault: Fault, found: FoundRom): void {
  raiseStatus(STATUS.fault);
  printError(describeFault(fault, found.debug()));
}
