import { readdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { packagePath } from "../../host/files/package.js";
import { runNode } from "./run-node.js";

/** Writes the library's type declarations, unless they are newer than all of the host's source. */
export function buildDeclarations(): void {
  const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const written = modified(packagePath("dist", "types", "index.d.ts"));
  const sources = readdirSync(packagePath("host"), { recursive: true, encoding: "utf8" });
  if (sources.every((name) => modified(packagePath("host", name)) < written)) return;

  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const flags = [
    "--declaration --emitDeclarationOnly --noCheck --strict --module nodenext --target es2022",
    "--types node --rootDir host --outDir dist/types host/index.ts",
  ];
  runNode([tsc, ...flags.join(" ").split(" ")]);
}
