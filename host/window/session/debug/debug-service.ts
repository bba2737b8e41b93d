// A session's debugger: it serves the pages' requests, and keeps up with whichever run and build is in the handset.
import { InputError } from "../../../base/errors.js";
import {
  Breakpoints,
  type ChangeBreakpoint,
  type LineBreakpoint,
  updated,
} from "../../../debug/control/breakpoints.js";
import { Debugger, type InBackground } from "../../../debug/control/debugger.js";
import { lastingName, onByte, onPixel, onVariable } from "../../../debug/control/watchpoints.js";
import { lineStartsOf } from "../../../debug/replay/line-starts.js";
import { Condition } from "../../../debug/variables/condition.js";
import type { DebugRequest } from "../../requests.js";
import type { RunController } from "../run-controller.js";
import { inSlices } from "../slices.js";
import type { Viewer } from "../viewer.js";
import { addressOf } from "./address.js";
import type { DebugContext } from "./debug-panels.js";
import { type BackgroundEvents, LineCycles } from "./line-cycles.js";
import type { Marks } from "./variable-tree.js";

export class DebugService {
  /** Each ROM's marks go by its name in the switcher. */
  readonly #marks = new Map<string, Marks>();
  #current: DebugContext | undefined;

  constructor(
    private readonly controller: RunController,
    private readonly events: BackgroundEvents,
  ) {
    controller.player.afterFrame = () => this.current.control.follow();
  }

  get current(): DebugContext {
    const { run, config, player } = this.controller;
    if (this.#current?.run === run && this.#current.config === config) return this.#current;
    this.close();
    const marks = this.#marks.get(config.name) ?? { breakpoints: new Breakpoints(), pins: [] };
    this.#marks.set(config.name, marks);
    for (const file of config.sources) if ("text" in file) marks.breakpoints.follow(file.name, file.text);
    const control = new Debugger(config.debug, marks.breakpoints, run, player, this.#inBackground);
    const lineCycles = new LineCycles(run, config.debug, this.events);
    this.#current = { run, config, player, control, marks, lineCycles };
    return this.#current;
  }

  /** The LCD and RAM to show: those of the stop, if there is one. */
  get memory(): Uint8Array {
    return this.current.control.stop?.memory ?? this.controller.run.machine.memory;
  }

  serve(request: DebugRequest, viewer: Viewer): unknown {
    const { config, marks, control, player } = this.current;
    const { debug, breakpoints } = control;
    const tell = (text: string): void => viewer.send({ type: "notice", level: "info", text });
    switch (request.type) {
      case "pause":
        if (!request.paused && control.stop) return control.play();
        control.cancelSearch();
        return player.pause(request.paused);
      case "step": {
        // From a stop, the end of its frame is the next boundary, and the machine is there already.
        const isThere = control.stop !== null && request.by > 0;
        control.leave();
        return isThere || player.step(request.by);
      }
      case "seek":
        control.leave();
        return player.seek(request.frame);
      case "show-source":
        return viewer.panels.showSource(request.file);
      case "break-at": {
        const file = config.sources[request.file];
        if (!file) throw new InputError("The ROM has no such source file");
        const place = { file: file.name, line: request.line };
        if (request.on && lineStartsOf(debug).indexOf(place) === undefined)
          throw new InputError(`Line ${request.line} of ${file.name} has no code in the ROM`);
        return breakpoints.setLine(withCondition(place, request, control), request.on);
      }
      case "break-on-change": {
        const isSet = breakpoints.changes.some(({ name }) => name === request.name);
        const name = isSet ? request.name : lastingName(request.name, viewer.panels.scope(control));
        // This refuses a name that cannot be watched.
        if (request.on) onVariable(name, control.scope(null));
        return breakpoints.setChange(withCondition({ name }, request, control), request.on);
      }
      case "select-call":
        return viewer.panels.selectCall(control.stop, request.call);
      case "point-at":
        return viewer.panels.pointAt(request.name, request.line);
      case "show-variables":
        return viewer.panels.showVariables(request.search);
      case "expand":
        return viewer.panels.tree.expand(request.name, request.members);
      case "pin":
        marks.pins = updated(
          marks.pins,
          marks.pins.indexOf(request.name),
          request.on ? request.name : null,
          "pins",
        );
        return;
      case "clear-breakpoints":
        return breakpoints.clear();
      case "continue":
        return control.continue(request.direction, tell);
      case "step-line":
        if (config.sources.length === 0)
          throw new InputError("The ROM has no source map or DWARF, so it has no lines");
        return control.step(request.direction, request.into, tell);
      case "inspect-at":
        return viewer.inspect(addressOf(request.text, viewer.panels.scope(control), this.memory.length));
      case "who-wrote":
        return control.findWriter(onVariable(request.name, viewer.panels.scope(control)), tell);
      case "who-wrote-byte":
        return control.findWriter(onByte(debug, request.address), tell);
      case "who-wrote-pixel":
        return control.findWriter(onPixel(request.x, request.y), tell);
      default:
        return request satisfies never;
    }
  }

  close(): void {
    this.#current?.control.leave();
    this.#current?.lineCycles.close();
  }

  readonly #inBackground: InBackground = (search, done) =>
    inSlices(
      search,
      (stop) => {
        done(stop);
        this.events.changed();
      },
      (error) => {
        this.#current?.control.cancelSearch();
        this.events.failed(error);
      },
    );
}

/** It refuses a condition that cannot be tested. */
function withCondition<Breakpoint extends LineBreakpoint | ChangeBreakpoint>(
  plain: Breakpoint,
  { on, condition = "" }: { on: boolean; condition?: string },
  control: Debugger,
): Breakpoint {
  if (!on || condition.trim() === "") return plain;
  const breakpoint = { ...plain, condition: new Condition(condition.trim()) };
  const { problem } = control.testOf(breakpoint);
  if (problem) throw new InputError(problem);
  return breakpoint;
}
