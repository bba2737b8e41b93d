// `--watch`: a project is rebuilt when any of its inputs changes, and a .wasm file is read again.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError, messageOf } from "../../base/errors.js";
import { packagePath } from "../../files/package.js";
import { BUNDLED_ROMS, type FoundRom, findRom, projectFolder } from "../../loader/find-rom.js";
import { resolveOptions } from "../../loader/run-options.js";
import { Builder } from "../../toolchain/builder.js";
import { MANIFEST_FILE } from "../../toolchain/project/manifest.js";
import { type RomConfig, withoutSource } from "../session/rom-config.js";
import type { Session } from "../session/session.js";
import { blankRom } from "./blank-rom.js";
import { nextChange, type Stamps, stampsOf } from "./file-watch.js";
import { configOf, type RomSetup, type SetUp, switcherName } from "./rom-configs.js";
import type { Terminal } from "./terminal.js";

/** A build that failed, as opposed to flags or files that were wrong from the start. */
class NotBuilt extends InputError {}

export class RomWatcher {
  readonly #place: Pick<FoundRom, "bundled" | "projectDir" | "path">;
  readonly #builder = new Builder();
  readonly #stop = new AbortController();
  #inputs: string[];
  #stamps: Stamps = new Map();
  #setup: RomSetup | undefined;
  #loaded: RomConfig | undefined;
  #firstProblem: string | null = null;

  constructor(
    wanted: string,
    private readonly asked: { setUp: SetUp; memory?: number },
    private readonly terminal: Terminal,
  ) {
    if (wanted === "-") throw new InputError("standard input cannot be watched; give a file or a folder");
    const bundled = BUNDLED_ROMS.find((name) => name === wanted) ?? null;
    const projectDir = bundled ? packagePath("roms", bundled) : projectFolder(wanted);
    this.#place = { bundled, projectDir, path: wanted };
    this.#inputs = [projectDir ? join(projectDir, MANIFEST_FILE) : wanted];
  }

  /** The ROM to start with. A project that does not compile yet starts with a blank one. */
  async first(): Promise<RomConfig> {
    this.#stamps = await stampsOf(this.#inputs);
    const isProject = existsSync(this.#inputs[0]);
    try {
      this.#loaded = await this.#load();
      return this.#loaded;
    } catch (error) {
      if (!(error instanceof NotBuilt && isProject)) throw error;
      this.#firstProblem = error.message;
      const name = switcherName(this.#place);
      return {
        name,
        title: basename(name),
        origin: name,
        ...withoutSource(blankRom()),
        path: name,
        options: {},
        empty: true,
      };
    }
  }

  /** Keeps `session` up to date until `close`. */
  async follow(session: Session): Promise<void> {
    const { signal } = this.#stop;
    let problem = this.#firstProblem;
    if (problem) this.terminal.say(`error: ${problem}`);
    while (!signal.aborted) {
      session.reportBuild({ building: false, problem });
      // A file that the last build read for the first time has no stamp yet. It counts as changed, since it
      // may have been edited during that build.
      const stamps = await nextChange(this.#inputs, this.#stamps, signal);
      if (!stamps) return;
      session.reportBuild({ building: this.#inputs.some((path) => this.#changed(path, stamps)) });
      this.#stamps = stamps;
      const before = problem;
      problem = await this.#reload(session).then(() => null, messageOf);
      if (problem && problem !== before && !signal.aborted) this.terminal.say(`error: ${problem}`);
    }
  }

  close(): void {
    this.#stop.abort();
    this.#builder.close();
  }

  #changed(path: string, stamps: Stamps): boolean {
    return this.#stamps.has(path) && this.#stamps.get(path) !== stamps.get(path);
  }

  async #reload(session: Session): Promise<void> {
    const config = await this.#load();
    if (this.#stop.signal.aborted) return;
    session.replace(config);
    if (config.rom.crc !== this.#loaded?.rom.crc) this.terminal.say(`Reloaded ${config.title}`);
    this.#loaded = config;
  }

  async #load(): Promise<RomConfig> {
    const { bundled, projectDir, path } = this.#place;
    const found = {
      ...(await findRom(projectDir ? await this.#build(projectDir) : path)),
      bundled,
      projectDir,
    };
    // Scripts and cards are read once, since they may come from standard input.
    this.#setup ??= await this.asked.setUp(found);
    const options = resolveOptions(found, { memory: this.asked.memory }, this.#setup.options);
    return configOf(found, { ...this.#setup, options });
  }

  async #build(folder: string): Promise<string> {
    const outcome = await this.#builder.build(folder);
    if ("problem" in outcome) {
      // A build that fails early has not got to all the files that matter.
      this.#inputs = [...new Set([...this.#inputs, ...outcome.inputs])];
      throw new NotBuilt(outcome.problem);
    }
    this.#inputs = outcome.inputs;
    for (const warning of outcome.warnings) this.terminal.say(warning);
    return outcome.wasmPath;
  }
}
