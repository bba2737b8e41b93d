// A handset in use: its ROMs and their runs, and the pages that watch it. Free of Node and the DOM, so it
// runs in the Node host behind a socket, and in an exported file right beside its page.

import { InputError, messageOf } from "../../base/errors.js";
import { LCD_BYTES } from "../../base/layout.js";
import { printable } from "../../base/printable.js";
import type { Sound } from "../../devices/buzzer.js";
import { formatRecording, type Recording } from "../../machine/recording.js";
import {
  type BuildStatus,
  CONSOLE_LINES,
  type ConsoleLine,
  captureName,
  type FaultReport,
  type Notice,
  type Reply,
} from "../replies.js";
import type { Request } from "../requests.js";
import { clip } from "./clip.js";
import { DebugService } from "./debug/debug-service.js";
import { Feed } from "./feed.js";
import { type Opened, openCard, openFile } from "./open-file.js";
import { type Background, faultReport, meters, status, unsaved } from "./readouts.js";
import { type RomConfig, withCard, withOwnStore } from "./rom-config.js";
import { RomList } from "./rom-list.js";
import { RunController } from "./run-controller.js";
import { StoreKeeper, type StoreSlot } from "./store-keeper.js";
import { type Scene, Viewer } from "./viewer.js";

/** What a session needs of the place where it runs. */
interface SessionHost {
  slot(owner: string, warn: (text: string) => void): StoreSlot;
  log?(text: string): void;
  warn?(text: string): void;
  fault?(report: FaultReport): void;
  /** A new run, or playing on after a rewind, is about to drop keys or a fault of this one. */
  losing?(run: Recording): void;
  /** A request failed through a mistake of ours, not of the user's. */
  bug?(error: unknown): void;
}

/** One page's end of a session. */
export interface Link {
  request(request: Request): void;
  close(): void;
}

type Command = Exclude<Request, { type: "shown" }>;

export class Session {
  readonly controller: RunController;
  readonly #debugService: DebugService;
  readonly #roms: RomList;
  readonly #keepers = new Map<string, StoreKeeper>();
  readonly #viewers = new Set<Viewer>();
  /** Warnings that came while no page was open. */
  #undelivered: Notice[] = [];
  readonly #background: Background = { build: null, recordProblem: null, gifProgress: null };
  readonly #scene: Scene = {
    lines: new Feed<ConsoleLine>(CONSOLE_LINES),
    sounds: new Feed<{ at: number; sound: Sound }>(16),
    lcd: () => this.#debugService.memory.subarray(0, LCD_BYTES),
    status: () => status(this.controller, this.#roms, this.#background, this.#debugService),
    meters: (address) => meters(this.#debugService, address),
    debug: (panels) => panels.news(this.#debugService.current),
  };

  /** Starts `first` at once. `configs` fill the switcher. */
  constructor(
    first: RomConfig,
    configs: RomConfig[],
    private readonly host: SessionHost,
  ) {
    this.#roms = new RomList([...configs, first]);
    const { lines, sounds } = this.#scene;
    this.controller = new RunController(first, (owner) => this.#keeperOf(owner), {
      starting: () => lines.clear(),
      log(line, live) {
        lines.push(line);
        if (live) host.log?.(line.text);
      },
      sound: (sound) => sounds.push({ at: performance.now(), sound }),
      losing: (run) => host.losing?.(run),
      changed: () => this.#publish(),
      fault: (fault, config) => host.fault?.(faultReport(fault, config)),
    });
    this.#debugService = new DebugService(this.controller, {
      changed: () => this.#publish(),
      failed: (error) => host.bug?.(error),
    });
  }

  connect(send: (reply: Reply) => void): Link {
    const viewer = new Viewer(this.#scene, send);
    this.#viewers.add(viewer);
    viewer.refresh();
    for (const notice of this.#undelivered.splice(0)) send(notice);
    return {
      request: (request) => {
        if (request.type === "shown") viewer.shown();
        else void this.#serve(request, viewer);
      },
      close: () => {
        this.#viewers.delete(viewer);
        this.controller.player.keys.pages.release(viewer);
      },
    };
  }

  /** Tells the pages how the watched ROM's build is doing. */
  reportBuild(change: Partial<BuildStatus>): void {
    const { build } = this.#background;
    this.#background.build = { building: false, problem: null, replay: true, ...build, ...change };
    this.#publish();
  }

  /** Tells the pages why the recording cannot be written, or with null, that it can. */
  reportRecording(problem: string | null): void {
    if (problem === this.#background.recordProblem) return;
    if (problem) this.host.warn?.(problem);
    this.#background.recordProblem = problem;
    this.#publish();
  }

  /** Takes a new build of a ROM in the switcher. If it is refused this throws, and the old one stays. */
  replace(build: RomConfig): void {
    const old = this.#roms.get(build.name);
    // What the user has chosen in the window outlasts a build.
    const { options, cardFile } = old && !old.empty ? old : build;
    const { card, store, seed } = options;
    const config = {
      ...build,
      cardFile,
      options: { ...build.options, card, store, seed },
      script: undefined,
    };
    const running = this.controller.config;
    const { debug, sources } = build;
    if (running.name === config.name) {
      // A build may change nothing but the source lines.
      if (running.rom.crc === config.rom.crc) this.controller.config = { ...running, debug, sources };
      else if (running.empty) this.controller.start(build);
      else if (this.#background.build?.replay) this.controller.rerun(config);
      else this.controller.reset(config);
    }
    this.#roms.put(config);
    this.#publish();
  }

  /** Writes every save that is still waiting. */
  flush(): void {
    for (const keeper of this.#keepers.values()) keeper.flush();
  }

  close(): void {
    this.#viewers.clear();
    this.#debugService.close();
    this.controller.player.stop();
    this.flush();
  }

  #keeperOf(owner: string): StoreKeeper {
    const keeper =
      this.#keepers.get(owner) ??
      new StoreKeeper(
        this.host.slot(owner, (text) => this.#warn(text)),
        (warning) => {
          if (warning) this.host.warn?.(warning);
          // A save may cause this call in the middle of a frame or a boot, so the update waits until that is over.
          queueMicrotask(() => this.#publish());
        },
      );
    this.#keepers.set(owner, keeper);
    return keeper;
  }

  #warn(text: string): void {
    this.host.warn?.(text);
    const notice: Notice = { type: "notice", level: "warning", text };
    for (const viewer of this.#viewers) viewer.send(notice);
    if (this.#viewers.size === 0) this.#undelivered = [...this.#undelivered.slice(-2), notice];
  }

  /** Whatever goes wrong is told to the page that asked, and the run goes on. */
  async #serve(request: Command, viewer: Viewer): Promise<void> {
    try {
      const work = this.#dispatch(request, viewer);
      if (work instanceof Promise) await work;
    } catch (error) {
      if (!(error instanceof InputError)) this.host.bug?.(error);
      const subject = request.type === "open" ? `${printable(request.name)} cannot be opened: ` : "";
      viewer.send({ type: "notice", level: "warning", text: subject + messageOf(error) });
    }
    // A running machine shows a key with its next frame.
    if (request.type !== "key" || this.controller.player.standing) this.#publish();
  }

  #dispatch(request: Command, viewer: Viewer): unknown {
    const { controller } = this;
    const { player, keeper } = controller;
    /** The running ROM as the switcher has it, without the settings of a dropped recording. */
    const listed = this.#roms.get(controller.config.name) ?? controller.config;
    switch (request.type) {
      case "key":
        return player.keys.pages.set(viewer, request.code, request.down);
      case "forget-keys":
        return player.keys.forget();
      case "inspect":
        return viewer.inspect(request.address);
      case "speed":
        return player.setSpeed(request.speed);
      case "clock":
        return controller.setClock(request.mhz);
      case "reset":
        return controller.reset(listed);
      case "switch": {
        const chosen = this.#roms.get(request.name);
        return chosen && controller.start(chosen);
      }
      case "open":
        return this.#open(request.name, request.bytes, viewer);
      case "open-card": {
        const game = this.#roms.get(request.rom);
        return game && this.#startOpened(request.name, openCard(request.name, request.bytes, game), viewer);
      }
      case "eject":
        return this.#start(withCard(listed));
      case "move-card":
        return this.#moveCard(listed, request.name);
      case "replay-after-build":
        return this.#background.build && this.reportBuild({ replay: request.replay });
      case "adopt-store":
        return unsaved(controller)?.why === "diverged" && keeper?.adopt(controller.run.machine.store);
      case "use-own-store":
        return this.#start(withOwnStore(listed));
      case "load-copy":
        return keeper?.loadCopy(request.label) && controller.start(listed);
      case "decline-copies":
        return keeper?.stopOffering();
      case "gif":
        return this.#gif(request, viewer);
      case "recording": {
        const bytes = new TextEncoder().encode(formatRecording(controller.run.recordingToHere()));
        return viewer.send({ type: "download", name: captureName(this.#scene.status(), "keys"), bytes });
      }
      default:
        return this.#debugService.serve(request, viewer);
    }
  }

  /** Starts a new run, and keeps its settings in the switcher. */
  #start(config: RomConfig): void {
    this.controller.start(config);
    this.#roms.put(config);
  }

  async #open(name: string, bytes: Uint8Array, viewer: Viewer): Promise<void> {
    const isRunning = (one: RomConfig) => Number(one.name === this.controller.config.name);
    const runningFirst = this.#roms.all.sort((a, b) => isRunning(b) - isRunning(a));
    const opened = await openFile(name, bytes, runningFirst);
    if (!this.#viewers.has(viewer)) return;
    if ("draft" in opened) viewer.send(opened);
    else this.#startOpened(name, opened, viewer);
  }

  #startOpened(name: string, { config, recording, warnings = [] }: Opened, viewer: Viewer): void {
    if (!recording) this.#start(config);
    else
      this.controller.start({
        ...config,
        cardFile: undefined,
        options: recording.options,
        script: recording.script,
      });
    const text = `Opened ${printable(name)} in ${this.#roms.entry(config).label}`;
    viewer.send({ type: "notice", level: "info", text });
    for (const warning of warnings) viewer.send({ type: "notice", level: "warning", text: warning });
  }

  #moveCard(from: RomConfig, name: string): void {
    const to = this.#roms.get(name);
    if (!to || to === from || !from.cardFile?.cards?.has(name)) return;
    this.#start(withCard(to, from.cardFile));
    this.#roms.put(withCard(from));
  }

  async #gif(size: { seconds: number; scale: number }, viewer: Viewer): Promise<void> {
    if (this.#background.gifProgress !== null) return;
    this.#background.gifProgress = 0;
    this.#publish();
    try {
      const name = captureName(this.#scene.status(), "gif");
      const bytes = await clip(this.controller.run, size, (done) => {
        this.#background.gifProgress = done;
        this.#publish();
        return this.#viewers.has(viewer);
      });
      if (bytes) viewer.send({ type: "download", name, bytes });
    } finally {
      this.#background.gifProgress = null;
    }
  }

  #publish(): void {
    for (const viewer of this.#viewers) viewer.refresh();
  }
}
