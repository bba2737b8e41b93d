import * as as from "assemblyscript";
import binaryen from "assemblyscript/binaryen";
import { allFunctions, nameOf } from "../optimiser/tree.js";
import { ADVICE } from "./advice.js";
import { HandsetCompiler } from "./handset-compiler.js";
import type { Long } from "./long.js";
import { GENERATOR_SUBSTITUTES } from "./substitutes.js";

/** What the build gives a generator in place of a handset. */
export const GENERATOR_IMPORTS = [
  "log",
  "panic",
  "flash_read8",
  "flash_read",
  "open_file",
  "copy_file",
] as const;

/** The parts of the standard library that take a string for UTF-16, and have no substitute. */
const NEEDS_UTF16 = ["~lib/uri/", "~lib/string/String.UTF16."];
const RETURNS_NUMBERS = /^\(\) => ~lib\/staticarray\/StaticArray<(bool|[iuf]\d+|[iu]size)>$/;

/** Compiles a program that the build runs. It has an allocator, floats and the standard library's strings, but no devices. */
export class GeneratorCompiler extends HandsetCompiler {
  protected override readonly substitutes = GENERATOR_SUBSTITUTES;
  /** The user's code that first led to each import, by the compiler's name for that. */
  private readonly importUses = new Map<string, as.Range | undefined>();

  /** Call this once the code is optimised, since a device in code that can never run does no harm. */
  refuseDevices(): void {
    for (const func of allFunctions(this.module)) {
      const { base } = binaryen.getFunctionInfo(func);
      if (base && !GENERATOR_IMPORTS.some((name) => name === base))
        this.refuse(ADVICE.deviceInGenerator, this.importUses.get(nameOf(func)));
    }
  }

  override compileFunction(instance: as.Function, forceStdAlternative?: boolean): boolean {
    const { internalName } = instance;
    if (instance.is(as.CommonFlags.Ambient) && !this.importUses.has(internalName))
      this.importUses.set(internalName, this.usersCode?.range);
    if (NEEDS_UTF16.some((prefix) => internalName.startsWith(prefix))) this.refuse(ADVICE.utf16);
    return super.compileFunction(instance, forceStdAlternative);
  }

  /** Each unit of a string holds a byte of UTF-8; see assembly/sdk/runtime/generator-strings.ts. */
  override ensureStaticStringPtr(text: string): Long {
    return super.ensureStaticStringPtr(Buffer.from(text).toString("latin1"));
  }

  protected override checkExports(): void {
    this.checkExport("generate", "export function generate(): StaticArray<u8>", RETURNS_NUMBERS);
  }
}
