import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // The default leaves one core idle, which on two is half of them.
    maxWorkers: Math.min(availableParallelism(), 8),
    // Tests compile firmware and start browsers; the limits only catch hangs.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
