import type { Command } from "commander";
import { InputError, withErrorPrefix } from "../base/errors.js";
import { formatCount } from "../base/numbers.js";
import { conditionTest } from "../debug/locals/line-values.js";
import { findLine } from "../debug/replay/find-line.js";
import { lineStartsOf } from "../debug/replay/line-starts.js";
import { Tracer } from "../debug/replay/tracer.js";
import { Condition } from "../debug/variables/condition.js";
import { findRom } from "../loader/find-rom.js";
import { prepareCall } from "../machine/call.js";
import { addHeadlessOptions, examples, ROM_HELP, type RunFlags } from "./options.js";
import { note, print, printJson, progress, reportFault, serialConsole } from "./output.js";
import { saveStore, setUpRun } from "./setup.js";
import { changeTrace } from "./trace/changes.js";
import type { Change, Visit } from "./trace/records.js";
import { recordText } from "./trace/text.js";
import { lineTrace } from "./trace/visits.js";

interface TraceFlags extends RunFlags {
  var?: string[];
  at?: string;
  if?: string;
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
    .option(
      "--at <place>",
      "print the values each time that FILE:LINE is reached; these may be locals, and are all the locals without --var",
    )
    .option("--if <condition>", 'print only when it holds, as in "cell == 42 && hero.lives < 3"')
    .option("--json", "print one JSON object a line")
    .action(trace);
  examples(
    addHeadlessOptions(command),
    "trace my-game --var hero.lives --script bug.keys",
    "trace my-game --var score --var shots --at main.ts:40 --json",
    'trace my-game --at main.ts:40 --if "row == 3"',
  );
}

async function trace(romName: string, flags: TraceFlags): Promise<void> {
  const { at, if: condition } = flags;
  const names = [...new Set(flags.var)];
  if (names.length === 0 && at === undefined) throw new InputError("name what to trace, with --var NAME");
  const found = await findRom(romName);
  const { options, script, frames, call } = await setUpRun(found, flags);
  if (call) prepareCall(found.rom.module, call.name, call.args);
  const debug = found.debug();
  const line =
    at === undefined ? null : withErrorPrefix("--at", () => findLine(at, lineStartsOf(debug).lines));
  const test =
    condition === undefined
      ? null
      : withErrorPrefix("--if", () => conditionTest(debug, line, new Condition(condition)));
  const { kind, watchOn } = line ? lineTrace(debug, line, names, test) : changeTrace(debug, names, test);

  let records = 0;
  let isCalling = false;
  const tracer = new Tracer(debug, options, kind, serialConsole());
  const watch = watchOn(tracer, (given: Change | Visit) => {
    const record = call && isCalling ? { ...given, frame: null, call: call.name } : given;
    records++;
    if (flags.json) printJson(record);
    else print(recordText(record));
  });

  const { machine } = tracer;
  tracer.boot(watch);
  while (machine.frame < frames && !machine.fault) {
    tracer.runFrame(script.events, watch);
    progress(() => `frame ${formatCount(machine.frame)} of ${formatCount(frames)}`);
  }
  isCalling = true;
  if (call) tracer.call(call, watch);
  const nothing = line ? "the run never reached that line" : "nothing changed in the run";
  if (records === 0) note(test ? `${nothing} while the condition held` : nothing);
  if (machine.fault) reportFault(machine.fault, found);
  saveStore(machine, flags);
}
