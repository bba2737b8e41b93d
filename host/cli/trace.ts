import type { Command } from "commander";
import { InputError, withErrorPrefix } from "../base/errors.js";
import { formatCount } from "../base/numbers.js";
import { findLine } from "../debug/replay/find-line.js";
import { lineStartsOf } from "../debug/replay/line-starts.js";
import { Tracer } from "../debug/replay/tracer.js";
import { findRom } from "../loader/find-rom.js";
import { prepareCall } from "../machine/call.js";
import { addHeadlessOptions, examples, ROM_HELP, type RunFlags } from "./options.js";
import { note, print, printJson, progress, reportFault, serialConsole } from "./output.js";
import { saveStore, setUpRun } from "./setup.js";
import { type Change, type Visit, watchChanges, watchLine } from "./trace/records.js";
import { recordText } from "./trace/text.js";

interface TraceFlags extends RunFlags {
  var?: string[];
  at?: string;
  json?: boolean;
}

export function register(program: Command): void {
  const command = program
    .command("trace")
    .description("run a ROM with no window, and print each change of a variable with the line that made it")
    .argument("<rom>", ROM_HELP)
    .option(
      "--var <name>",
      "a variable, hero.lives, shots[2] or an address such as 0x11E40; may be repeated",
      (name: string, earlier: string[] = []) => [...earlier, name],
    )
    .option("--at <place>", "print the values each time that FILE:LINE is reached, instead of their changes")
    .option("--json", "print one JSON object a line")
    .action(trace);
  examples(
    addHeadlessOptions(command),
    "trace my-game --var hero.lives --script bug.keys",
    "trace my-game --var score --var shots --at main.ts:40 --json",
  );
}

async function trace(romName: string, flags: TraceFlags): Promise<void> {
  const { at } = flags;
  const names = [...new Set(flags.var)];
  if (names.length === 0 && at === undefined) throw new InputError("name what to trace, with --var NAME");
  const found = await findRom(romName);
  const { options, script, frames, call } = await setUpRun(found, flags);
  if (call) prepareCall(found.rom.module, call.name, call.args);
  const debug = found.debug();
  const variables = new Map(names.map((name) => [name, debug.variables.resolve(name)]));
  const starts = at === undefined ? null : lineStartsOf(debug);
  const line = starts && withErrorPrefix("--at", () => findLine(at ?? "", starts.lines));

  let records = 0;
  let isCalling = false;
  const report = (given: Change | Visit): void => {
    const record = call && isCalling ? { ...given, frame: null, call: call.name } : given;
    records++;
    if (flags.json) printJson(record);
    else print(recordText(record));
  };
  const tracer = new Tracer(debug, options, starts, serialConsole());
  const watch =
    starts && line
      ? watchLine(tracer, starts, line, variables, report)
      : watchChanges(tracer, variables, report);

  const { machine } = tracer;
  tracer.boot(watch);
  while (machine.frame < frames && !machine.fault) {
    tracer.runFrame(script.events, watch);
    progress(() => `frame ${formatCount(machine.frame)} of ${formatCount(frames)}`);
  }
  isCalling = true;
  if (call) tracer.call(call, watch);
  if (records === 0) note(line ? "the run never reached that line" : "nothing changed in the run");
  if (machine.fault) reportFault(machine.fault, found);
  saveStore(machine, flags);
}
