/** Bad usage or input: the message is for the user, and the command line exits with status 2. */
export class InputError extends Error {
  override name = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `read`, and puts `source` (usually a file name) in front of the message of any `InputError`. */
export function withErrorPrefix<T>(source: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) error.message = `${source}: ${error.message}`;
    throw error;
  }
}

/** What `work` gives, or else why it refuses its input. Any other error is a bug, and is thrown on. */
export function attempt<Result>(work: () => Result): { value: Result } | { problem: string } {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
}

/** What `work` gives, or null if it refuses its input. */
export function unlessRefused<Result>(work: () => Result): Result | null {
  const outcome = attempt(work);
  return "value" in outcome ? outcome.value : null;
}
