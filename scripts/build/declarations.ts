import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { InputError } from "../../host/base/errors.js";
import { packagePath } from "../../host/files/package.js";

/** Writes the library's type declarations, unless they are newer than all of the host's source. */
export function buildDeclarations(): void {
  const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const written = modified(packagePath("dist", "types", "index.d.ts"));
  const sources = readdirSync(packagePath("host"), { recursive: true, encoding: "utf8" });
  if (sources.every((name) => modified(packagePath("host", name)) < written)) return;

  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const flags = "--declaration --emitDeclarationOnly --noCheck --strict --module nodenext --target es2022";
  const { status } = spawnSync(
    process.execPath,
    [
      tsc,
      ...flags.split(" "),
      "--types",
      "node",
      "--rootDir",
      "host",
      "--outDir",
      "dist/types",
      "host/index.ts",
    ],
    { cwd: packagePath(), stdio: "inherit" },
  );
  if (status !== 0) throw new InputError("the library's type declarations could not be written");
}
