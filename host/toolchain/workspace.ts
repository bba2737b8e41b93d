import type { Inputs } from "./cache.js";

/** What each step of a build works in. */
export interface Workspace {
  /** The project's folder. */
  dir: string;
  cacheDir: string;
  /** Every file is read through this. */
  inputs: Inputs;
  /** Ignore what is cached. */
  force: boolean;
}
