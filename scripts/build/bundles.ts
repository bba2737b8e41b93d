import { chmodSync, rmSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { packagePath } from "../../host/files/package.js";
import { toolchainSourceDigest } from "../../host/toolchain/cache.js";
import { writeLicences } from "./licences.js";

/** Large, or with files of their own, and off the path of a quick command. The rest load faster bundled. */
const LOADED_FROM_NODE_MODULES = ["assemblyscript", "binaryen", "@resvg/resvg-wasm", "open", "ws"];

const COMMON = {
  absWorkingDir: packagePath(),
  outdir: "dist",
  bundle: true,
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

export async function buildBundles(): Promise<void> {
  rmSync(packagePath("dist", "chunks"), { recursive: true, force: true });
  const forNode = build({
    ...COMMON,
    entryPoints: {
      handset: "host/handset.ts",
      index: "host/index.ts",
      "build-worker": "host/toolchain/build-worker.ts",
    },
    platform: "node",
    target: "node20",
    format: "esm",
    mainFields: ["module", "main"],
    splitting: true,
    inject: ["scripts/build/common-chunk.ts"],
    minifyWhitespace: true,
    chunkNames: "chunks/[name]-[hash]",
    define: { BUNDLED_TOOLCHAIN: JSON.stringify(toolchainSourceDigest()) },
    external: LOADED_FROM_NODE_MODULES,
    // Bundled CommonJS packages still require Node's own modules.
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
  });
  const forBrowsers = build({
    ...COMMON,
    entryPoints: {
      page: "host/window/page/main.ts",
      standalone: "host/window/page/standalone.ts",
      report: "host/report/page/main.ts",
      compare: "host/report/compare/compare.css",
    },
    target: "es2022",
    format: "iife",
    minify: true,
  });
  const results = await Promise.all([forNode, forBrowsers]);
  writeLicences(results.flatMap(({ metafile }) => Object.keys(metafile.inputs)));
  chmodSync(packagePath("dist", "handset.js"), 0o755);
}
