// The whole page. It knows its session only through messages, wherever that session runs.
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/phone.css";
import "./styles/workbench.css";
import { formatCount, formatSize } from "../../base/numbers.js";
import { MAX_FILE_BYTES, type Reply, type Status, type Update } from "../replies.js";
import { alerts } from "./alerts.js";
import { button, relabel, returnFocusAfterPointer } from "./buttons.js";
import { el, setText } from "./dom.js";
import { download, dropTarget, filePicker } from "./files.js";
import { listenToGamepads } from "./input/gamepads.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { Keypad } from "./input/keypad.js";
import { listenToPointers } from "./input/pointers.js";
import { keyMap } from "./key-map.js";
import { Notices } from "./notices.js";
import type { Part, Send } from "./part.js";
import { Phone } from "./phone.js";
import { preferenceButton } from "./preferences.js";
import { Speaker } from "./speaker.js";
import { romSwitcher } from "./switcher.js";
import { workbench } from "./workbench/workbench.js";

/** The widths from which each panel has room beside the phone; layout.css has the same two. */
const WORKBENCH_FITS = 760;
const KEY_MAP_FITS = 1140;

function activity({ replayingTo, frame, latest, build, paused, fault }: Status): string {
  if (replayingTo !== null) return `Replaying: ${formatCount(frame)} of ${formatCount(replayingTo)}`;
  if (build?.building) return "Building…";
  if (paused && !fault) return frame < latest ? "Rewound" : "Paused";
  return "";
}

export class Page {
  readonly #phone = new Phone();
  readonly #speaker = new Speaker();
  readonly #notices = new Notices();
  readonly #badge = el("div", { class: "badge" });
  readonly #keypad: Keypad;
  readonly #workbench: ReturnType<typeof workbench>;
  readonly #parts: Part[];
  #status: Status | undefined;

  /** A page for players starts with the workbench hidden. */
  constructor(
    private readonly send: Send,
    audience: "developers" | "players",
  ) {
    this.#keypad = new Keypad((code, down) => {
      send({ type: "key", code, down });
      this.#phone.light(this.#keypad.held);
    });
    this.#workbench = workbench(send, this.#phone.lcd);
    const [switcher, panels, keys] = [romSwitcher(send), alerts(send), keyMap()];
    this.#parts = [switcher, panels, this.#workbench];

    const picker = filePicker((file) => this.#open(file));
    const mute = preferenceButton("Mute", "sound", false, (on, element) => {
      this.#speaker.mute(on);
      relabel(element, "Mute", on ? "muted" : "sound");
    });
    const roomy = audience === "developers" && innerWidth >= WORKBENCH_FITS;
    const showWorkbench = preferenceButton("Workbench", "workbench", roomy, (on) => {
      this.#workbench.element.hidden = !on;
      this.#workbench.subscribe();
    });
    const tools = [
      button("Open a file", "open", () => picker.click(), "quiet"),
      mute,
      preferenceButton("Close-up", "zoom", false, (on) => this.#phone.closeUp(on)),
      preferenceButton("Key map", "keys", innerWidth >= KEY_MAP_FITS, (on) => (keys.hidden = !on)),
      showWorkbench,
    ];
    const overlay = el("div", { class: "overlay" }, this.#notices.element, this.#badge);
    document.body.append(
      el(
        "header",
        { class: "top" },
        el("h1", {}, "handset", el("span", {}, "-sim")),
        switcher.element,
        el("div", { class: "tools" }, ...tools),
      ),
      el(
        "main",
        {},
        keys,
        el("div", { class: "centre" }, this.#phone.stage, overlay),
        el("div", { class: "side" }, panels.element, this.#workbench.element),
      ),
      picker,
      dropTarget((file) => this.#open(file)),
    );

    returnFocusAfterPointer();
    listenToPointers(this.#phone.body, this.#keypad);
    listenToGamepads(this.#keypad);
    listenToKeyboard(this.#keypad, {
      pause: () => send({ type: "pause", paused: !this.#status?.paused }),
      back: () => send({ type: "step", by: -1 }),
      forward: () => send({ type: "step", by: 1 }),
      mute: () => mute.click(),
      workbench: () => showWorkbench.click(),
    });
    // A key that comes up elsewhere is never reported here.
    addEventListener("blur", () => this.#keypad.releaseAll());
    document.addEventListener("visibilitychange", () => this.#keypad.releaseAll());
  }

  /** Call whenever the link to the session comes up or goes down. */
  connected(up: boolean): void {
    document.body.classList.toggle("offline", !up);
    this.#keypad.releaseAll();
    if (up) this.#workbench.subscribe();
    else {
      this.#speaker.silence();
      setText(this.#badge, "The host has stopped. Waiting for it to start again…");
    }
  }

  receive(reply: Reply): void {
    if (reply.type === "notice") this.#notices.show(reply.level, reply.text);
    else if (reply.type === "download") download(reply.name, new Blob([reply.bytes.slice()]));
    else {
      try {
        this.#show(reply);
      } finally {
        this.send({ type: "shown" });
      }
    }
  }

  #show(update: Update): void {
    const { status, bytes, effects } = update;
    if (bytes) this.#phone.show(bytes);
    if (status.paused && !this.#status?.paused) this.#speaker.silence();
    this.#status = status;
    // The machine's keys include those of a script, of a replay and of other pages.
    this.#phone.light([...status.held, ...this.#keypad.held]);
    for (const effect of effects) {
      if (effect.type === "vibrate") this.#phone.shake(effect.ms);
      else if (!document.hidden) this.#speaker.play(effect.note, effect.ms, effect.volume);
    }
    setText(this.#badge, activity(status));
    for (const part of this.#parts) part.show(update);
  }

  async #open(file: File): Promise<void> {
    const refuse = (why: string) => this.#notices.show("warning", `${file.name}: ${why}`);
    if (file.size > MAX_FILE_BYTES)
      return refuse(`the window opens files of at most ${formatSize(MAX_FILE_BYTES)}`);
    const content = await file.arrayBuffer().catch(() => null);
    if (content) this.send({ type: "open", name: file.name.slice(-255), bytes: new Uint8Array(content) });
    else refuse("it cannot be read; drop a file, not a folder");
  }
}
