import { setFlagsFromString } from "node:v8";

/** How much wasm a function runs before Node 20 optimises it, in bytes. Other versions have other defaults. */
const TIERING_BUDGET = { usual: 1_800_000, forBinaryen: 2_000_000_000 };

let loaded: Promise<void> | undefined;

/**
 * Call this before importing the compiler. Binaryen is a large wasm module, and optimising it would cost the
 * engine as much as the rest of a small build. A module takes its budget as it starts, so ROMs keep the usual one.
 */
export function loadBinaryen(): Promise<void> {
  loaded ??= load();
  return loaded;
}

async function load(): Promise<void> {
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET.forBinaryen}`);
  try {
    await import("assemblyscript/binaryen");
  } finally {
    setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET.usual}`);
  }
}
