// `npm run calibrate`: counts every kernel as ARM9 code, rewrites kernels/measured, and prints the errors.
import { readFileSync } from "node:fs";
import { Command, Option } from "commander";
import { GCC, requireGcc } from "../../host/arm/compile/gcc.js";
import { InputError, messageOf } from "../../host/base/errors.js";
import { packagePath } from "../../host/files/package.js";
import { writeWhole } from "../../host/files/write.js";
import { loadRom } from "../../host/rom/rom.js";
import { formatAccuracy, formatSummary } from "./accuracy.js";
import { formatGames } from "./games.js";
import { meter, runPlainly } from "./handset-runs.js";
import { buildKernel, type Kernel, listKernels } from "./kernels.js";
import { type Measured, readMeasured, writeMeasured } from "./measured.js";
import { countAsArm, keepCode } from "./reference.js";

interface Flags {
  report?: boolean;
  recount?: boolean;
  games?: string | true;
  keep?: string;
}

/** The committed kernels on today's meter. New counts must not paper over a change to a released model. */
function meterCommitted(): Measured[] {
  return readMeasured().map((kernel) => {
    const metered = meter(loadRom(kernel.rom), kernel.result);
    for (const [model, cycles] of Object.entries(kernel.metered)) {
      if (metered[model] === cycles) continue;
      throw new Error(
        `${model} counted ${cycles} cycles for ${kernel.name} and now counts ${metered[model]}; a released model never changes`,
      );
    }
    return { ...kernel, metered };
  });
}

function measure({ name, group }: Kernel, file: Uint8Array, keep: string | undefined): Measured {
  const { result, rom } = runPlainly(file);
  if (keep) keepCode(rom, keep, name);
  return { name, group, rom: rom.bytes, result, arm: countAsArm(rom), metered: meter(rom, result) };
}

function updateManual(measured: Measured[]): void {
  const path = packagePath("scripts", "calibrate", "README.md");
  const table = /(?<=^```text\n).*?(?=^```$)/ms;
  writeWhole(path, readFileSync(path, "utf8").replace(table, `${formatSummary(measured)}\n`));
}

async function calibrate({ recount, keep }: Flags): Promise<Measured[]> {
  const version = requireGcc();
  const committed = meterCommitted();
  const kernels = listKernels();
  const measured: Measured[] = [];
  for (const kernel of kernels) {
    console.error(`${measured.length + 1}/${kernels.length} ${kernel.name}`);
    const rom = recount ? committed.find(({ name }) => name === kernel.name)?.rom : undefined;
    measured.push(measure(kernel, rom ?? (await buildKernel(kernel)), keep));
  }
  writeMeasured(measured, { [GCC]: version });
  updateManual(measured);
  return measured;
}

const flags = new Command("npm run calibrate --")
  .description("Count the kernels' cycles as ARM9 code, and compare the cost models with them")
  .addOption(
    new Option("--report", "use the committed counts: needs no ARM compiler and writes nothing").conflicts([
      "recount",
      "games",
      "keep",
    ]),
  )
  .addOption(
    new Option("--games [model]", "compare a cost model on whole games instead; writes nothing").conflicts([
      "recount",
      "keep",
    ]),
  )
  .option("--recount", "count the committed ROMs, and build only the kernels that have none")
  .option("--keep <folder>", "leave each kernel's C source and ARM executable in this folder")
  .parse()
  .opts<Flags>();

try {
  if (flags.games) console.log(await formatGames(flags.games === true ? undefined : flags.games));
  else console.log(formatAccuracy(flags.report ? meterCommitted() : await calibrate(flags)));
} catch (error) {
  console.error(`calibrate: ${messageOf(error)}`);
  process.exitCode = error instanceof InputError ? 2 : 1;
}
