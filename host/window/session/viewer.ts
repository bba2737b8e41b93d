import { sameBytes } from "../../base/bytes.js";
import type { Sound } from "../../devices/buzzer.js";
import type { DebugView } from "../debug-replies.js";
import type { ConsoleLine, Meters, Reply, Status } from "../replies.js";
import { DebugPanels } from "./debug/debug-panels.js";
import type { Feed } from "./feed.js";

/** A tone that a page could not get in time is better left out than played late. */
const STALE_SOUND_MS = 250;

/** What there is to see of a session at this moment. */
export interface Scene {
  readonly lines: Feed<ConsoleLine>;
  readonly sounds: Feed<{ at: number; sound: Sound }>;
  lcd(): Uint8Array;
  status(): Status;
  meters(address: number): Meters;
  debug(panels: DebugPanels): Partial<DebugView>;
}

/**
 * One page, as its session sees it. An update is made only when the page has shown the one before,
 * and from the scene as it is then, so a slow page skips frames and never has a backlog.
 */
export class Viewer {
  readonly panels = new DebugPanels();
  /** Where the page's RAM viewer is; null while its workbench is hidden. */
  #address: number | null = null;
  #ready = true;
  #outdated = false;
  #lcd: Uint8Array = new Uint8Array();
  #linesSeen = -1;
  #soundsSeen: number;

  constructor(
    private readonly scene: Scene,
    readonly send: (reply: Reply) => void,
  ) {
    this.#soundsSeen = scene.sounds.end;
  }

  inspect(address: number | null): void {
    this.#address = address;
  }

  shown(): void {
    this.#ready = true;
    if (this.#outdated) this.refresh();
  }

  refresh(): void {
    this.#outdated = !this.#ready;
    if (!this.#ready) return;
    this.#ready = false;

    const { scene } = this;
    const console = { clear: scene.lines.missed(this.#linesSeen), lines: scene.lines.since(this.#linesSeen) };
    this.#linesSeen = scene.lines.end;
    const fresh = scene.sounds
      .since(this.#soundsSeen)
      .filter(({ at }) => performance.now() - at < STALE_SOUND_MS);
    this.#soundsSeen = scene.sounds.end;
    const changed = !sameBytes(this.#lcd, scene.lcd());
    if (changed) this.#lcd = scene.lcd().slice();
    this.send({
      type: "update",
      status: scene.status(),
      meters: this.#address === null ? null : scene.meters(this.#address),
      debug: this.#address === null ? null : scene.debug(this.panels),
      console,
      sounds: fresh.map(({ sound }) => sound),
      bytes: changed ? this.#lcd : undefined,
    });
  }
}
