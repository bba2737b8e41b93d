// Compiles in a thread of its own, so that the game and the window go on meanwhile. The thread stays, so
// only the first build waits for the compiler to load.
import { parentPort } from "node:worker_threads";
import { messageOf } from "../base/errors.js";
import { BuildError, buildProject } from "./build.js";
import type { BuildOptions, BuildOutcome } from "./builder.js";

async function build(folder: string, options: BuildOptions): Promise<BuildOutcome> {
  try {
    return await buildProject(folder, options);
  } catch (error) {
    return { problem: messageOf(error), inputs: error instanceof BuildError ? error.inputs : [] };
  }
}

parentPort?.on("message", async ({ folder, options }: { folder: string; options: BuildOptions }) =>
  parentPort?.postMessage(await build(folder, options)),
);
