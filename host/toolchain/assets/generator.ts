// A generator is a program that the build runs to get an asset's bytes. It is no firmware: it has an
// allocator and floats, and nothing is metered.
import { readFileSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { runInNewContext } from "node:vm";
import { crc32 } from "../../base/bytes.js";
import { InputError, messageOf } from "../../base/errors.js";
import { MAX_ROM_BYTES } from "../../base/layout.js";
import { formatSize } from "../../base/numbers.js";
import { printable, quote } from "../../base/printable.js";
import { portablePath, shownPath } from "../../files/paths.js";
import { errorCode } from "../../files/problems.js";
import { Inputs, LARGEST_INPUT } from "../cache.js";
import { compile } from "../compiler/compile.js";
import { lineOfThrow } from "../compiler/crashes.js";
import type { GENERATOR_IMPORTS } from "../compiler/generator-compiler.js";
import type { Workspace } from "../workspace.js";
import { Flash } from "./flash.js";

const TIME_LIMIT_S = 300;

/** The bytes that the generator at `path` returns. It runs again only when its sources, or the files that it read, change. */
export function generate(path: string, workspace: Workspace): Uint8Array {
  const { dir, cacheDir, force } = workspace;
  const name = join(cacheDir, `generated-${crc32(Buffer.from(portablePath(dir, path))).toString(16)}`);
  const [receipt, output] = [`${name}.json`, `${name}.bin`];
  const inputs = new Inputs(dir);
  try {
    if (!force && inputs.restore(receipt, [output])) return readFileSync(output);
    const flash = new Flash();
    const { wasm, originAt } = compile(path, flash, { ...workspace, inputs }, null);
    const placeOf = (error: unknown) => lineOfThrow(error, originAt, dir) ?? shownPath(path);
    const bytes = run(wasm, flash.bytes(), placeOf, (name) => readProjectFile(name, dir, inputs));
    inputs.save(receipt, new Map([[output, bytes]]));
    return bytes;
  } finally {
    workspace.inputs.include(inputs);
  }
}

function readProjectFile(name: string, dir: string, inputs: Inputs): Uint8Array {
  const path = resolve(dir, name.replaceAll("\\", "/"));
  const within = relative(dir, path);
  if (within.split(sep)[0] === ".." || isAbsolute(within) || name.includes("\0")) {
    throw new InputError(`${quote(name)} is not a file in the project's folder`);
  }
  return inputs.read(path, LARGEST_INPUT, "a file that a generator reads");
}

function run(
  wasm: Uint8Array,
  flash: Uint8Array,
  placeOf: (error: unknown) => string,
  readFile: (name: string) => Uint8Array,
): Uint8Array {
  let exports: WebAssembly.Exports = {};
  const memory = () => Buffer.from((exports.memory as WebAssembly.Memory).buffer);
  const text = (at: number, length: number) => printable(memory().toString("utf8", at, at + length));
  let opened: Uint8Array = new Uint8Array();
  const imports = {
    log: (at: number, length: number) => console.error(text(at, length)),
    panic(at: number, length: number) {
      throw new Error(text(at, length));
    },
    flash_read8: (address: number) => flash[address],
    flash_read: (to: number, from: number, length: number) =>
      memory().set(flash.subarray(from, from + length), to),
    open_file(at: number, length: number) {
      opened = readFile(memory().toString("utf8", at, at + length));
      return opened.length;
    },
    copy_file: (to: number) => memory().set(opened, to),
  } satisfies Record<(typeof GENERATOR_IMPORTS)[number], unknown>;
  const main = () => {
    const module = new WebAssembly.Module(Buffer.from(wasm));
    exports = new WebAssembly.Instance(module, { handset: imports, "build-files": imports }).exports;
    (exports._start as () => void)();
    const array = (exports.generate as () => number)() >>> 0;
    // An array's length in bytes lies just before it.
    const size = memory().readUInt32LE(array - 4);
    if (size > MAX_ROM_BYTES)
      throw new Error(`it made ${formatSize(size)}, and a ROM is at most ${formatSize(MAX_ROM_BYTES)}`);
    return Uint8Array.from(memory().subarray(array, array + size));
  };
  try {
    // The context is there for its time limit alone.
    return runInNewContext("main()", { main }, { timeout: TIME_LIMIT_S * 1000 });
  } catch (error) {
    const late = errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    const problem = late ? `it ran for over ${TIME_LIMIT_S} s` : messageOf(error);
    throw new InputError(`${placeOf(error)}: the generator failed: ${problem}`);
  }
}
