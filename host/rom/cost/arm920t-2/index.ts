// arm920t-1, with the pseudo-random replacement that the chip starts with.
import { ARM9_2 } from "../arm9-2/index.js";
import { dataCacheProbe } from "../arm920t-1/index.js";
import type { CostModel } from "../model.js";

const RULES = { ...ARM9_2, replacement: "random" } as const;

export const ARM920T_2: CostModel = { ...RULES, name: "arm920t-2", dataCache: dataCacheProbe(RULES) };
