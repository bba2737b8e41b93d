// The whole page. It knows its session only through messages, wherever that session runs.
import { render } from "preact";
import { formatSize } from "../../base/numbers.js";
import {
  CONSOLE_LINES,
  MAX_FILE_BYTES,
  type MazeQuestion,
  type Notice,
  type Reply,
  type Update,
} from "../replies.js";
import { App, type Audience } from "./app.js";
import { download } from "./files.js";
import { listenToGamepads } from "./input/gamepads.js";
import { Keypad } from "./input/keypad.js";
import { KeptMarks } from "./kept-marks.js";
import { MazeDialog } from "./maze-dialog/dialog.js";
import { withNotice } from "./notices.js";
import { Speaker } from "./speaker.js";
import { EMPTY_VIEW, type Send } from "./view.js";

export class Page {
  readonly #root = document.body.appendChild(Object.assign(document.createElement("div"), { id: "page" }));
  readonly #speaker = new Speaker();
  readonly #keypad = new Keypad((code, down) => {
    this.send({ type: "key", code, down });
    this.#render();
  });
  readonly #marks = new KeptMarks(
    (request) => this.send(request),
    (text) => this.#warn(text),
  );
  #view = EMPTY_VIEW;
  #notices: Notice[] = [];
  #question: MazeQuestion | null = null;
  /** The timer that ends a vibration. */
  #shaking: number | undefined;

  constructor(
    private readonly send: Send,
    private readonly audience: Audience,
  ) {
    listenToGamepads(this.#keypad, (text) => this.#warn(text));
    // A key that comes up elsewhere is never reported here.
    addEventListener("blur", () => this.#keypad.releaseAll());
    document.addEventListener("visibilitychange", () => this.#keypad.releaseAll());
    this.#render();
  }

  /** Call whenever the link to the session comes up or goes down. */
  connected(online: boolean): void {
    this.#view = { ...this.#view, online };
    this.#marks.hostChanged();
    this.#keypad.releaseAll();
    if (!online) this.#speaker.silence();
    this.#render();
  }

  receive(reply: Reply): void {
    if (reply.type === "notice") this.#notices = withNotice(this.#notices, reply);
    else if (reply.type === "download") download(reply.name, new Blob([reply.bytes.slice()]));
    else if (reply.type === "maze-question") this.#question = reply;
    else this.#update(reply);
    try {
      this.#render();
    } finally {
      if (reply.type === "update") this.send({ type: "shown" });
    }
  }

  #update({ status, meters, debug, bytes, console, sounds }: Update): void {
    const old = this.#view;
    let lines = console.clear ? [] : old.lines;
    if (console.lines.length > 0) lines = lines.concat(console.lines).slice(-CONSOLE_LINES);
    this.#view = {
      ...old,
      status,
      lines,
      meters: meters ?? old.meters,
      debug: { ...old.debug, ...debug },
      lcd: bytes ?? old.lcd,
    };
    if (debug) this.#marks.follow(status.rom.name, this.#view.debug);
    if (status.paused && !old.status?.paused) this.#speaker.silence();
    for (const sound of sounds) {
      if (sound.kind === "vibration") this.#shake(sound.ms);
      else if (!document.hidden) this.#speaker.play(sound.note, sound.ms, sound.volume);
    }
  }

  /** As with the motor, a new time replaces the old one, and 0 stops it. */
  #shake(ms: number): void {
    clearTimeout(this.#shaking);
    this.#shaking = ms > 0 ? window.setTimeout(() => this.#shake(0), ms) : undefined;
    this.#render();
  }

  #warn(text: string): void {
    this.receive({ type: "notice", level: "warning", text });
  }

  readonly #dismiss = (notice: Notice): void => {
    this.#notices = this.#notices.filter((other) => other !== notice);
    this.#render();
  };

  readonly #closeQuestion = (): void => {
    this.#question = null;
    this.#render();
  };

  readonly #open = async (file: File): Promise<void> => {
    this.#closeQuestion();
    const refuse = (why: string) => this.#warn(`${file.name} cannot be opened: ${why}`);
    if (!this.#view.online) return refuse("the host has stopped");
    if (file.size > MAX_FILE_BYTES)
      return refuse(`the window opens files of at most ${formatSize(MAX_FILE_BYTES)}`);
    const content = await file.arrayBuffer().catch(() => null);
    if (content) this.send({ type: "open", name: file.name.slice(-255), bytes: new Uint8Array(content) });
    else refuse("it is a folder, or may not be read");
  };

  #render(): void {
    render(
      <>
        <App
          audience={this.audience}
          view={this.#view}
          notices={this.#notices}
          shaking={this.#shaking !== undefined}
          keypad={this.#keypad}
          speaker={this.#speaker}
          send={this.send}
          open={this.#open}
          dismiss={this.#dismiss}
        />
        {this.#question && (
          <MazeDialog question={this.#question} send={this.send} close={this.#closeQuestion} />
        )}
      </>,
      this.#root,
    );
  }
}
