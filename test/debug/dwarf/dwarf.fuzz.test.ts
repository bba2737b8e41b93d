import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DebugInfo } from "../../../host/debug/debug-info.js";
import { readDwarf } from "../../../host/debug/dwarf/index.js";
import { memoryMap } from "../../../host/debug/memory-map.js";
import { initialState } from "../../../host/debug/variables/reader.js";
import { Dwarf } from "../../../host/dwarf/dwarf.js";
import { loadRom } from "../../../host/rom/rom.js";
import { isDebugSection, readSections } from "../../../host/wasm/sections.js";
import { describeWithClang, describeWithRust } from "../../support/compilers.js";
import { fuzz } from "../../support/fuzz.js";
import { buildC, buildRust } from "./build.js";

/** Looks at all that the table says. Only a name may be refused, since damage can make one that cannot be typed. */
function useAll(rom, table) {
  const debug = new DebugInfo(rom, JSON.parse(JSON.stringify(table)));
  const state = { ...initialState(rom), locals: [80000, 3, -1n, 0, 73216] };
  const show = (variables, list) => {
    for (const { name } of list) [variables.row(name, state), variables.children(name, state, 0, 8)];
  };
  for (const { address } of memoryMap(debug).ram) debug.variables.nameAt(address);
  for (const { start } of table.lines) {
    debug.callsAt(start);
    for (const scope of debug.scopesAt(start)) show(scope, scope.locals);
  }
  show(debug.variables, debug.variables.all);
  for (const { name, storage } of debug.variables.all) {
    if (storage.kind !== "gone") debug.variables.resolve(name).read(state);
  }
}

function fuzzEachSection(path, runs) {
  const rom = loadRom(readFileSync(path));
  const sections = readSections(rom.bytes);
  const warnings = new Set();
  for (const section of sections.filter(isDebugSection)) {
    const read = (payload) => {
      const dwarf = Dwarf.in(sections.map((other) => (other === section ? { ...section, payload } : other)));
      let table = null;
      expect(() => {
        table = readDwarf(dwarf, rom.module);
      }).not.toThrow();
      warnings.add(table.warning);
      useAll(rom, table);
    };
    fuzz([section.payload], read, runs);
  }
  expect([...warnings]).toEqual(expect.arrayContaining([undefined, expect.stringContaining("damaged")]));
}

describeWithClang("clang's DWARF, when damaged,", () => {
  test.each([4, 5])("is read or ignored in version %i", (version) =>
    fuzzEachSection(buildC(`-O2 -gdwarf-${version}`), 40),
  );
});

describeWithRust("rustc's DWARF, when damaged,", () => {
  // Optimising the whole program leaves out the standard library's own units.
  test("is read or ignored", () => fuzzEachSection(buildRust("-C lto"), 20));
});
