// Holds the reader to LLVM's own tools.
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { expect, test } from "vitest";
import { lineTableOf } from "../../../host/dwarf/line-table.js";
import { locationList, rangesOf } from "../../../host/dwarf/ranges.js";
import { staticVariables } from "../../../host/dwarf/statics.js";
import { findRom } from "../../../host/loader/find-rom.js";
import { loadRom } from "../../../host/rom/rom.js";
import { describeWithClang, describeWithRust, shell } from "../../support/compilers.js";
import { buildC, buildRust } from "./build.js";

const DROPPED = 0xf0000000;
const dump = (path, flags) => shell(dirname(path), `llvm-dwarfdump ${flags} game.wasm`);
const live = (ranges) => ranges.filter(({ start }) => start < DROPPED).map(({ start, end }) => [start, end]);
const rangesIn = (text = "") =>
  [...text.matchAll(/\[(0x\w+), (0x\w+)\)/g)].map(([, start, end]) => [Number(start), Number(end)]);
const numberIn = (text) => (text === undefined ? undefined : Number(text));

/** Each entry of the dump, as its offset and the texts of its attributes. */
function dumpedEntries(path) {
  return [...dump(path, "--debug-info").matchAll(/^(0x\w+): +DW_TAG_\w+\n((?: .*\n)*)/gm)].map(
    ([, offset, body]) => {
      const attributes = [...body.matchAll(/DW_AT_(\w+)\t\(((?:.|\n(?! +DW_AT))*)\)\n/g)];
      return {
        offset: Number(offset),
        ...Object.fromEntries(attributes.map(([, name, text]) => [name, text])),
      };
    },
  );
}

function expectSameEntries(path, units) {
  const { entries } = units[0];
  const addresses = new Map(
    staticVariables(units, 2 ** 17).map(({ entry, parts }) => [entry, parts[0]?.address]),
  );
  const dumped = dumpedEntries(path);
  expect(entries.size).toBe(dumped.length);
  for (const { offset, name, type, decl_line, byte_size, low_pc, high_pc, ranges, location } of dumped) {
    const entry = entries.get(offset);
    const own = (attribute, value) => (entry.ownValue(attribute) ? value : undefined);
    const list = entry.ownValue("location");
    const ours = {
      name: own("name", entry.text("name")),
      type: own("type", entry.reference("type") === entries.get(Number.parseInt(type, 16))),
      line: own("line", entry.number("line")),
      bytes: own("byteSize", entry.number("byteSize")),
      ranges: entry.ownValue("ranges") || entry.ownValue("highPc") ? live(rangesOf(entry)) : [],
      locations: list && !(list.raw instanceof Uint8Array) ? live(locationList(list)) : [],
      address: addresses.get(entry),
    };
    const pair = high_pc && low_pc !== "dead code" ? [[Number(low_pc), Number(high_pc)]] : [];
    const address = numberIn(/^DW_OP_addr (0x\w+)$/.exec(location)?.[1]);
    const theirs = {
      // The dump gives bytes beyond ASCII in octal.
      name:
        name &&
        decodeURIComponent(
          name
            .slice(1, -1)
            .replace(/%/g, "%25")
            .replace(/\\([0-7]{3})/g, percentOfOctal),
        ).replace(/\\(.)/g, "$1"),
      type: type && true,
      line: numberIn(decl_line),
      bytes: numberIn(byte_size),
      ranges: ranges ? rangesIn(ranges).filter(([start]) => start < DROPPED) : pair,
      locations: rangesIn(location).filter(([start]) => start < DROPPED),
      address: address < DROPPED ? address : ours.address,
    };
    // Rust has tens of thousands of entries, and `expect` is slow.
    if (JSON.stringify(ours) !== JSON.stringify(theirs)) expect(ours, `at ${offset}`).toEqual(theirs);
  }
}

const percentOfOctal = (_, digits) => `%${Number.parseInt(digits, 8).toString(16)}`;

function expectSameRows(path, units) {
  const rows = [...dump(path, "--debug-line").matchAll(/^(0x\w{16}) +(\d+) +\d+ +(\d+) .*$/gm)];
  const theirs = rows.flatMap(([text, start, line, file], nth) =>
    text.includes("end_sequence") || rows[nth + 1][1] === start
      ? []
      : [[start, rows[nth + 1][1], file, line].map(Number)],
  );
  const sequences = units
    .flatMap((unit) => lineTableOf(unit).sequences)
    .filter((rows) => rows[0].start < DROPPED);
  expect(sequences.flat().map(({ start, end, file, line }) => [start, end, file, line])).toEqual(theirs);
  expect(theirs.length).toBeGreaterThan(20);
}

function expectSameAsDump(path) {
  const { result: units } = loadRom(readFileSync(path)).dwarf.read((units) => units);
  expectSameEntries(path, units);
  expectSameRows(path, units);
}

describeWithClang("clang's DWARF", () => {
  test.each(["-O2 -gdwarf-4", "-O2 -gdwarf-5", "-O0 -gdwarf-5"])(
    "with %s is read as LLVM reads it",
    async (flags) => {
      const path = buildC(flags);
      expectSameAsDump(path);

      const { rom, debug } = await findRom(path);
      const code = rom.module.functions.flatMap(({ code }) => code);
      const addresses = code.map(({ start }) => start - rom.dwarf.codeStart).join(" ");
      const stacks = shell(dirname(path), `llvm-symbolizer --output-style=JSON --obj=game.wasm ${addresses}`);
      const compared = JSON.parse(stacks).filter(({ Symbol: calls }, nth) => {
        if (calls.some(({ Line }) => Line === 0)) return false;
        expect(
          debug()
            .callsAt(code[nth].start)
            .map((call) => [call.function, call.place]),
        ).toEqual(
          calls.map(({ FunctionName, FileName, Line }) => [
            FunctionName,
            { file: basename(FileName), line: Line },
          ]),
        );
        return true;
      });
      expect(compared.length).toBeGreaterThan(0.8 * code.length);
    },
  );
});

describeWithRust("rustc's DWARF", () => {
  test("is read as LLVM reads it", () => expectSameAsDump(buildRust()));
});
