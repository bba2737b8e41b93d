import { afterEach, expect, it, vi } from "vitest";
import { Stream } from "../../host/cli/stream.js";
import { replaceInFs } from "../support/fs.js";

const { isTTY } = process.stdout;
afterEach(() => {
  process.stdout.isTTY = isTTY;
  vi.unstubAllEnvs();
});

it.each([
  [true, "", "\x1b[31mno\x1b[39m"],
  [true, "1", "no"],
  [false, "", "no"],
])("on a terminal (%s) with NO_COLOR=%j, red text is %j", (terminal, noColour, painted) => {
  replaceInFs("fstatSync", () => ({ isCharacterDevice: () => true }));
  process.stdout.isTTY = terminal;
  vi.stubEnv("NO_COLOR", noColour);
  vi.stubEnv("TERM", "xterm");
  expect(new Stream(1, () => {}).paint("red", "no")).toBe(painted);
});
