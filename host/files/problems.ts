import { InputError, messageOf } from "../base/errors.js";

const PROBLEMS: Record<string, string> = {
  ENOENT: "no such file or folder",
  EISDIR: "it is a folder",
  ENOTDIR: "part of the path is not a folder",
  EEXIST: "a file is in the way",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would be larger than the system allows",
  ELOOP: "its links go round in a circle",
  EPIPE: "its reader has gone",
  EIO: "the device reported an error",
  ENAMETOOLONG: "the name is too long",
};

export function errorCode(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** What went wrong with a file, in words. An error with no code is a bug rather than the file's, and is thrown on. */
export function fileProblem(error: unknown): string {
  if (errorCode(error) === "") throw error;
  return PROBLEMS[errorCode(error)] ?? messageOf(error);
}

/** Runs `step`, and turns a file error into an `InputError` that begins with `failure`. */
export function explainingFileErrors<T>(failure: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw new InputError(`${failure}: ${fileProblem(error)}`);
  }
}

/** Runs a step whose failure must not stop the work, or hide why the work failed. */
export function ignoringFileErrors(step: () => void): void {
  try {
    step();
  } catch (error) {
    if (errorCode(error) === "") throw error;
  }
}
