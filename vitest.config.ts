import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const tests = (...paths: string[]): string[] => paths.map((path) => `test/${path}.test.ts`);

/** These drive Chromium or Firefox. */
const BROWSER = tests("{report,skin,window/page}/**/*", "cli/export", "release/ef3bde6");
/** These compile firmware or ARM code, or start the command. */
const TOOLCHAIN = tests(
  "{arm,cli,debug,docs,kit,library,release,sdk,toolchain,window}/**/*",
  "files/{png,write}",
  "fuzz/machine.fuzz",
  "puzzle/play-command",
  "rom/calibration",
);
/** These need no tools, but play thousands of seeded frames or programs, which is too slow for the unit tests. */
const LONG = tests("fuzz/*-keys.fuzz", "maze/game", "puzzle/keeps-the-game", "rom/differential");

export default defineConfig({
  test: {
    projects: [
      { name: "browser", include: BROWSER },
      { name: "toolchain", include: [...TOOLCHAIN, ...LONG], exclude: BROWSER },
      { name: "unit", include: tests("**/*"), exclude: [...BROWSER, ...TOOLCHAIN, ...LONG] },
    ].map((test) => ({ extends: true, test })),
    // A worker keeps its compiler and its browser from one file to the next. So `vi.mock` cannot be used.
    isolate: false,
    // Inlined, so that a test can spy on its exports.
    server: { deps: { inline: ["gifenc"] } },
    // Node 20 reads these certificates as it starts, which trebles that time. No test uses TLS.
    env: { NODE_EXTRA_CA_CERTS: "" },
    setupFiles: ["test/support/clean-up.ts"],
    // One more than there are cores, since browser tests spend much of their time waiting.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    // The workers fill the cores already, so each collects its garbage in one thread, and less often.
    execArgv: ["--single-threaded-gc", "--min-semi-space-size=32", "--max-semi-space-size=32"],
    // Tests compile firmware and start browsers; the limits only catch hangs.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
