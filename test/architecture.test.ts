import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { packagePath } from "../host/files/package.js";
import { BUILDING_LAYERS } from "../host/toolchain/cache.js";

/** A folder of host/ may import from itself and from those before it. */
const LAYERS =
  "base devices wasm dwarf rom machine debug files arm skin capture toolchain loader games bench report window library cli".split(
    " ",
  );
/** These run in an exported page as well as in Node. */
const PORTABLE = ["base", "devices", "wasm", "dwarf", "rom", "machine", "debug", "skin"];
/** Beyond the language itself, what both have. None of it can make two runs differ. */
const PORTABLE_GLOBALS = ["WebAssembly", "TextDecoder", "TextEncoder", "atob", "btoa", "structuredClone"];

/** The text of each source file, by its path within `folder`. */
function sourcesIn(folder) {
  const names = readdirSync(packagePath(folder), { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  return new Map(
    names.map((name) => [name.replaceAll("\\", "/"), readFileSync(packagePath(folder, name), "utf8")]),
  );
}

const HOST = sourcesIn("host");
const layerOf = (file) => file.split("/")[0];
const machineFile = (text) => new Map([["machine/clock.ts", text]]);

/** Of every form: static, dynamic, for types alone, for side effects alone. */
function importsIn(sources) {
  return [...sources].flatMap(([file, text]) =>
    ts.preProcessFile(text, true, true).importedFiles.map(({ fileName }) => {
      const local = fileName.startsWith(".");
      return { file, local, target: local ? posix.join(posix.dirname(file), fileName) : fileName };
    }),
  );
}

function upwardImports(sources) {
  return importsIn(sources).filter(({ file, local, target }) => {
    const allowed = LAYERS.slice(0, LAYERS.indexOf(layerOf(file)) + 1);
    return local && file.includes("/") && !allowed.includes(layerOf(target));
  });
}

/** The files that import themselves through others, or lie between two such circles. */
function inCircles(sources) {
  const stem = (path) => path.replace(/\.[jt]sx?$/, "");
  let edges = importsIn(sources).map(({ file, target }) => [stem(file), stem(target)]);
  for (let before = 0; before !== edges.length; ) {
    before = edges.length;
    const [importers, imported] = [0, 1].map((end) => new Set(edges.map((edge) => edge[end])));
    edges = edges.filter(([from, to]) => imported.has(from) && importers.has(to));
  }
  return [...new Set(edges.map(([from]) => from))];
}

/** What the portable layers use that only Node or only a browser has. */
function unportable(sources) {
  const files = [...sources.keys()].filter((file) => PORTABLE.includes(layerOf(file)));
  const options = {
    lib: ["lib.es2023.d.ts"],
    types: [],
    noResolve: true,
    noImplicitAny: true,
    skipLibCheck: true,
  };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => sources.get(name) ?? readFile(name);
  const missing = ts
    .createProgram(files, options, host)
    .getSemanticDiagnostics()
    .filter(({ messageText }) => /^Cannot find name|typeof globalThis/.test(messageText))
    .map(({ file, start, length }) => file.text.slice(start, start + length));
  const modules = importsIn(sources).filter(({ file }) => files.includes(file));
  return [
    ...new Set(missing.filter((name) => !PORTABLE_GLOBALS.includes(name))),
    ...modules.map(({ target }) => target).filter((target) => target.startsWith("node:")),
  ];
}

describe("the host", () => {
  it("has no folder but its layers", () => {
    const folders = [...HOST.keys()].filter((file) => file.includes("/")).map(layerOf);
    expect(new Set(folders)).toEqual(new Set(LAYERS));
  });

  it("imports only downwards", () => expect(upwardImports(HOST)).toEqual([]));

  it("keeps Node and the DOM out of the machine", () => expect(unportable(HOST)).toEqual([]));

  it("rebuilds ROMs when any layer that the toolchain imports has changed", () => {
    const used = importsIn(HOST).filter(
      ({ file, local }) => local && BUILDING_LAYERS.includes(layerOf(file)),
    );
    expect(new Set(used.map(({ target }) => layerOf(target)))).toEqual(new Set(BUILDING_LAYERS));
  });
});

it.each(["host", "assembly"])("no imports in %s/ run in a circle", (folder) => {
  expect(inCircles(sourcesIn(folder))).toEqual([]);
});

describe("these checks notice", () => {
  it("a circle", () => {
    const sources = machineFile('import "./machine.js";').set(
      "machine/machine.ts",
      HOST.get("machine/machine.ts"),
    );
    expect(inCircles(sources)).toContain("machine/clock");
  });

  it.each([
    'import "../cli/output.js";',
    'import type { X } from "../cli/output.js";',
    "export * from '../cli/output.js';",
    'await import("../cli/output.js");',
  ])("%s", (line) => {
    expect(upwardImports(machineFile(line))).toMatchObject([{ target: "cli/output.js" }]);
  });

  it("Node and the DOM in the machine", () => {
    const line = 'import "node:fs"; Buffer.of(process.pid, document.title, globalThis.window);';
    expect(unportable(machineFile(line))).toEqual(["Buffer", "process", "document", "window", "node:fs"]);
  });
});
