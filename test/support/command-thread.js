// Runs the built command again and again in one thread, which loads and warms its code only once.
// cli.ts posts each command here, and waits until `finished` is set.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";

const { program, finished, ended, status } = workerData;

/** The open files that stand for standard input, output and error. */
let standardFiles = [];
for (const name of ["fstatSync", "readSync", "writeSync"]) {
  const original = fs[name];
  fs[name] = (descriptor, ...rest) => original(standardFiles[descriptor] ?? descriptor, ...rest);
}
syncBuiltinESMExports();

function finish(code) {
  status[0] = code;
  Atomics.store(finished, 0, 1);
  Atomics.notify(finished, 0);
}

// The thread ends if the bundle cannot be loaded, or if a command calls `process.exit`.
process.on("uncaughtExceptionMonitor", (error) => fs.writeSync(2, `${error.stack}\n`));
process.on("exit", (code) => {
  ended[0] = 1;
  finish(code);
});

let count = 0;
parentPort.on("message", async ({ args, env, files }) => {
  standardFiles = files;
  Object.assign(process, { argv: [process.execPath, program, ...args], env, exitCode: 0 });
  // A new query makes the entry run again, while the modules that it imports stay loaded.
  await import(`${pathToFileURL(program)}?${count++}`);
  for (const event of ["uncaughtException", "SIGINT"]) process.removeAllListeners(event);
  finish(process.exitCode);
});
