import { updateMelody } from "handset-sim/sdk";

export * from "./containers";
export * from "./system";

export function tick(): void {
  updateMelody();
}
