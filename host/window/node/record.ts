import { messageOf } from "../../base/errors.js";
import { writeWhole } from "../../files/write.js";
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
