import { afterEach, expect, it, vi } from "vitest";
import { InputError } from "../../host/base/errors.js";
import { requireTools } from "../../scripts/calibrate/tools.js";

afterEach(() => vi.unstubAllEnvs());

it("names the Debian packages that are missing", () => {
  vi.stubEnv("PATH", import.meta.dirname);
  expect(requireTools).toThrow(InputError);
  expect(requireTools).toThrow(
    "apt-get install gcc gcc-arm-none-eabi libnewlib-arm-none-eabi libunicorn-dev",
  );
});
