import { InputError } from "../base/errors.js";
import { ABI } from "../base/layout.js";
import { quote } from "../base/printable.js";
import { suggestion } from "../base/suggestion.js";
import { COST_MODELS, DEFAULT_MANIFEST_COST_MODEL } from "../rom/cost/index.js";
import { customSection } from "../wasm/writer.js";
import { MANIFEST_FILE, type Manifest } from "./project/manifest.js";

/** The section `handset`, in which a ROM says what it is. */
export function identitySection(manifest: Manifest, ramReserved: number | null): Uint8Array {
  const { id, title, costModel = DEFAULT_MANIFEST_COST_MODEL } = manifest;
  checkCostModel(costModel);
  return customSection(
    "handset",
    Buffer.from(JSON.stringify({ abi: ABI, id, title, costModel, ramReserved })),
  );
}

function checkCostModel(name: string): void {
  const known = COST_MODELS.map((model) => model.name);
  if (known.includes(name)) return;
  const advice = suggestion(name, known) || `; there are ${known.join(", ")}`;
  throw new InputError(`${MANIFEST_FILE}: "costModel": ${quote(name)} is not a cost model${advice}`);
}
