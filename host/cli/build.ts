import type { Command } from "commander";
import { RAM_START } from "../base/layout.js";
import { formatCount } from "../base/numbers.js";
import { shownPath } from "../files/paths.js";
import { findRom, projectFolder } from "../loader/find-rom.js";
import { buildProject, writeFlashHeader } from "../toolchain/build.js";
import { examples } from "./options.js";
import { print } from "./output.js";
import { warnAbout } from "./setup.js";

export function register(program: Command): void {
  const command = program
    .command("build")
    .description("compile a project's firmware and assets into a ROM")
    .argument("[dir]", "the folder that holds handset.json", ".")
    .option("--force", "build everything again, even what is up to date")
    .option("--header", "for a .wasm entry: only write .handset/flash.h, which has the assets' addresses")
    .action(build);
  examples(command, "build my-game");
}

async function build(dir: string, flags: { force?: boolean; header?: boolean }): Promise<void> {
  if (flags.header) return writeFlashHeader(projectFolder(dir) ?? dir, flags);
  const { wasmPath, rebuilt, warnings } = await buildProject(projectFolder(dir) ?? dir, flags);
  const found = await findRom(wasmPath);
  warnAbout({ ...found, buildWarnings: warnings });
  const { sizes, ramReserved, memoryBytes } = found.rom;
  const size = `${formatCount(sizes.total)} bytes (code ${formatCount(sizes.code)}, flash ${formatCount(sizes.flash)})`;
  const ram =
    ramReserved === null
      ? ""
      : `, RAM ${formatCount(ramReserved)} of ${formatCount(memoryBytes - RAM_START)} bytes`;
  print(`${rebuilt ? "Built" : "Up to date:"} ${shownPath(wasmPath)}, ${size}${ram}`);
}
