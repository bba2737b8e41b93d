import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { messageOf } from "../base/errors.js";
import { packagePath } from "../files/package.js";

export interface Build {
  wasmPath: string;
  /** False if the ROM was up to date. */
  rebuilt: boolean;
  /** Absolute paths of the files that the build read or looked for. Some may not exist. */
  inputs: string[];
  /** Each starts with its place. A build that is up to date repeats those of the last. */
  warnings: string[];
}

export interface BuildOptions {
  force?: boolean;
  /** A unit test's source file, from the project's folder, to build in place of the manifest's entry. */
  entry?: string;
}

export type BuildOutcome = Build | { problem: string; inputs: string[] };

/** About four times what a process has. */
export const BUILDER_STACK_MB = 4;

/** Builds projects in a worker thread, one at a time. A compiler that crashes is only a failed build. */
export class Builder {
  #worker: Worker | undefined;

  async build(folder: string, options: BuildOptions = {}): Promise<BuildOutcome> {
    try {
      this.#worker ??= new Worker(packagePath("dist", "build-worker.js"), {
        resourceLimits: { stackSizeMb: BUILDER_STACK_MB },
      });
      this.#worker.postMessage({ folder, options });
      const [outcome] = await once(this.#worker, "message");
      return outcome;
    } catch (error) {
      this.close();
      return { problem: `the compiler stopped: ${messageOf(error)}`, inputs: [] };
    }
  }

  close(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }
}
