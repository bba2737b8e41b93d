import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Command, CommanderError } from "commander";
import { InputError, messageOf } from "../base/errors.js";
import { packagePath } from "../files/package.js";
import { forgetStandardInput } from "../files/read.js";
import { guardFiles } from "./file-guard.js";
import { examples } from "./options.js";
import { printError, raiseStatus, resetOutput, STATUS, standardError, standardOutput } from "./output.js";

/** Loaded one at a time, since a screenshot should not wait for the compiler or the server. */
const COMMANDS: Record<string, () => Promise<{ register(program: Command): void }>> = {
  run: () => import("./run.js"),
  shot: () => import("./shot.js"),
  bench: () => import("./bench.js"),
  trace: () => import("./trace.js"),
  maze: () => import("./maze.js"),
  puzzle: () => import("./puzzle.js"),
  new: () => import("./new.js"),
  build: () => import("./build.js"),
  export: () => import("./export.js"),
};

/** Runs one command. A process may run several in turn, as the tests do. */
export async function main(args: string[]): Promise<void> {
  forgetStandardInput();
  resetOutput();
  process.on("uncaughtException", (error) => {
    fail(error);
    process.exit();
  });
  try {
    const program = createProgram();
    const wanted = Object.hasOwn(COMMANDS, args[0] ?? "") ? [COMMANDS[args[0]]] : Object.values(COMMANDS);
    for (const load of wanted) (await load()).register(program);
    optimiseLater();
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    fail(error);
  }
}

/**
 * Makes the engine wait longer before it optimises a function. Node 20 would optimise the code that loads a
 * ROM, which has finished by then, and could not exit until that was done. Later versions lack the flag.
 */
function optimiseLater(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=4000000");
}

function createProgram(): Command {
  const { version }: { version: string } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const program = new Command("handset")
    .description("Simulates a phone of 2003 that runs WebAssembly firmware, and says what every frame costs.")
    .version(version)
    .exitOverride()
    .hook("preAction", (_program, command) => guardFiles(command))
    .configureOutput({
      writeOut: (text) => standardOutput.write(text),
      writeErr: (text) => standardError.write(text),
      outputError: (text) => printError(text.replace(/^error: /, "").trimEnd()),
    });
  return examples(
    program,
    "run puzzle",
    "bench maze",
    'shot maze --keys "select" -o maze.png',
    "new my-game",
  );
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    // It has printed the help, the version or its complaint.
    if (error.exitCode !== 0) raiseStatus(STATUS.badInput);
    return;
  }
  printError(error instanceof InputError ? error.message : `internal error: ${messageOf(error)}`);
  if (process.env.HANDSET_DEBUG && error instanceof Error) standardError.write(`${error.stack}\n`);
  raiseStatus(error instanceof InputError ? STATUS.badInput : STATUS.internalError);
}
