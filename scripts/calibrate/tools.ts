// The programs that the reference is built with.
import { spawnSync } from "node:child_process";
import { isAbsolute } from "node:path";
import { InputError } from "../../host/base/errors.js";
import { packagePath } from "../../host/files/package.js";

export const ARM_GCC = "arm-none-eabi-gcc";

/** What a program prints, or null if it is missing or fails. */
function ask(program: string, args: string[], input = ""): string | null {
  const { status, stdout } = spawnSync(program, args, { input, encoding: "utf8" });
  return status === 0 ? stdout.trim() : null;
}

const IS_INSTALLED: Record<string, () => boolean> = {
  gcc: () => ask("gcc", ["--version"]) !== null,
  "gcc-arm-none-eabi": () => ask(ARM_GCC, ["--version"]) !== null,
  "libnewlib-arm-none-eabi": () => isAbsolute(ask(ARM_GCC, ["-print-file-name=libc.a"]) ?? ""),
  "libunicorn-dev": () => ask("gcc", ["-fsyntax-only", "-xc", "-"], "#include <unicorn/unicorn.h>") !== null,
};

/** Throws, naming the Debian packages to install, unless all of them are there. */
export function requireTools(): void {
  const missing = Object.keys(IS_INSTALLED).filter((name) => !IS_INSTALLED[name]());
  if (missing.length === 0) return;
  throw new InputError(
    `the ARM reference needs Debian packages that are not installed:\n  sudo apt-get install ${missing.join(" ")}`,
  );
}

/** Runs a program to its end and returns what it printed. */
export function runTool(program: string, args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr}`);
  return stdout.trim();
}

/** The lock file fixes this one's version, so its output keeps the shape that `bareC` expects. */
export function wasm2c(args: string[]): string {
  return runTool(process.execPath, [packagePath("node_modules", "wabt", "bin", "wasm2c"), ...args]);
}

/** The versions that the counts depend on. */
export function toolVersions(): Record<string, string> {
  return { wasm2c: wasm2c(["--version"]), [ARM_GCC]: runTool(ARM_GCC, ["-dumpversion"]) };
}
