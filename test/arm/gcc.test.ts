import { chmodSync, readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { GCC } from "../../host/arm/compile/gcc.js";
import { ArmRun } from "../../host/arm/run.js";
import { InputError } from "../../host/base/errors.js";
import { tempDir } from "../support/temp.js";
import { lockstep, romOf } from "./lockstep.js";
import { describeWithGcc } from "./tools.js";

afterEach(() => vi.unstubAllEnvs());

it("says how to install a missing compiler", () => {
  vi.stubEnv("PATH", tempDir());
  const start = () => new ArmRun(romOf(""));
  expect(start).toThrow(InputError);
  expect(start).toThrow(/arm-none-eabi-gcc.*apt-get install gcc-arm-none-eabi.*macOS.*Windows/s);
});

it.each([
  ["to start", 'echo "no libisl.so" >&2; exit 1', /installed, but failed:\n {2}no libisl.so$/],
  ["to compile", '[ "$1" = --version ] && exit; echo "no -lgcc" >&2; exit 1', /but failed:\n {2}no -lgcc$/],
  ["in silence", "exit 3", /but failed:\n {2}it ended with status 3$/],
  ["to write anything", "exit 0", /installed, but wrote no program/],
])("passes on what a compiler says when it fails %s", (_, script, message) => {
  const dir = tempDir({ [GCC]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(dir, GCC), 0o755);
  vi.stubEnv("PATH", dir);
  vi.stubEnv("HANDSET_CACHE_DIR", dir);
  const start = () => new ArmRun(romOf(""));
  expect(start).toThrow(InputError);
  expect(start).toThrow(message);
});

describeWithGcc("compiled code", () => {
  /** Runs a ROM that adds `constant` to a byte of flash, and says whether it had to be compiled. */
  function compiles(constant, byte) {
    const onCompile = vi.fn();
    const body = `(func (export "f") (result i32) (i32.add (call $flash_read8 (i32.const 0)) (i32.const ${constant})))`;
    const { machine } = lockstep(romOf(body, { flash: [byte] }), {}, { onCompile });
    expect(machine.call("f").result).toBe(constant + byte);
    return onCompile.mock.calls.length > 0;
  }

  it("is kept until the ROM's code changes", () => {
    vi.stubEnv("HANDSET_CACHE_DIR", tempDir());
    expect([compiles(1, 1), compiles(1, 1), compiles(1, 2), compiles(2, 1)]).toEqual([
      true,
      false,
      false,
      true,
    ]);
  });

  it("is made again if the kept file is damaged", () => {
    const cache = tempDir();
    vi.stubEnv("HANDSET_CACHE_DIR", cache);
    compiles(1, 1);
    truncateSync(join(cache, "arm", readdirSync(join(cache, "arm"))[0]), 100);
    expect([compiles(1, 1), compiles(1, 1)]).toEqual([true, false]);
  });

  it("runs even if it cannot be kept", () => {
    vi.stubEnv("HANDSET_CACHE_DIR", join(tempDir({ file: "" }), "file"));
    expect([compiles(1, 1), compiles(1, 1)]).toEqual([true, true]);
  });
});
