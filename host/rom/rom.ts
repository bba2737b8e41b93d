import { crc32, startsWith } from "../base/bytes.js";
import { InputError, messageOf } from "../base/errors.js";
import { MAX_MEMORY_BYTES, MAX_ROM_BYTES, STANDARD_MEMORY_BYTES } from "../base/layout.js";
import { formatSize } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { suggestion } from "../base/suggestion.js";
import { Dwarf } from "../dwarf/dwarf.js";
import {
  FUNCTION_NAMES,
  GLOBAL_NAMES,
  isDebugSection,
  readNames,
  readSections,
  SECTION,
} from "../wasm/sections.js";
import { checkSignature, intSignature } from "../wasm/types.js";
import { decodeModule } from "./decode.js";
import { type Identity, readIdentity } from "./identity.js";
import { checkDeclaredLocals, checkFunctionSizes } from "./limits.js";
import { findMemoryStack } from "./memory-stack.js";
import type { Module } from "./module.js";

/** Bytes of the ROM file, by what they hold. `other` is names, types and section headers. DWARF is not counted. */
export interface RomSizes {
  total: number;
  code: number;
  data: number;
  flash: number;
  other: number;
}

/** A ROM file that the handset accepts. */
export interface Rom extends Identity {
  readonly bytes: Uint8Array;
  readonly crc: number;
  readonly memoryBytes: number;
  readonly flash: Uint8Array;
  readonly sizes: RomSizes;
  readonly module: Module;
  readonly dwarf: Dwarf | null;
}

const ENTRY_POINTS = { boot: intSignature(0, 0), key: intSignature(2, 0), tick: intSignature(0, 0) };

/** Reads and checks a ROM file. A refusal is an `InputError` that names the function or import at fault. */
export function loadRom(file: Uint8Array): Rom {
  checkKindOfFile(file);
  const bytes = new Uint8Array(file);
  const sections = readSections(bytes);
  const total = sections
    .filter(isDebugSection)
    .reduce((left, { whole }) => left - whole.length, bytes.length);
  if (total > MAX_ROM_BYTES) throw new InputError(`a ROM is at most ${formatSize(MAX_ROM_BYTES)}`);
  const payload = (id: number, name = ""): Uint8Array | undefined =>
    sections.find((section) => section.id === id && section.name === name)?.payload;

  const identity = readIdentity(payload(SECTION.custom, "handset"));
  const nameSection = payload(SECTION.custom, "name");
  const names = readNames(nameSection, FUNCTION_NAMES);
  const code = payload(SECTION.code);
  if (code) checkDeclaredLocals(code, payload(SECTION.import), names);
  validate(bytes);
  const dwarf = Dwarf.in(sections);
  const module = decodeModule(bytes, sections, names, dwarf);
  checkInterface(module);
  checkFunctionSizes(module);
  module.memoryStack = findMemoryStack(module, readNames(nameSection, GLOBAL_NAMES), dwarf);

  if (sections.filter(({ name }) => name === "flash").length > 1) {
    throw new InputError('the ROM has more than one "flash" section');
  }
  const flash = payload(SECTION.custom, "flash") ?? new Uint8Array();
  const parts = { code: code?.length ?? 0, data: payload(SECTION.data)?.length ?? 0, flash: flash.length };
  let crc: number | undefined;
  return {
    ...identity,
    bytes,
    // Most runs never ask, and a large ROM takes milliseconds.
    get crc(): number {
      crc ??= crc32(bytes);
      return crc;
    },
    memoryBytes: module.memoryBytes,
    flash,
    sizes: { total, ...parts, other: total - parts.code - parts.data - parts.flash },
    module,
    dwarf,
  };
}

function checkKindOfFile(file: Uint8Array): void {
  if (startsWith(file, "PK\x03\x04") || startsWith(file, "\xca\xfe\xba\xbe") || startsWith(file, "MIDlet-")) {
    throw new InputError(NOT_A_JAVA_VM);
  }
  if (file.length === 0) throw new InputError("the file is empty");
  if (!startsWith(file, "\0asm")) throw new InputError("this is not a ROM: a ROM is a binary .wasm file");
}

export const NOT_A_JAVA_VM =
  "this looks like a Java program, and handset-sim is not a Java VM: it runs WebAssembly ROMs (.wasm), not .jar files";

function validate(bytes: Uint8Array<ArrayBuffer>): void {
  if (WebAssembly.validate(bytes)) return;
  try {
    // Only compiling gives the reason.
    new WebAssembly.Module(bytes);
  } catch (error) {
    const reason = printable(messageOf(error).replace(/^WebAssembly\.Module\(\): /, ""));
    throw new InputError(`this is not valid WebAssembly: ${reason}`);
  }
  throw new InputError("this is not valid WebAssembly");
}

function checkInterface({ functions, exports, memoryBytes }: Module): void {
  if (memoryBytes < STANDARD_MEMORY_BYTES || memoryBytes > MAX_MEMORY_BYTES) {
    throw new InputError(
      `the ROM declares ${formatSize(memoryBytes)} of memory; the handset has ${formatSize(STANDARD_MEMORY_BYTES)} (2 pages) and no less, and --memory admits up to ${formatSize(MAX_MEMORY_BYTES)}`,
    );
  }
  for (const { imported, name, signature } of functions) {
    if (imported)
      checkSignature(`import "${name}"`, signature, intSignature(imported.params, imported.results));
  }
  if (!exports.has("tick")) {
    throw new InputError(`the ROM exports no function "tick"${suggestion("tick", exports.keys())}`);
  }
  for (const [name, expected] of Object.entries(ENTRY_POINTS)) {
    const index = exports.get(name);
    if (index !== undefined) checkSignature(`export "${name}"`, functions[index].signature, expected);
  }
}
