import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { describe, expect } from "vitest";
import { findProgram } from "../../scripts/find-program.js";
import { HANDSET } from "./cli.js";

const has = (...names) => names.every((name) => findProgram(undefined, [name], []));

function hasRustTarget() {
  if (!has("rustc")) return false;
  const args = ["--print", "target-libdir", "--target", "wasm32-unknown-unknown"];
  const folder = spawnSync("rustc", args, { encoding: "utf8" }).stdout.trim();
  return folder !== "" && existsSync(folder);
}

/** Without its tools a suite is skipped with a notice, unless they are required. */
function describeWith(tools, isFound, isRequired, name, define) {
  if (!isFound && !isRequired) process.stderr.write(`SKIPPED "${name}": it needs ${tools}\n`);
  describe.skipIf(!isFound && !isRequired)(name, define);
}

export function describeWithClang(name, define) {
  const isFound =
    has("clang", "wasm-ld", "make", "llvm-dwarfdump", "llvm-symbolizer") &&
    existsSync("/usr/lib/wasm32-wasi/libc.a");
  describeWith("clang, lld, llvm, make and wasi-libc", isFound, process.env.REQUIRE_CLANG, name, define);
}

export function describeWithRust(name, define) {
  describeWith("llvm, and rustc for wasm32", has("llvm-dwarfdump") && hasRustTarget(), false, name, define);
}

/** Runs commands in a real shell, and returns what they printed. */
export function shell(cwd, commands) {
  const script = `handset() { "$NODE" "$HANDSET" "$@"; }\nexec 2>&1\n${commands}`;
  const env = { ...process.env, NODE: process.execPath, HANDSET, NO_COLOR: "1" };
  const { status, stdout } = spawnSync("sh", ["-ec", script], {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  expect(status, stdout.slice(-2000)).toBe(0);
  return stdout;
}
