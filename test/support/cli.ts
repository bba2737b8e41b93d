import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { packagePath } from "../../host/files/package.js";
import { tempDir } from "./temp.js";

export const HANDSET = packagePath("dist", "handset.js");

/** Vitest cannot time out a test that blocks, so this limit catches hangs. */
const TIMEOUT_MS = 170_000;

/**
 * Runs the built command to its end, in a thread that is kept for the next command. That is several times
 * cheaper than a process. Its standard streams are files.
 */
export function handset(args, { cwd = ".", input = "", env } = {}) {
  const streams = tempDir({ stdin: input, stdout: "", stderr: "" });
  const [stdin, stdout, stderr] = ["stdin", "stdout", "stderr"].map((name) => join(streams, name));
  const files = [openSync(stdin, "r"), openSync(stdout, "w"), openSync(stderr, "w")];
  const home = process.cwd();
  try {
    // A thread has no working folder of its own.
    process.chdir(cwd);
    const status = runInThread({ args, env: { ...process.env, ...env }, files });
    return outcome({ status, stdout: readFileSync(stdout, "utf8"), stderr: readFileSync(stderr, "utf8") });
  } finally {
    process.chdir(home);
    for (const file of files) closeSync(file);
  }
}

/** The same in a process of its own, for a test of how the process starts or ends, or of its pipes. */
export function spawnHandset(args, { cwd, input, env } = {}) {
  return outcome(
    spawnSync(process.execPath, [HANDSET, ...args], {
      cwd,
      input,
      env: { ...process.env, ...env },
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      timeout: TIMEOUT_MS,
    }),
  );
}

/** `json` is the standard output, read as one object a line. */
function outcome({ status, stdout, stderr }) {
  return {
    status,
    stdout,
    stderr,
    get json() {
      return stdout
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  };
}

let thread = null;

function runInThread(command) {
  if (!thread || thread.ended[0]) thread = startThread();
  const { worker, finished, status } = thread;
  finished[0] = 0;
  worker.postMessage(command);
  if (Atomics.wait(finished, 0, 0, TIMEOUT_MS) !== "timed-out") return status[0];
  worker.terminate();
  thread = null;
  throw new Error(`handset ${command.args.join(" ")} did not end`);
}

function startThread() {
  const [finished, ended, status] = [0, 1, 2].map(() => new Int32Array(new SharedArrayBuffer(4)));
  const worker = new Worker(packagePath("test/support/command-thread.js"), {
    workerData: { program: HANDSET, finished, ended, status },
    execArgv: [],
    // No more stack than a process has.
    resourceLimits: { stackSizeMb: 1 },
  });
  worker.unref();
  return { worker, finished, ended, status };
}
