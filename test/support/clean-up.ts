// Test files share a worker, so each must leave nothing behind for the next.
import { afterAll, vi } from "vitest";
import { removeTempDirs } from "./temp.js";

afterAll(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  removeTempDirs();
});
