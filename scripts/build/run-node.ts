import { spawnSync } from "node:child_process";
import { packagePath } from "../../host/files/package.js";

/** Runs a Node program in the package's folder, and ends this one if that fails. */
export function runNode(args: string[], env: Record<string, string> = {}): void {
  // `npm pack` runs the build, and other programs read what it prints on standard output.
  const { status } = spawnSync(process.execPath, args, {
    cwd: packagePath(),
    env: { ...process.env, ...env },
    stdio: ["ignore", process.stderr, process.stderr],
  });
  if (status !== 0) process.exit(status ?? 1);
}
