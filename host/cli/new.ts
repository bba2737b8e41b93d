import { type Command, Option } from "commander";
import { printable } from "../base/printable.js";
import { packagePath } from "../files/package.js";
import { buildProject } from "../toolchain/build.js";
import { runMake } from "../toolchain/project/make.js";
import { readManifest } from "../toolchain/project/manifest.js";
import { createProject } from "../toolchain/project/new-project.js";
import { TEMPLATES, type Template, type TemplateName } from "../toolchain/project/templates.js";
import { hasWasmEntry } from "../toolchain/wasm-entry.js";
import { examples } from "./options.js";
import { print } from "./output.js";

export function register(program: Command): void {
  const command = program
    .command("new")
    .description("start a ROM project that already works, with budgets and a test")
    .argument("<dir>", "the folder to make it in; no file is ever overwritten")
    .addOption(
      new Option("--template <name>", "the kind of project").choices(Object.keys(TEMPLATES)).default("game"),
    )
    .action((dir: string, flags: { template: TemplateName }) => create(dir, TEMPLATES[flags.template]));
  examples(command, "new my-game", "new my-solver --template maze-solver");
}

async function create(dir: string, template: Template): Promise<void> {
  const remove = createProject(dir, template);
  let advice: string | null = null;
  try {
    // An editor finds the SDK through what the first build leaves.
    if (hasWasmEntry(readManifest(dir))) advice = runMake(dir);
    else await buildProject(dir);
  } catch (error) {
    remove();
    throw error;
  }
  const shown = printable(dir);
  print(`Made ${template.description} in ${shown}. Start with ${template.start}.\n`);
  if (advice) print(`${advice}\n`);
  if (dir !== ".") print(`  cd ${/^[\w./\\:-]+$/.test(shown) ? shown : `"${shown}"`}`);
  const width = Math.max(...template.commands.map(([command]) => command.length));
  for (const [command, purpose] of template.commands) print(`  ${command.padEnd(width)}    ${purpose}`);
  print(
    `\nThe tutorial is ${printable(packagePath("docs", template.guide))}, beside the rest of the manual.`,
  );
}
