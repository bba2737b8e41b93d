// Compiles a C project that `handset new` has just made. Nothing else ever runs a project's commands.
import { spawnSync } from "node:child_process";
import { printable } from "../../base/printable.js";

const TOOLS = ["make", "clang"];
const LINES_QUOTED = 6;
const HOW_TO_INSTALL = `It needs make, clang, lld and wasi-libc. On Debian or Ubuntu:
  sudo apt-get install make clang lld wasi-libc libclang-rt-dev-wasm32
Elsewhere, install wasi-sdk and see the Makefile.`;

/** Returns why the project could not be compiled and what to install, or null if it was. */
export function runMake(dir: string): string | null {
  const missing = TOOLS.filter((tool) => spawnSync(tool, ["--version"]).error);
  if (missing.length > 0)
    return `It is not compiled yet, for want of ${missing.join(" and ")}. ${HOW_TO_INSTALL}`;
  const { status, stderr } = spawnSync("make", ["--silent"], { cwd: dir, encoding: "utf8" });
  if (status === 0) return null;
  const said = stderr
    .trim()
    .split("\n")
    .slice(0, LINES_QUOTED)
    .map((line) => `  ${printable(line)}`);
  return ["It is not compiled yet, since make failed:", ...said, HOW_TO_INSTALL].join("\n");
}
