import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Tests compile firmware and start browsers; the limits only catch hangs.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
