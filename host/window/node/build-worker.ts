// Compiles in a thread of its own, so that the game and the window go on meanwhile. The thread stays, so
// only the first build waits for the compiler to load.
import { parentPort } from "node:worker_threads";
import { messageOf } from "../../base/errors.js";
import { BuildError, buildProject } from "../../toolchain/build.js";

export type BuildOutcome = { inputs: string[] } & (
  | { wasmPath: string; warnings: string[] }
  | { problem: string }
);

async function build(folder: string): Promise<BuildOutcome> {
  try {
    return await buildProject(folder);
  } catch (error) {
    return { problem: messageOf(error), inputs: error instanceof BuildError ? error.inputs : [] };
  }
}

parentPort?.on("message", async (folder: string) => parentPort?.postMessage(await build(folder)));
