import * as as from "assemblyscript";
import { api } from "../../optimiser/tree.js";

/**
 * A function with default parameters is exported through a stub, which must first be told how many arguments it has
 * been given. The machine always passes all of them, so this exports the function itself.
 */
export function exportWithoutStubs({ module, instancesByName }: as.Program): void {
  const originals = new Map<string, string>();
  for (const instance of instancesByName.values()) {
    if (instance instanceof as.Function && instance.varargsStub)
      originals.set(instance.varargsStub.internalName, instance.internalName);
  }
  const exports = Array.from({ length: api("GetNumExports")(module.ref) }, (_, i) => {
    const entry = api("GetExportByIndex")(module.ref, i);
    return ["Name", "Value"].map((field) => as.readString(api(`ExportGet${field}`)(entry)) ?? "");
  });
  for (const [name, exported] of exports) {
    const original = originals.get(exported);
    if (!original) continue;
    module.removeExport(name);
    module.addFunctionExport(original, name);
  }
}
