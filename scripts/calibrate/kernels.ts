// Finds and builds the kernels: small ROMs whose `run()` does a fixed piece of work and returns a result.
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import { packagePath } from "../../host/files/package.js";
import { RAM_START } from "../../host/rom/layout.js";

/** The folders of `kernels/`. Prices may be chosen by looking at the first alone. */
export const GROUPS = ["tuning", "held-out"] as const;

export interface Kernel {
  name: string;
  group: (typeof GROUPS)[number];
}

export function listKernels(): Kernel[] {
  return GROUPS.flatMap((group) =>
    readdirSync(packagePath("kernels", group))
      .sort()
      .map((file) => ({ name: basename(file, ".ts"), group })),
  );
}

const TINY_BYTES = 40;

export async function buildKernel({ name, group }: Kernel): Promise<Uint8Array> {
  let wasm = new Uint8Array();
  const flags = `-O3 --debug --runtime stub --noAssert --use abort= --initialMemory 2 --maximumMemory 2 --memoryBase ${RAM_START} -o rom.wasm`;
  const { error, stderr } = await asc.main(
    [`kernels/${group}/${name}.ts`, "kernels/tick.ts", "--baseDir", packagePath(), ...flags.split(" ")],
    {
      writeFile: (_name, contents) => void (wasm = contents as Uint8Array<ArrayBuffer>),
      transforms: [
        {
          afterCompile(module: binaryen.Module) {
            for (let i = 0; i < module.getNumFunctions(); i++) {
              const info = binaryen.getFunctionInfo(module.getFunctionByIndex(i));
              if (!info.body || binaryen.emitText(info.body).split("\n").length < TINY_BYTES) continue;
              binaryen.setPassArgument("no-inline", info.name);
              module.runPasses(["no-inline"]);
            }
          },
        } as never,
      ],
    },
  );
  if (error) throw new Error(`cannot build ${name}: ${stderr}`);
  return wasm;
}
