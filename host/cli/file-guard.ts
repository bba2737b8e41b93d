// Before a command starts, this checks that none of its outputs is also an input or another output.
// An output is a flag made with `outputOption`, or a path given to `alsoWrites`. Every argument is an input,
// and so is every other flag whose value is called <file...> or <rom>.
import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError, Option, type OptionValues } from "commander";
import { InputError } from "../base/errors.js";
import { printable } from "../base/printable.js";
import { fileIdentity } from "../files/identity.js";
import { checkWritable } from "../files/write.js";
import { romFiles } from "./rom-files.js";

interface OutputRules {
  /** `-` means standard output. */
  standardOutput?: boolean;
  /** The one input flag that may name the same file, such as `--store`. */
  mayMatch?: string;
  /** The file extension to use, and those that are refused because they name another format. */
  format?: { ending: string; refused: RegExp };
}

/** A path or a descriptor, and how a message speaks of it. */
interface NamedFile {
  file: string | number;
  role: string;
}

interface Output extends NamedFile {
  mayMatch?: string;
}

const outputRules = new WeakMap<Option, OutputRules>();
const derivedOutputs = new WeakMap<Command, () => string[]>();

/** A flag that names a file to write. */
export function outputOption(flags: string, description: string, rules: OutputRules = {}): Option {
  const option = new Option(flags, description).argParser((path: string) => {
    if (path === "-" && rules.standardOutput) return path;
    if (path === "" || path === "-") throw new InvalidArgumentError("it needs a file to write");
    if (path.startsWith("-")) {
      throw new InvalidArgumentError(`it needs a file to write; for one of this name, write ./${path}`);
    }
    if (rules.format?.refused.test(path)) {
      throw new InvalidArgumentError(`it writes only ${rules.format.ending} files`);
    }
    return path;
  });
  outputRules.set(option, rules);
  return option;
}

/** Declares the files that a command writes under names of its own making. */
export function alsoWrites<Flags extends OptionValues>(
  command: Command,
  paths: (flags: Flags) => string[],
): Command {
  derivedOutputs.set(command, () => paths(command.opts<Flags>()));
  return command;
}

export async function guardFiles(command: Command): Promise<void> {
  const outputs = outputsOf(command);
  if (outputs.length === 0) return;
  const named = inputsOf(command);
  const ofRom = await romFilesOf(command, outputs);
  const written = new Map([[fileIdentity(1), "standard output"]]);
  for (const { file, role, mayMatch } of outputs) {
    const identity = fileIdentity(file);
    if (identity === null) continue;
    const isIt = (input: NamedFile) => fileIdentity(input.file) === identity;
    // A pair such as --store and --save-store may name one file, even a file that belongs to the project.
    const isPaired = named.some((input) => input.role === mayMatch && isIt(input));
    const input = (isPaired ? named.filter(({ role }) => role !== mayMatch) : [...named, ...ofRom]).find(
      isIt,
    );
    const shown = printable(String(file));
    if (input) {
      throw new InputError(
        `${role} would overwrite ${shown}, which is an input (${input.role}); choose another name`,
      );
    }
    const other = written.get(identity);
    if (other) throw new InputError(`${other} and ${role} would both be written to ${shown}`);
    written.set(identity, role);
  }
}

function outputsOf(command: Command): Output[] {
  const outputs: Output[] = [];
  for (const option of command.options) {
    const rules = outputRules.get(option);
    const path: string | undefined = command.getOptionValue(option.attributeName());
    if (!rules || path === undefined || path === "-") continue;
    checkWritable(path);
    outputs.push({ file: path, role: option.long ?? option.flags, mayMatch: rules.mayMatch });
  }
  const derived = derivedOutputs.get(command)?.() ?? [];
  return [...outputs, ...derived.map((file) => ({ file, role: `handset ${command.name()}` }))];
}

function inputsOf(command: Command): NamedFile[] {
  const flags = command.options
    .filter((option) => /<(file|rom)/.test(option.flags) && !outputRules.has(option))
    .map((option) => ({ value: command.getOptionValue(option.attributeName()), role: option.long ?? "" }));
  const words = command.registeredArguments.map((argument, index) => ({
    value: command.processedArgs[index],
    role: `the ${argument.name() === "rom" ? "ROM" : argument.name()}`,
  }));
  return [...flags, ...words].flatMap(({ value, role }) =>
    [value]
      .flat()
      // A word that names no file is something else, such as a board or a bundled game.
      .filter((path) => typeof path === "string" && (path === "-" || existsSync(path)))
      .map((path) => ({ file: path === "-" ? 0 : path, role })),
  );
}

async function romFilesOf(command: Command, outputs: Output[]): Promise<NamedFile[]> {
  const index = command.registeredArguments.findIndex((argument) => argument.name() === "rom");
  const solvers: string[] = [command.getOptionValue("rom") ?? []].flat();
  const roms: (string | undefined)[] = [command.processedArgs[index], ...solvers];
  // Only a build can list a project's sources, and only a file that exists can be one.
  const withSources = outputs.some(({ file }) => existsSync(String(file)));
  const files: string[] = [];
  for (const wanted of roms) files.push(...(await romFiles(wanted, withSources)));
  return files.map((file) => ({ file, role: "a file of the ROM" }));
}
