// Which ROM is running, and how each run of it begins: from power-on, or by replaying the keys so far.
import type { Fault } from "../../machine/fault.js";
import type { MachineOptions } from "../../machine/options.js";
import type { Script } from "../../machine/script.js";
import { Player } from "./player.js";
import { type RomConfig, storeOwner } from "./rom-config.js";
import { Run, type RunOutput } from "./run.js";
import type { StoreKeeper } from "./store-keeper.js";

interface RunEvents extends Pick<RunOutput, "log" | "sound" | "losing"> {
  fault(fault: Fault, config: RomConfig): void;
  /** There is something new to see. */
  changed(): void;
  /** A new run is about to boot, in place of the present one. */
  starting(): void;
}

export class RunController {
  readonly player: Player;
  /** Null if the run began from a recording's store or `--store`; its saves are then not kept. */
  keeper: StoreKeeper | null = null;
  /** The length of the script that the run began with. */
  scriptFrames: number | null = null;
  /** Once set in the window, it holds for every ROM. */
  #clock: number | undefined;

  constructor(
    public config: RomConfig,
    private readonly keeperOf: (owner: string) => StoreKeeper,
    private readonly events: RunEvents,
  ) {
    this.player = new Player(this.#boot(config), events.changed);
    this.#begin(this.player.run, config.script);
  }

  get run(): Run {
    return this.player.run;
  }

  /** A refused ROM throws, and the run goes on as it was. */
  start(config: RomConfig): void {
    this.#begin(this.#boot(config), config.script);
    this.player.pause(false);
  }

  /** Off and on again. A paused run stays paused, so that it can be stepped from its start; a rewound one plays. */
  reset(config = this.config): void {
    const { rewound, machine } = this.run;
    const options = { ...config.options, store: config.options.store && machine.store };
    this.#begin(this.#boot({ ...config, options, script: undefined }));
    if (rewound) this.player.pause(false);
  }

  /** A run has one clock from its start, or no recording could repeat it. */
  setClock(clock: number): void {
    this.#rerun(this.config, { ...this.run.machine.options, clock });
    this.#clock = clock;
  }

  /** Another build of the same ROM: the same keys lead it to the same screen. */
  rerun(config: RomConfig): void {
    if (storeOwner(config) !== storeOwner(this.config)) this.reset(config);
    else {
      const { seed, clock, card, store } = this.run.machine.options;
      this.#rerun(config, { ...config.options, seed, clock, card, store });
    }
  }

  #rerun(config: RomConfig, options: Partial<MachineOptions>): void {
    const { history, machine } = this.run;
    // A fault may have stopped the last replay short of the history's end.
    const frame = machine.fault ? history.length : this.player.destination;
    this.player.load(this.#newRun(config, options, this.keeper, history), frame);
  }

  #begin(run: Run, script?: Script): void {
    if (run !== this.run) this.run.end();
    this.scriptFrames = script?.length ?? null;
    this.player.keys.follow(script);
    this.player.load(run, 0);
  }

  #boot(config: RomConfig): Run {
    const { options } = config;
    const keeper = options.store ? null : this.keeperOf(storeOwner(config));
    const seed = options.seed ?? crypto.getRandomValues(new Int32Array(1))[0];
    // A recording repeats only at its own clock.
    const clock = config.script ? options.clock : (this.#clock ?? options.clock);
    return this.#newRun(config, { ...options, seed, clock, store: options.store ?? keeper?.load() }, keeper);
  }

  #newRun(
    config: RomConfig,
    options: Partial<MachineOptions>,
    keeper: StoreKeeper | null,
    history?: Script,
  ): Run {
    const { events } = this;
    // `starting` clears the console, which must not happen if the ROM is refused. So it is called only when
    // the new ROM first logs, or has booted.
    let started = false;
    const start = () => {
      if (!started) events.starting();
      started = true;
    };
    const output: RunOutput = {
      log: (line, live) => {
        start();
        events.log(line, live);
      },
      sound: events.sound,
      losing: events.losing,
      fault: (fault) => events.fault(fault, config),
      save: (before, after) => keeper?.save(before, after),
    };
    const run = new Run(config.rom, options, output, history);
    start();
    this.config = config;
    this.keeper = keeper;
    return run;
  }
}
