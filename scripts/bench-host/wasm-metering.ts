// The npm package `wasm-metering`, taught the few instructions that are newer than it is.
import { createRequire } from "node:module";
import { Assembler } from "../../host/wasm/assembler.js";
import { OPCODES } from "../../host/wasm/opcodes.js";
import { HEADER, readSections, SECTION } from "../../host/wasm/sections.js";

interface Bytes {
  read(count: number): Uint8Array;
  write(bytes: number[]): void;
}

const require = createRequire(import.meta.url);
const rival: { meterWASM(wasm: Buffer, options: object): Buffer } = require("wasm-metering");
const reader = require("wasm-json-toolkit/wasm2json");
const writer = require("wasm-json-toolkit/json2wasm");
const immediates = require("wasm-json-toolkit/immediates.json");

const BULK_PREFIX = 0xfc;
const COPY = 0x0a;

const newer = [...OPCODES].filter(([op]) => /extend\d/.test(op)).map(([op, { code }]) => [op, code] as const);
for (const [op, code] of [...newer, ["bulk", BULK_PREFIX] as const]) {
  reader.OPCODES[code] = op;
  writer.OPCODES[op] = code;
}
immediates.bulk = "bulk";
reader.immediataryParsers.bulk = (stream: Bytes): number[] => {
  const [which] = stream.read(1);
  return [which, ...stream.read(which === COPY ? 2 : 1)];
};
writer.immediataryGenerators.bulk = (bytes: number[], stream: Bytes): void => stream.write(bytes);

/** With `i32` amounts, its fastest setting. */
export function meterWithPackage(wasm: Uint8Array): Uint8Array {
  return rival.meterWASM(Buffer.from(withoutNewerSections(wasm)), { meterType: "i32" });
}

function withoutNewerSections(wasm: Uint8Array): Uint8Array {
  const out = new Assembler();
  out.copy(HEADER);
  for (const { id, payload } of readSections(wasm)) {
    if (id === SECTION.custom || id > SECTION.data) continue;
    out.byte(id);
    out.sized(() => out.copy(payload));
  }
  return out.bytes();
}
