// Translates a whole ROM to one file of C.
import type { Module, RomFunction } from "../../rom/module.js";
import type { Rom } from "../../rom/rom.js";
import { VALUE_BYTES, VALUES_START } from "../layout.js";
import { functionBody } from "./function.js";
import { C_TYPES, constant } from "./operations.js";
import { RUNTIME } from "./runtime.js";
import { callInto, declaration, resultStruct } from "./signatures.js";

interface CProgram {
  source: string;
  /** The ROM function that each line was translated from, or null. The first line is item 0. */
  lineOwners: (number | null)[];
  /** The functions that the host can call, in the order of the table that starts the image. */
  entries: number[];
}

/** Flash is mapped into the address space, so these imports are plain code. The rest are system calls. */
export const MAPPED_IMPORTS: ReadonlyMap<string, string> = new Map([
  ["flash_read8", "return AT(u8, FLASH + local0);"],
  ["flash_read", "copy_bytes(local0, FLASH + local1, local2);"],
]);

export function translateRom(rom: Rom): CProgram {
  const { module } = rom;
  const entries = [
    ...new Set([...(module.start === null ? [] : [module.start]), ...module.exports.values()]),
  ];
  const lines: string[] = [];
  const lineOwners: CProgram["lineOwners"] = [];
  const add = (owner: number | null, added: string[]): void => {
    for (const line of added) {
      lines.push(line);
      lineOwners.push(owner);
    }
  };

  add(null, [...RUNTIME.split("\n"), ...declarations(module)]);
  module.functions.forEach((fn, index) => {
    const head = `${fn.imported ? "INLINE" : "static"} ${declaration(`function${index}`, fn.signature)} {`;
    add(index, [head, ...(fn.imported ? importBody(fn, index) : functionBody(fn, rom)), "}"]);
  });
  for (const index of entries) add(index, [entry(module.functions[index], index)]);
  const table = entries.map((index) => `entry${index}`).join(", ");
  add(null, [`__attribute__((section(".entries"))) void (*const entries[])(void) = { ${table} };`, ""]);
  return { source: lines.join("\n"), lineOwners, entries };
}

function declarations({ types, functions, globals, tableSize, elements }: Module): string[] {
  const table = Array<string>(tableSize).fill("0");
  for (const { offset, functions } of elements) {
    functions.forEach((index, nth) => {
      table[offset + nth] = `function${index}`;
    });
  }
  return [
    ...new Set(types.filter(({ results }) => results.length > 1).map(({ results }) => resultStruct(results))),
    ...functions.map(({ signature }, index) => `static ${declaration(`function${index}`, signature)};`),
    ...globals.map(
      ({ type, mutable, initial }, index) =>
        `static ${mutable ? "" : "const "}${C_TYPES[type]} global${index} = ${constant(type, initial)};`,
    ),
    `static void* const table[] = { ${table.join(", ")} };`,
  ];
}

/** A system call has the import's index as its number, and may change the registers that any call may. */
function importBody({ imported, signature }: RomFunction, index: number): string[] {
  const mapped = MAPPED_IMPORTS.get(imported?.name ?? "");
  if (mapped) return [mapped];
  const { params, results } = signature;
  const inputs = params.map((_, nth) => `"r"(r${nth})`).join(", ");
  return [
    ...[0, 1, 2].map(
      (nth) => `register u32 r${nth} __asm__("r${nth}")${params[nth] ? ` = local${nth}` : ""};`,
    ),
    `__asm__ volatile("swi ${index}" : "=r"(r0), "=r"(r1), "=r"(r2) : ${inputs} : "r3", "ip", "lr", "cc", "memory");`,
    imported?.name === "panic" ? "__builtin_unreachable();" : `return${results.length > 0 ? " r0" : ""};`,
  ];
}

/** Takes a function's arguments from memory and leaves its results there, whatever its signature. */
function entry({ signature: { params, results } }: RomFunction, index: number): string {
  const [args, places] = [params, results].map((types) =>
    types.map((type, nth) => `AT(${C_TYPES[type]}, ${VALUES_START + nth * VALUE_BYTES})`),
  );
  return `static void entry${index}(void) { ${callInto(places, results, `function${index}(${args.join(", ")})`)} }`;
}
