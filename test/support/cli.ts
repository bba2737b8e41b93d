import { spawnSync } from "node:child_process";
import { packagePath } from "../../host/files/package.js";

export const HANDSET = packagePath("dist", "handset.js");

/** Runs the built command to its end. `json` is its standard output, read as one object a line. */
export function handset(args, { cwd, input, env } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [HANDSET, ...args], {
    cwd,
    input,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return {
    status,
    stdout,
    stderr,
    get json() {
      return stdout
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  };
}
