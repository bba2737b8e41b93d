import * as as from "assemblyscript";
import { FirmwareCompiler } from "./firmware-compiler.js";
import { isUsers } from "./sources.js";

/** The name under which a variable is exported, so that a test can set it. */
export function variableExport({ internalName }: as.Global): string {
  return `variable ${internalName}`;
}

/** Compiles firmware that a unit test drives by calling its exports and setting its variables. */
export class UnitTestCompiler extends FirmwareCompiler {
  override compile(): as.Module {
    const module = super.compile();
    // The handset refuses a ROM without a `tick`.
    if (!module.hasExport("tick")) {
      module.addFunction("tick", as.TypeRef.None, as.TypeRef.None, null, module.nop());
      module.addFunctionExport("tick", "tick");
    }
    // The optimiser would make a constant of a variable that only the test sets, and remove one that only the
    // test reads. It leaves an exported one alone.
    for (const global of this.globals.keys()) {
      const { internalName, declaration } = global;
      if (isUsers(declaration) && !global.isAny(as.CommonFlags.Const | as.CommonFlags.Inlined))
        module.addGlobalExport(internalName, variableExport(global));
    }
    return module;
  }

  protected override checkExport(name: string, wanted: string, signature: RegExp): void {
    super.checkExport(name, wanted, signature, true);
  }
}
