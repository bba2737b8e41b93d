// `--record FILE`. The file follows the present run; runs that were played before it are kept beside it.
import { existsSync } from "node:fs";
import { format, parse } from "node:path";
import { messageOf } from "../../base/errors.js";
import { printable } from "../../base/text.js";
import { writeWhole } from "../../files/write.js";
import { formatRecording, type Recording } from "../../machine/recording.js";
import type { Session } from "../session/session.js";

/** A host that is killed outright loses no more of its recording than this. */
const INTERVAL_MS = 5000;

/** Keeps the present run's recording in a file. The first and the last write throw if they fail. */
export function recordTo(path: string, session: Session): { finish(): void } {
  let written = "";
  let failing = false;
  const write = () => {
    const text = session.recordingText();
    if (text !== written) writeWhole(path, text);
    written = text;
  };
  write();
  const timer = setInterval(() => {
    try {
      write();
      failing = false;
    } catch (error) {
      if (!failing) session.warn(messageOf(error));
      failing = true;
    }
  }, INTERVAL_MS);
  return {
    finish() {
      clearInterval(timer);
      write();
    },
  };
}

/** Keeps a run that has ended as `bug.1.keys`, `bug.2.keys` and so on, and returns what to tell the user. */
export function keepEndedRun(path: string, run: Recording): string {
  const { dir, name, ext } = parse(path);
  const numbered = (n: number) => format({ dir, name: `${name}.${n}`, ext });
  let n = 1;
  while (existsSync(numbered(n))) n++;
  try {
    writeWhole(numbered(n), formatRecording(run));
    return `The run so far is kept as ${printable(numbered(n))}`;
  } catch (error) {
    return `warning: ${messageOf(error)}`;
  }
}
