import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { packagePath } from "../../files/package.js";
import { writeWhole } from "../../files/write.js";

/** What firmware may import from "handset-sim/", besides its assets. The other files of the SDK are its inner workings. */
export const SDK_MODULES = ["sdk", "sdk/maze-solver", "sdk/puzzle-solver"];

/**
 * Lets an editor find AssemblyScript's types, the SDK and the assets' names, with nothing installed. A project's
 * tsconfig.json either extends the one that is written here, or looks up "handset-sim/NAME" in this folder.
 */
export function describeToEditors(cacheDir: string, flashNames: string): void {
  const compiler = dirname(createRequire(import.meta.url).resolve("assemblyscript/package.json"));
  const config = {
    extends: join(compiler, "std", "assembly.json"),
    compilerOptions: {
      noEmit: true,
      skipLibCheck: true,
      // AssemblyScript's fields start as zeros.
      strictPropertyInitialization: false,
      paths: {
        "handset-sim/sdk": [packagePath("assembly", "sdk", "index.ts")],
        "handset-sim/sdk/*": ["./sdk/*"],
        "handset-sim/flash": ["./flash.ts"],
      },
    },
  };
  writeWhole(join(cacheDir, "tsconfig.json"), `${JSON.stringify(config, null, 2)}\n`);
  writeWhole(join(cacheDir, "flash.ts"), flashNames);
  for (const name of SDK_MODULES) {
    writeWhole(
      join(cacheDir, `${name}.ts`),
      `export * from ${JSON.stringify(packagePath("assembly", name))};\n`,
    );
  }
  writeWhole(join(cacheDir, "editor.d.ts"), `import ${JSON.stringify(packagePath("assembly", "editor"))};\n`);
}
