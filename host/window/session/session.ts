// A handset in use: the deck with its ROMs, and the pages that watch it. Free of Node and the DOM, so it
// runs in the Node host behind a socket, and in an exported file right beside its page.
import { messageOf } from "../../base/errors.js";
import { printable } from "../../base/text.js";
import { formatRecording, type Recording } from "../../machine/recording.js";
import {
  type BuildStatus,
  CONSOLE_LINES,
  type ConsoleLine,
  captureName,
  type Effect,
  type FaultReport,
  type Notice,
  type Reply,
  type Status,
} from "../replies.js";
import type { Request } from "../requests.js";
import type { Cartridge } from "./cartridge.js";
import { clip } from "./clip.js";
import { Deck } from "./deck.js";
import { Feed } from "./feed.js";
import { openFile } from "./open-file.js";
import { inSlices } from "./player.js";
import { faultReport, meters } from "./readouts.js";
import { StoreKeeper, type StoreSlot } from "./store-keeper.js";
import { type Scene, Viewer } from "./viewer.js";

/** What a session needs of the place where it runs. */
export interface Surroundings {
  slot(owner: string, warn: (text: string) => void): StoreSlot;
  log?(text: string): void;
  warn?(text: string): void;
  fault?(report: FaultReport): void;
  /** A reset, or another ROM or card, has put an end to this run. */
  ended?(run: Recording): void;
}

/** One page's end of a session. */
export interface Link {
  request(request: Request): void;
  close(): void;
}

export class Session {
  readonly deck: Deck;
  readonly #cartridges: Map<string, Cartridge>;
  readonly #keepers = new Map<string, StoreKeeper>();
  readonly #viewers = new Set<Viewer>();
  /** Warnings that came while no page was open. */
  #unheard: Notice[] = [];
  #build: BuildStatus | null = null;
  #makingGif = false;
  readonly #scene: Scene = {
    lines: new Feed<ConsoleLine>(CONSOLE_LINES),
    effects: new Feed<{ at: number; effect: Effect }>(16),
    lcd: () => this.deck.run.machine.lcd,
    status: () => this.#status(),
    meters: (address) => meters(this.deck.run, address),
  };

  /** Starts `first` at once. `cartridges` fill the switcher. */
  constructor(
    first: Cartridge,
    cartridges: Cartridge[],
    private readonly surroundings: Surroundings,
  ) {
    this.#cartridges = new Map(
      [...cartridges, first].map((one) => [one.name, { ...one, script: undefined }]),
    );
    const { lines, effects } = this.#scene;
    this.deck = new Deck(first, (owner) => this.#keeperOf(owner), {
      starting: () => lines.clear(),
      log(line, live) {
        lines.push(line);
        if (live) surroundings.log?.(line.text);
      },
      effect: (effect) => effects.push({ at: performance.now(), effect }),
      ended: (run) => surroundings.ended?.(run.recording()),
      changed: () => this.#publish(),

      fault: (fault, cartridge) => surroundings.fault?.(faultReport(fault, cartridge)),
    });
  }

  connect(send: (reply: Reply) => void): Link {
    const viewer = new Viewer(this.#scene, send);
    this.#viewers.add(viewer);
    viewer.refresh();
    for (const notice of this.#unheard.splice(0)) send(notice);
    return {
      request: (request) => {
        if (request.type === "shown") viewer.shown();
        else if (request.type === "key") this.deck.player.keys.pages.set(viewer, request.code, request.down);
        else void this.#serve(request, viewer);
      },
      close: () => {
        this.#viewers.delete(viewer);
        this.deck.player.keys.pages.release(viewer);
      },
    };
  }

  /** Tells the pages how the watched ROM's build is doing. */
  reportBuild(change: Partial<BuildStatus>): void {
    this.#build = { building: false, problem: null, replay: true, ...this.#build, ...change };
    this.#publish();
  }

  /** Takes a new build of a ROM in the switcher. If it is refused this throws, and the old one stays. */
  replace(build: Cartridge): void {
    const card = this.#cartridges.get(build.name)?.options.card ?? build.options.card;
    const cartridge = { ...build, options: { ...build.options, card }, script: undefined };
    const running = this.deck.cartridge;
    // A build may change nothing but the source lines.
    if (running.name === cartridge.name && running.rom.crc === cartridge.rom.crc)
      this.deck.cartridge = cartridge;
    else if (running.name === cartridge.name) {
      if (running.empty) this.deck.insert(build);
      else if (this.#build?.replay) this.deck.rerun(cartridge);
      else this.deck.reset(cartridge);
    }
    this.#cartridges.set(cartridge.name, cartridge);
    this.#publish();
  }

  recordingText(): string {
    return formatRecording(this.deck.run.recording());
  }

  warn(text: string): void {
    this.surroundings.warn?.(text);
    const notice: Notice = { type: "notice", level: "warning", text };
    for (const viewer of this.#viewers) viewer.send(notice);
    if (this.#viewers.size === 0) this.#unheard = [...this.#unheard.slice(-2), notice];
  }

  /** Writes every save that is still waiting. */
  flush(): void {
    for (const keeper of this.#keepers.values()) keeper.flush();
  }

  close(): void {
    this.#viewers.clear();
    this.deck.player.stop();
    this.flush();
  }

  #keeperOf(owner: string): StoreKeeper {
    const warn = (text: string) => this.warn(text);
    const keeper = this.#keepers.get(owner) ?? new StoreKeeper(this.surroundings.slot(owner, warn), warn);
    this.#keepers.set(owner, keeper);
    return keeper;
  }

  /** Whatever goes wrong is told to the page that asked, and the run goes on. */
  async #serve(request: Request, viewer: Viewer): Promise<void> {
    try {
      if (request.type === "open") await this.#open(request.name, request.bytes, viewer);
      else if (request.type === "gif") await this.#gif(request.seconds, request.scale, viewer);
      else this.#control(request, viewer);
    } catch (error) {
      const subject = request.type === "open" ? `${printable(request.name)}: ` : "";
      viewer.send({ type: "notice", level: "warning", text: subject + messageOf(error) });
    }
    this.#publish();
  }

  #control(request: Request, viewer: Viewer): void {
    const { deck } = this;
    const { player } = deck;
    if (request.type === "inspect") viewer.address = request.address;
    else if (request.type === "pause") player.pause(request.paused);
    else if (request.type === "step") player.step(request.by);
    else if (request.type === "seek") player.seek(request.frame);
    else if (request.type === "speed") player.speed = request.speed;
    else if (request.type === "clock") deck.setClock(request.mhz);
    else if (request.type === "reset") deck.reset(this.#cartridges.get(deck.cartridge.name));
    else if (request.type === "replay-after-build" && this.#build)
      this.reportBuild({ replay: request.replay });
    else if (request.type === "switch") {
      const cartridge = this.#cartridges.get(request.name);
      if (cartridge) deck.insert(cartridge);
    } else if (request.type === "adopt-store" && this.#status().savingApart) {
      const place = deck.keeper?.adopt(deck.run.machine.store);
      if (place) viewer.send({ type: "notice", level: "info", text: `The former store is kept as ${place}` });
    } else if (request.type === "recording") {
      const bytes = new TextEncoder().encode(this.recordingText());
      viewer.send({ type: "download", name: captureName(this.#status(), "keys"), bytes });
    }
  }

  async #open(name: string, bytes: Uint8Array, viewer: Viewer): Promise<void> {
    const isRunning = (one: Cartridge) => Number(one.name === this.deck.cartridge.name);
    const runningFirst = [...this.#cartridges.values()].sort((a, b) => isRunning(b) - isRunning(a));
    const { cartridge, recording } = await openFile(name, bytes, runningFirst);
    if (!this.#viewers.has(viewer)) return;
    this.deck.insert(
      recording ? { ...cartridge, options: recording.options, script: recording.script } : cartridge,
    );
    this.#cartridges.set(cartridge.name, cartridge);
    viewer.send({
      type: "notice",
      level: "info",
      text: `Opened ${printable(name)} in ${printable(cartridge.title)}`,
    });
  }

  async #gif(seconds: number, scale: number, viewer: Viewer): Promise<void> {
    viewer.send({ type: "notice", level: "info", text: "Making the GIF…" });
    if (this.#makingGif) return;
    this.#makingGif = true;
    try {
      const name = captureName(this.#status(), "gif");
      const bytes = await inSlices(clip(this.deck.run, seconds, scale), () => this.#viewers.has(viewer));
      if (bytes) viewer.send({ type: "download", name, bytes });
    } finally {
      this.#makingGif = false;
    }
  }

  #publish(): void {
    for (const viewer of this.#viewers) viewer.refresh();
  }

  #status(): Status {
    const { cartridge, run, player, keeper } = this.deck;
    const { machine } = run;
    const entry = ({ name, title }: Cartridge) => ({ name, title: printable(title) });
    return {
      rom: entry(cartridge),
      roms: [...this.#cartridges.values()].map(entry),
      frame: run.frame,
      earliest: run.earliest,
      latest: run.history.length,
      millis: machine.millis,
      totalCycles: machine.totalCycles,
      seed: machine.options.seed,
      clock: machine.options.clock,
      speed: player.speed,
      paused: player.paused,
      replayingTo: player.target,
      held: machine.keysDown,
      fault: machine.fault && faultReport(machine.fault, cartridge),
      build: this.#build,
      savingApart: keeper?.isApart(machine.store) ?? false,
    };
  }
}
