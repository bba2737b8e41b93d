// A lockstep run compares results and memory itself, so a call that returns has agreed with WebAssembly.
import { expect, it } from "vitest";
import { translateRom } from "../../host/arm/compile/program.js";
import { Machine } from "../../host/machine/machine.js";
import { OPCODES } from "../../host/wasm/opcodes.js";
import { FLASH, programText, randomProgram } from "../rom/random-program.js";
import { FUZZ_SCALE, FUZZ_SEED } from "../support/fuzz.js";
import { lockstep, romOf } from "./lockstep.js";
import { describeWithGcc } from "./tools.js";

const PROGRAMS = 20 * FUZZ_SCALE;
const LIMITS = { watchdog: 0.001 };
const EDGES = {
  i32: [0, 1, -1, 7, 31, 32, 33, 0x80, 0x8000, 2 ** 31 - 1, -(2 ** 31)],
  i64: [0n, 1n, -1n, 7n, 32n, 63n, 64n, 65n, 2n ** 31n, 2n ** 32n, 2n ** 63n - 1n, -(2n ** 63n)],
};

/** Every arithmetic instruction, with its types. */
const ARITHMETIC = [...OPCODES.keys()]
  .filter((op) => /^i\d\d\.(?!load|store|const)/.test(op))
  .map((op) => {
    const type = /_(i\d\d)/.exec(op)?.[1] ?? op.slice(0, 3);
    const isUnary = /eqz|clz|ctz|popcnt|extend|wrap/.test(op);
    const result = /\.(eq|ne|[lg][te]_)/.test(op) ? "i32" : op.slice(0, 3);
    return { op, type, params: isUnary ? [type] : [type, type], result };
  });

function operandsOf({ op, type, params }) {
  const edges = EDGES[type];
  if (params.length === 1) return edges.map((a) => [a]);
  const traps = ([a, b]) =>
    (/div|rem/.test(op) && Number(b) === 0) || (/div_s/.test(op) && a === edges.at(-1) && Number(b) === -1);
  return edges.flatMap((a) => edges.map((b) => [a, b])).filter((pair) => !traps(pair));
}

describeWithGcc("ARM code agrees with WebAssembly", () => {
  it("on generated programs", () => {
    const globals = '(func (export "globals") (result i32 i64) global.get $i32 global.get $i64)';
    for (let seed = FUZZ_SEED * 1_000_003, compared = 0; compared < PROGRAMS; seed++) {
      const rom = romOf(programText(randomProgram(seed)) + globals, { flash: FLASH });
      // A program that faults at once would be compiled for nothing.
      if (!new Machine(rom, LIMITS).call("main", [seed | 0])) continue;
      const { machine, arm } = lockstep(rom, LIMITS);
      expect(() => {
        for (const argument of [seed | 0, 0, -1, 7]) {
          machine.call("main", [argument]);
          machine.call("globals");
        }
      }, `seed ${seed}`).not.toThrow();
      expect(arm.summary.call.results).toHaveLength(2);
      compared++;
    }
  });

  it("on every operation at the edges of its range", () => {
    const functions = ARITHMETIC.map(
      ({ op, params, result }) => `(func (export "${op}") (param ${params.join(" ")}) (result ${result})
        ${params.map((_, nth) => `local.get ${nth}`).join(" ")} ${op})`,
    );
    const { machine, arm } = lockstep(romOf(functions.join("\n")));
    for (const operation of ARITHMETIC) {
      for (const operands of operandsOf(operation)) {
        const { results } = machine.call(operation.op, operands);
        expect(arm.summary.call.results).toEqual(results);
      }
    }
  });

  // Undefined behaviour shows most where the compiler knows the operands.
  it("on the same operations with constants", () => {
    const stores = ARITHMETIC.filter(({ op }) => /div|rem|sh|rot|c[lt]z|add|mul/.test(op)).flatMap(
      (operation) => operandsOf(operation).map((operands) => ({ ...operation, operands })),
    );
    const code = stores.map(
      ({ op, type, result, operands }, nth) =>
        `i32.const ${8 * nth} ${operands.map((value) => `${type}.const ${value}`).join(" ")} ${op} ${result}.store`,
    );
    const parts = Array.from({ length: Math.ceil(code.length / 50) }, (_, nth) =>
      code.slice(50 * nth, 50 * nth + 50),
    );
    const { machine, arm } = lockstep(
      romOf(parts.map((part, nth) => `(func (export "part${nth}") ${part.join("\n")})`).join("\n")),
    );
    for (const nth of parts.keys()) expect(machine.call(`part${nth}`)).not.toBeNull();
    expect(arm.functions).toHaveLength(parts.length);
  });

  it("on overflow, address 0, and bytes that are read as another type", () => {
    const { machine } = lockstep(
      romOf(`
        (func (export "grows") (param i32) (result i32)
          (i32.gt_s (i32.add (local.get 0) (i32.const 1)) (local.get 0)))
        (func (export "null") (param i32) (result i32 i32)
          (i32.store (i32.const 0) (i32.const 9)) (i32.load (local.get 0)) (i32.eqz (local.get 0)))
        (func (export "alias") (param i32 i32) (result i32)
          (i32.store (local.get 0) (i32.const 1)) (i32.store16 (local.get 1) (i32.const 2))
          (i32.load (local.get 0)))`),
    );
    expect(machine.call("grows", [2 ** 31 - 1]).result).toBe(0);
    expect(machine.call("null", [0]).results).toEqual([9, 1]);
    expect(machine.call("alias", [8, 8]).result).toBe(2);
  });

  it("on copies and fills of any alignment, length and overlap", () => {
    const bytes = Array.from({ length: 200 }, (_, nth) => `\\${(nth + 16).toString(16)}`).join("");
    const bulk = (op) => `(func (export "${op}") (param i32 i32 i32)
      (memory.copy (i32.const 0) (i32.const 1000) (i32.const 200))
      (memory.${op} (local.get 0) (local.get 1) (local.get 2)))`;
    const { machine } = lockstep(romOf(`(data (i32.const 1000) "${bytes}") ${bulk("copy")} ${bulk("fill")}`));
    const places = [0, 1, 2, 3, 4, 21, 22, 23, 24];
    for (const length of [0, 1, 3, 4, 15, 16, 19, 37, 70]) {
      for (const [to, from] of places.flatMap((to) => places.map((from) => [to, from]))) {
        expect(machine.call("copy", [to, from, length])).not.toBeNull();
        expect(machine.call("fill", [to, 0x180 + from, length])).not.toBeNull();
      }
    }
  });

  it("on a start function, loops with parameters, wide signatures, and imports in the table", () => {
    const many = Array.from({ length: 40 }, (_, nth) => (nth % 3 ? "i64" : "i32"));
    const rom = romOf(
      `(global $sum (mut i64) (i64.const 0x7123456789abcdef)) (global $turns i32 (i32.const 5))
      (table 3 funcref) (elem (i32.const 1) $seed $flash_read8) (export "seed" (func $seed))
      (start $start) (func $start (local i32)
        global.get $sum global.get $turns
        loop (param i64 i32) (result i64)
          local.set 0 i64.const 3 i64.mul
          local.get 0 i32.const 1 i32.sub local.tee 0 local.get 0 br_if 0 drop
        end
        global.set $sum)
      (func (export "sum") (result i64) global.get $sum)
      (func (export "pick") (param i32) (result i32)
        i32.const 10 local.get 0 if (param i32) (result i32) i32.const 1 i32.add end)
      (func (export "table") (result i32 i32)
        (call_indirect (result i32) (i32.const 1))
        (call_indirect (param i32) (result i32) (i32.const 2) (i32.const 2)))
      (func $echo (export "echo") (param ${many.join(" ")}) (result ${many.join(" ")})
        ${many.map((_, nth) => `local.get ${nth}`).join(" ")})`,
      { flash: FLASH },
    );
    const { machine } = lockstep(rom, { seed: 77 });
    expect(machine.call("sum").results).toEqual([BigInt.asIntN(64, 0x7123456789abcdefn * 3n ** 5n)]);
    expect([0, 1].map((taken) => machine.call("pick", [taken]).result)).toEqual([10, 11]);
    expect(machine.call("table").results).toEqual([77, FLASH[2]]);
    expect(machine.call("seed").result).toBe(77);
    const values = many.map((type, nth) => (type === "i32" ? -nth - 1 : BigInt(nth) << 40n));
    expect(machine.call("echo", values).results).toEqual(values);
  });
});

it("lets no name from a ROM into the C", () => {
  const { source } = translateRom(romOf('(func $telltale (export "*/ telltale\\n#error"))'));
  expect(source).not.toContain("telltale");
});
