import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../base/errors.js";
import { packagePath } from "../../files/package.js";
import type { BuildOutcome } from "./build-worker.js";

/** Builds projects in a worker thread, one at a time. A compiler that crashes is only a failed build. */
export class Builder {
  #worker: Worker | undefined;

  async build(folder: string): Promise<BuildOutcome> {
    try {
      this.#worker ??= new Worker(packagePath("dist", "build-worker.js"));
      this.#worker.postMessage(folder);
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
