import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { onTestFinished, vi } from "vitest";

/** Replaces a function of node:fs until the test ends, even in modules that have imported it by name. */
export function replaceInFs(name, replacement) {
  const spy = vi.spyOn(fs, name).mockImplementation(replacement);
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}
