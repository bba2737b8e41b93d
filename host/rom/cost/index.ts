import { InputError } from "../../base/errors.js";
import { quote } from "../../base/printable.js";
import { ARM9_1 } from "./arm9-1.js";
import { ARM9_2 } from "./arm9-2/index.js";
import { ARM920T_1 } from "./arm920t-1/index.js";
import { ARM920T_2 } from "./arm920t-2/index.js";
import type { CostModel } from "./model.js";

export const COST_MODELS: readonly CostModel[] = [ARM9_1, ARM9_2, ARM920T_1, ARM920T_2];

export const NEWEST_COST_MODEL = ARM920T_2.name;

/** A ROM that names no model gets this one, in every release. */
export const DEFAULT_COST_MODEL = ARM9_1.name;

/** A manifest that names no model gets this one, in every release. */
export const DEFAULT_MANIFEST_COST_MODEL = ARM9_2.name;

export function costModelNamed(name: string): CostModel {
  const model = COST_MODELS.find((candidate) => candidate.name === name);
  if (model) return model;
  const known = COST_MODELS.map((candidate) => candidate.name).join(", ");
  throw new InputError(`unknown cost model ${quote(name)}; --cost-model selects one of: ${known}`);
}
