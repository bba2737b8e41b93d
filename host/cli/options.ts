// The flags that several commands share.
import { type Command, InvalidArgumentError, Option } from "commander";
import { attempt, InputError } from "../base/errors.js";
import { parseDecimal, parseInteger, parseSize } from "../base/numbers.js";
import { quote } from "../base/printable.js";
import { checkOption, type MachineOptions, type NumericOption, OPTION_RANGES } from "../machine/options.js";
import type { Value } from "../machine/processor.js";
import { MAX_FRAMES } from "../machine/script.js";
import { COST_MODELS } from "../rom/cost/index.js";
import { outputOption } from "./file-guard.js";

export const ROM_HELP = "maze, puzzle, a .wasm file or a project's folder";

export type MachineFlags = Partial<Omit<MachineOptions, "seed" | "card" | "store">>;

/** `keys` is a key script and `scenario` is a name from the manifest. The other strings are paths. */
export interface RunFlags extends MachineFlags {
  seed?: number;
  keys?: string;
  script?: string;
  card?: string;
  store?: string;
  open?: string;
  frames?: number;
  scenario?: string;
  saveStore?: string;
  call?: string;
  args?: Value[];
}

/** Wraps a parser of a flag's value, so that commander reports its errors with the flag's name. */
export function parsed<T>(read: (text: string) => T): (text: string) => T {
  return (text) => {
    const outcome = attempt(() => read(text));
    if ("problem" in outcome) throw new InvalidArgumentError(outcome.problem);
    return outcome.value;
  };
}

export function integer(min: number, max?: number): (text: string) => number {
  return parsed((text) => parseInteger(text, min, max));
}

/** Reads whole numbers of any size, with commas between them. */
export function parseArguments(text: string): bigint[] {
  return (text.trim() === "" ? [] : text.split(",")).map((word) => {
    const [, sign, digits] = /^\s*([+-]?)(\d+|0x[\da-f]+)\s*$/i.exec(word) ?? [];
    if (!digits) throw new InputError(`${quote(word)} is not a whole number`);
    return sign === "-" ? -BigInt(digits) : BigInt(digits);
  });
}

export const seedValue = integer(OPTION_RANGES.seed.min, OPTION_RANGES.seed.max);

/** Adds examples to a command's help. Each is what follows `handset`. */
export function examples(command: Command, ...lines: string[]): Command {
  const heading = lines.length > 1 ? "Examples" : "Example";
  return command.addHelpText(
    "after",
    `\n${heading}:\n${lines.map((line) => `  handset ${line}`).join("\n")}`,
  );
}

export function addMachineOptions(command: Command): Command {
  const ranged = (name: NumericOption, read: (text: string) => number): ((text: string) => number) =>
    parsed((text) => checkOption(name, read(text)));
  return command
    .optionsGroup("The machine:")
    .option("--clock <mhz>", "processor speed (default: 104)", ranged("clock", parseDecimal))
    .option(
      "--memory <size>",
      "admit a ROM that declares up to 3M (default: 128K)",
      ranged("memory", parseSize),
    )
    .option("--stack <size>", "call stack, at most 64K (default: 8K)", ranged("stack", parseSize))
    .option(
      "--watchdog <seconds>",
      "longest entry into the ROM (default: 5)",
      ranged("watchdog", parseDecimal),
    )
    .addOption(
      new Option("--cost-model <name>", "cost table (default: the one that the ROM names)").choices(
        COST_MODELS.map(({ name }) => name),
      ),
    )
    .optionsGroup("Options:");
}

/** Adds the machine's options and the run's inputs, which every command that plays keys takes. */
export function addRunOptions(command: Command): Command {
  return addMachineOptions(command)
    .optionsGroup("The run:")
    .option("--seed <n>", "what seed() returns, a signed 32-bit integer", seedValue)
    .addOption(new Option("--keys <text>", 'key script, such as "select wait:10 5"').conflicts("script"))
    .option("--script <file>", "key script or recording")
    .option("--card <file>", "file to put on the card, as it is")
    .optionsGroup("Options:");
}

export function addOpenOption(command: Command): Command {
  const open = new Option("--open <file>", "maze, board or picture for a bundled game or a solver");
  return command.addOption(open.conflicts("card").helpGroup("The run:"));
}

/** Adds all the flags that `shot`, `trace` and `bench` share. */
export function addHeadlessOptions(command: Command): Command {
  return addOpenOption(addRunOptions(command))
    .optionsGroup("The run:")
    .option("--frames <n>", "frames to run (default: the script's length plus 25)", integer(0, MAX_FRAMES))
    .option("--scenario <name>", "take the run's inputs from this scenario of the manifest")
    .option("--call <export>", "boot, run the frames if any are asked for, then call this function")
    .option("--args <list>", "its arguments, such as 1,2", parsed(parseArguments))
    .option("--store <file>", "start with this store instead of an empty one")
    .addOption(
      outputOption("--save-store <file>", "write the store here at the end", { mayMatch: "--store" }),
    )
    .optionsGroup("Options:");
}
