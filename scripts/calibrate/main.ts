// `npm run calibrate`: counts every kernel as ARM9 code, rewrites kernels/measured, and prints the errors.
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { InputError, messageOf } from "../../host/base/errors.js";
import { packagePath } from "../../host/files/package.js";
import { writeWhole } from "../../host/files/write.js";
import { loadRom } from "../../host/rom/rom.js";
import { formatAccuracy, formatSummary } from "./accuracy.js";
import { meter, runPlainly } from "./handset-runs.js";
import { buildKernel, type Kernel, listKernels } from "./kernels.js";
import { type Measured, readMeasured, writeMeasured } from "./measured.js";
import { Reference } from "./reference.js";
import { requireTools, toolVersions } from "./tools.js";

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

async function measure(kernel: Kernel, reference: Reference): Promise<Measured> {
  const { result, rom } = runPlainly(await buildKernel(kernel));
  const arm = reference.count(kernel.name, rom.bytes, rom.flash);
  if (arm.result !== result) throw new Error(`ARM code returns ${arm.result}, and WebAssembly ${result}`);
  return { ...kernel, rom: rom.bytes, result, reference: arm.cycles, metered: meter(rom, result) };
}

function updateManual(measured: Measured[]): void {
  const path = packagePath("docs", "cycle-model.md");
  const table = /(?<=^```text\n).*?(?=^```$)/ms;
  writeWhole(path, readFileSync(path, "utf8").replace(table, `${formatSummary(measured)}\n`));
}

async function calibrate(keep: string | undefined): Promise<Measured[]> {
  requireTools();
  meterCommitted();
  const folder = keep ?? mkdtempSync(join(tmpdir(), "handset-calibrate-"));
  mkdirSync(folder, { recursive: true });
  try {
    const reference = new Reference(folder);
    const kernels = listKernels();
    const measured: Measured[] = [];
    for (const kernel of kernels) {
      console.error(`${measured.length + 1}/${kernels.length} ${kernel.name}`);
      measured.push(await measure(kernel, reference));
    }
    writeMeasured(measured, toolVersions());
    updateManual(measured);
    return measured;
  } finally {
    if (!keep) rmSync(folder, { recursive: true, force: true });
  }
}

const { report, keep } = new Command("npm run calibrate --")
  .description("Count the kernels' cycles as ARM9 code, and compare the cost models with them")
  .option("--report", "use the committed counts: needs no Debian packages and writes nothing")
  .option("--keep <folder>", "leave each kernel's C source and ARM executable in this folder")
  .parse()
  .opts<{ report?: boolean; keep?: string }>();

try {
  console.log(formatAccuracy(report ? meterCommitted() : await calibrate(keep)));
} catch (error) {
  console.error(`calibrate: ${messageOf(error)}`);
  process.exitCode = error instanceof InputError ? 2 : 1;
}
