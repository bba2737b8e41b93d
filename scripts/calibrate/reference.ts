// The reference: a ROM compiled to ARM code, and that code's cycles on an ARM9TDMI.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../host/files/package.js";
import { bareC } from "./bare-c.js";
import { ARM_GCC, runTool, wasm2c } from "./tools.js";

/** What a kernel's `run` returned, and what it took. */
export interface Count {
  result: number;
  cycles: number;
}

const ARM_FLAGS = [
  "-O2",
  "-marm",
  "-mcpu=arm9tdmi",
  "-fno-strict-aliasing",
  "-fno-delete-null-pointer-checks",
  "-fno-tree-loop-distribute-patterns",
  "-nostdlib",
];
/** Worked out in the comments of `arm/paper.s`. */
const ON_PAPER: Count = { result: 90, cycles: 472 };

const armFile = (name = "") => packagePath("scripts", "calibrate", "arm", name);

export class Reference {
  /** Builds the counter in `folder`, where all work is done, and checks it against the loop timed on paper. */
  constructor(private readonly folder: string) {
    runTool("gcc", ["-O2", armFile("counter.c"), "-lunicorn", "-o", join(folder, "counter")]);
    runTool(ARM_GCC, [...ARM_FLAGS, "-c", armFile("runtime.c"), "-o", join(folder, "runtime.o")]);
    const { result, cycles } = this.linkAndRun(join(folder, "paper"), [armFile("paper.s")], new Uint8Array());
    if (result !== ON_PAPER.result || cycles !== ON_PAPER.cycles) {
      throw new Error(`the loop timed on paper takes ${ON_PAPER.cycles} cycles; the counter says ${cycles}`);
    }
  }

  count(name: string, wasm: Uint8Array, flash: Uint8Array): Count {
    const stem = join(this.folder, name);
    writeFileSync(`${stem}.wasm`, wasm);
    wasm2c([`${stem}.wasm`, "--no-debug-names", "-n", "rom", "-o", `${stem}.c`]);
    writeFileSync(`${stem}.c`, bareC(readFileSync(`${stem}.c`, "utf8"), readFileSync(`${stem}.h`, "utf8")));
    return this.linkAndRun(stem, [`${stem}.c`, join(this.folder, "runtime.o")], flash);
  }

  private linkAndRun(stem: string, sources: string[], flash: Uint8Array): Count {
    const layout = ["-I", armFile(), "-T", armFile("image.ld")];
    runTool(ARM_GCC, [...ARM_FLAGS, ...layout, ...sources, "-lc", "-lgcc", "-o", `${stem}.elf`]);
    runTool("arm-none-eabi-objcopy", ["-O", "binary", `${stem}.elf`, `${stem}.bin`]);
    writeFileSync(`${stem}.flash`, flash);
    const printed = runTool(join(this.folder, "counter"), [`${stem}.bin`, `${stem}.flash`]);
    const [result, cycles] = printed.split(" ").map(Number);
    return { result, cycles };
  }
}
