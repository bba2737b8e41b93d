// A session's debugger: it serves the pages' requests, and keeps up with whichever run and build is in the handset.
import { InputError } from "../../../base/errors.js";
import type { DebugRequest } from "../../requests.js";
import type { RunController } from "../run-controller.js";
import type { Viewer } from "../viewer.js";
import { DebuggedRun } from "./debugged-run.js";
import { Marks } from "./marks.js";
import type { DebugEvents } from "./stopper.js";
import { byteSubject, pixelSubject, variableSubject } from "./subjects.js";
import { Target } from "./target.js";

export class Debugging {
  /** By the ROM's name in the switcher. */
  readonly #marks = new Map<string, Marks>();
  #current: DebuggedRun | undefined;

  constructor(
    private readonly controller: RunController,
    private readonly events: DebugEvents,
  ) {
    controller.player.afterFrame = () => this.current.stopper.follow();
  }

  get current(): DebuggedRun {
    const { run, config, player } = this.controller;
    if (this.#current?.target.run === run && this.#current.target.config === config) return this.#current;
    this.close();
    const target = new Target(run, config);
    const marks = this.#marks.get(config.name) ?? new Marks();
    this.#marks.set(config.name, marks);
    this.#current = new DebuggedRun(target, marks, player, this.events);
    return this.#current;
  }

  /** The LCD and RAM to show: those of the stop, if there is one. */
  get memory(): Uint8Array {
    return this.current.stopper.stop?.memory ?? this.controller.run.machine.memory;
  }

  serve(request: DebugRequest, viewer: Viewer): unknown {
    const { target, marks, stopper, player } = this.current;
    const tell = (text: string): void => viewer.send({ type: "notice", level: "info", text });
    switch (request.type) {
      case "pause":
        if (!request.paused && stopper.stop) return stopper.play();
        stopper.cancelSearch();
        return player.pause(request.paused);
      case "step": {
        // From a stop, the end of its frame is the next boundary, and the machine is there already.
        const isThere = stopper.stop !== null && request.by > 0;
        stopper.leave();
        return isThere || player.step(request.by);
      }
      case "seek":
        stopper.leave();
        return player.seek(request.frame);
      case "show-source":
        return viewer.inspector.showSource(request.file);
      case "break-at": {
        const file = target.files[request.file];
        if (!file) throw new InputError("The ROM has no such source file");
        const place = { file: file.name, line: request.line };
        if (request.on && !target.hasCode(place))
          throw new InputError(`Line ${request.line} of ${file.name} has no code in the ROM`);
        return marks.setLine(place, request.on);
      }
      case "break-on-change":
        // This refuses a name that cannot be watched.
        if (request.on) variableSubject(target, request.name, stopper.state);
        return marks.setName("changes", request.name, request.on);
      case "show-variables":
        return viewer.inspector.showVariables(request.search);
      case "expand":
        return viewer.inspector.tree.expand(request.name, request.members);
      case "pin":
        return marks.setName("pins", request.name, request.on);
      case "clear-breakpoints":
        return marks.clearBreakpoints();
      case "continue":
        return stopper.continue(request.direction, tell);
      case "step-line":
        if (target.files.length === 0) throw new InputError("The ROM has no source map, so it has no lines");
        return stopper.step(request.direction, request.into, tell);
      case "who-wrote":
        return stopper.findWriter(variableSubject(target, request.name, stopper.state), tell);
      case "who-wrote-byte":
        return stopper.findWriter(byteSubject(target, request.address), tell);
      case "who-wrote-pixel":
        return stopper.findWriter(pixelSubject(request.x, request.y), tell);
      default:
        return request satisfies never;
    }
  }

  close(): void {
    this.#current?.close();
  }
}
