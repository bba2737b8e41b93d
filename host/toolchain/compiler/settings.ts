// The compiler's settings, from the package's asconfig.json. An option that the build would ignore is refused.
import * as as from "assemblyscript";
import * as v from "valibot";
import { decodeText } from "../../base/decode-text.js";
import { InputError } from "../../base/errors.js";
import { PAGE_BYTES, RAM_START } from "../../base/layout.js";
import { KIB } from "../../base/numbers.js";
import { packagePath } from "../../files/package.js";
import type { Inputs } from "../cache.js";

const whole = (least: number) => v.pipe(v.number(), v.integer(), v.minValue(least));

const Options = v.strictObject({
  optimizeLevel: v.picklist([0, 1, 2, 3]),
  shrinkLevel: v.picklist([0, 1, 2]),
  // The other runtimes collect garbage, and firmware never allocates.
  runtime: v.literal("stub"),
  memoryBase: whole(RAM_START),
  initialMemory: whole(1),
  maximumMemory: whole(1),
  use: v.array(v.pipe(v.string(), v.includes("="))),
  // Faults, profiles and the debugger all need the map.
  sourceMap: v.literal(true),
});

export type ProgramKind = "firmware" | "generator";

export type Settings = v.InferOutput<typeof Options>;

/** A manifest's `memory`, in bytes, takes the place of the file's. */
export function readSettings(inputs: Inputs, memory?: number): Settings {
  const path = packagePath("asconfig.json");
  const text = decodeText(inputs.read(path, 64 * KIB, "asconfig.json"));
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), v.strictObject({ options: Options })), text);
  if (!result.success) throw new InputError(`${path}:\n${v.summarize(result.issues)}`);
  const pages = memory && { initialMemory: memory / PAGE_BYTES, maximumMemory: memory / PAGE_BYTES };
  return { ...result.output.options, ...(pages || {}) };
}

/** A generator's memory may grow, and its host starts it. */
export function compilerOptions(settings: Settings, kind: ProgramKind): as.Options {
  const options = as.newOptions();
  as.setRuntime(options, as.Runtime.Stub);
  as.setOptimizeLevelHints(options, settings.optimizeLevel, settings.shrinkLevel);
  as.setMemoryBase(options, settings.memoryBase);
  for (const [alias, name] of settings.use.map((use) => use.split("=")))
    as.addGlobalAlias(options, alias, name);
  if (kind === "generator") as.setExportStart(options, "_start");
  else {
    as.setInitialMemory(options, settings.initialMemory);
    as.setMaximumMemory(options, settings.maximumMemory);
  }
  return options;
}
