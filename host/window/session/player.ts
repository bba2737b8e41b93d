// Drives a run in real time. All work is done in short slices on a timer, so that the host keeps
// listening during a long replay, or with a ROM that it cannot run at full speed.
import { SLOT_MS } from "../../base/layout.js";
import { KeyQueue } from "./key-queue.js";
import { Pacer } from "./pacer.js";
import type { Run } from "./run.js";
import { runSlice } from "./slices.js";

export class Player {
  readonly keys = new KeyQueue();
  speed = 1;
  /** Called after each frame that is played in real time. It may pause. */
  afterFrame = (): void => {};
  readonly #pacer = new Pacer();
  #paused = false;
  #target: number | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    public run: Run,
    private readonly onChange: () => void,
  ) {}

  get paused(): boolean {
    return this.#paused;
  }

  /** No new frame will run until the user asks for one. */
  get standing(): boolean {
    return this.#paused || this.run.machine.fault !== null;
  }

  /** The frame that a replay is heading for. */
  get target(): number | null {
    return this.#target;
  }

  /** Where the run is, or soon will be. */
  get destination(): number {
    return this.#target ?? this.run.frame;
  }

  /** Changes to another run, and replays its history up to `frame`. */
  load(run: Run, frame: number): void {
    this.run = run;
    this.keys.forget();
    this.#replayTo(frame);
  }

  pause(paused: boolean): void {
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#pacer.restart();
    this.#schedule();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
  }

  /** Goes to a frame of the history, and drops the keys that wait for the next frame. */
  seek(frame: number): void {
    this.keys.forget();
    this.seekKeepingKeys(frame);
  }

  seekKeepingKeys(frame: number): void {
    this.#paused = true;
    this.#replayTo(Math.max(this.run.earliest, Math.min(frame, this.run.history.length)));
  }

  /** Forward, a step follows the history while there is one, unless a key was pressed to change it. */
  step(by: 1 | -1): void {
    const alongHistory = this.#target !== null || (this.run.rewound && this.keys.pressed.length === 0);
    if (by < 0 || alongHistory) this.seek(this.destination + by);
    else {
      this.pause(true);
      if (!this.run.machine.fault) this.#playFrame();
    }
  }

  stop(): void {
    this.#target = null;
    this.#paused = true;
    this.#schedule();
  }

  #replayTo(frame: number): void {
    this.run.approach(frame);
    this.keys.jump();
    this.#pacer.restart();
    this.#target = frame;
    this.#replaySlice(frame);
    this.#schedule();
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    const replaying = this.#target !== null;
    if (!replaying && this.standing) return;
    this.#timer = setTimeout(
      () => this.#onTimer(),
      replaying ? 0 : Math.ceil(this.#pacer.wait(performance.now())),
    );
  }

  #onTimer(): void {
    if (this.#target === null) this.#playSlice();
    else this.#replaySlice(this.#target);
    this.onChange();
    this.#schedule();
  }

  #replaySlice(target: number): void {
    if (runSlice(this.run.replayTo(target)).done) this.#target = null;
  }

  #playSlice(): void {
    const [start, slotsBefore] = [performance.now(), this.run.machine.slots];
    runSlice(this.#playFor(this.speed / 2));
    this.#pacer.spend(start, ((this.run.machine.slots - slotsBefore) * SLOT_MS) / this.speed);
  }

  /** At high speeds a slice runs several frames, since no page needs more than 50 pictures a second. */
  *#playFor(slots: number): Generator<void> {
    const end = this.run.machine.slots + slots;
    do {
      this.#playFrame();
      this.afterFrame();
      yield;
    } while (this.run.machine.slots < end && !this.standing);
  }

  #playFrame(): void {
    const { run } = this;
    run.play(this.keys.take(run.frame, run.machine.keysDown));
  }
}
