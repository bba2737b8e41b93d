import { describe, expect, it } from "vitest";
import { InputError } from "../../host/base/errors.js";
import { Machine } from "../../host/machine/machine.js";
import { loadRom } from "../../host/rom/rom.js";
import { assemble, leb, romBytes } from "../support/wat.js";

const MEMORY = '(memory (export "memory") 2 2)';
const TICK = '(func (export "tick"))';

function refusal(bytes) {
  try {
    loadRom(bytes);
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return error.message;
  }
  return "accepted";
}

/** A module whose one function is declared with these runs of i32 locals. */
function withLocals(...counts) {
  const body = Buffer.concat([
    leb(counts.length),
    ...counts.flatMap((count) => [leb(count), Buffer.of(0x7f)]),
    Buffer.of(0x0b),
  ]);
  const code = Buffer.concat([leb(1), leb(body.length), body]);
  const start = Buffer.from("0061736d0100000001040160000003020100", "hex");
  return Buffer.concat([start, Buffer.of(10), leb(code.length), code]);
}

describe("a ROM is refused", () => {
  it.each([
    ["(drop (f32.const 1))", /function "bad" uses an f32 or f64 instruction.*no floating point/],
    [
      "(drop (i32.trunc_sat_f64_s (f64.load (i32.const 0))))",
      /function "bad" uses an f32 or f64 instruction/,
    ],
    ["(drop (memory.grow (i32.const 0)))", /function "bad" uses memory.grow.*never grows/],
    ["(drop (i32x4.splat (i32.const 0)))", /function "bad" uses a SIMD instruction/],
    ["(drop (i32.atomic.load (i32.const 0)))", /function "bad" uses an atomic instruction/],
    ["(drop (ref.null func))", /function "bad" uses a reference instruction/],
    ["(return_call $bad)", /function "bad" uses a tail call/],
    ["(drop (select (result i32) (i32.const 0) (i32.const 0) (i32.const 0)))", /"bad" uses a typed select/],
    ["(local f64)", /function "bad" holds a float/],
    ["(param f32)", /function "bad" passes a float/],
    ["(drop (block (result f32) unreachable))", /function "bad" holds a float/],
  ])("for %s, by the function's name", (body, message) => {
    expect(refusal(romBytes(`(func $bad ${body})`))).toMatch(message);
  });

  it.each([
    [`(memory (export "memory") 2) ${TICK}`, /not fixed.*maximum is not set/],
    [`(memory (export "memory") 2 3) ${TICK}`, /not fixed/],
    [`(memory (export "memory") 1 1) ${TICK}`, /declares 64 KiB.*no less/],
    [`(memory (export "memory") 49 49) ${TICK}`, /up to 3 MiB/],
    [`(memory (export "memory") 2 2 shared) ${TICK}`, /not shared/],
    [`(memory 2 2) ${TICK}`, /does not export its memory/],
    [TICK, /does not export its memory/],
    [`(import "env" "memory" (memory 2 2)) ${TICK}`, /"env.memory".*its own memory/],
    [`(import "env" "abort" (func)) ${MEMORY} ${TICK}`, /unknown import "env.abort"/],
    [`(import "handset" "milis" (func)) ${MEMORY} ${TICK}`, /"handset.milis"; did you mean "millis"/],
    [`(import "handset" "constructor" (func)) ${MEMORY} ${TICK}`, /unknown import "handset.constructor"/],
    [`(import "handset" "find_node" (func)) ${MEMORY} ${TICK}`, /unknown import "handset.find_node"/],
    [`(import "handset" "seed" (global i32)) ${MEMORY} ${TICK}`, /imports only functions/],
    [
      `(import "handset" "log" (func (param i32))) ${MEMORY} ${TICK}`,
      /"handset.log".*must have \(i32, i32\)/,
    ],
    [`${MEMORY} (func (export "Tick"))`, /exports no function "tick"; did you mean "Tick"/],
    [`${MEMORY} ${TICK} (func (export "key") (param i32))`, /export "key" has the signature \(i32\)/],
    [`${MEMORY} ${TICK} (global f32 (f32.const 0))`, /global 0 holds a float/],
    [`${MEMORY} ${TICK} (table 5000000 funcref)`, /5,000,000 entries; the limit is 65,536/],
    [`${MEMORY} ${TICK} (table 1 externref)`, /it holds functions/],
    [`${MEMORY} ${TICK} (table 1 funcref) (elem (i32.const 1) 0)`, /outside the ROM's table/],
    [`${MEMORY} ${TICK} (data (i32.const 131071) "ab")`, /0x1ffff lies outside/],
    [`${MEMORY} ${TICK} (data (i32.const -1) "a")`, /0xffffffff lies outside/],
    [`${MEMORY} ${TICK} (data "a")`, /passive data segment/],
    [`${MEMORY} ${TICK} (func $f (result i32))`, /not valid WebAssembly.*"f"/],
  ])("for %s", (module, message) => {
    expect(refusal(assemble(`(module ${module})`))).toMatch(message);
  });

  it.each([
    [Buffer.of(), /empty/],
    [Buffer.from("(module)"), /not a ROM/],
    [Buffer.from("PK\x03\x04META-INF"), /not a Java VM/],
    [romBytes("").subarray(0, 30), /cut short/],
    [romBytes("", { flash: Buffer.alloc(4 * 2 ** 20) }), /at most 4 MiB/],
    [withLocals(4_000_000_000), /4,000,000,000 locals; the limit is 16,384/],
    [withLocals(10_000, 10_000), /20,000 locals/],
    [romBytes("", { handset: '{"abi":2}' }), /abi\) 2.*update handset-sim/],
    [romBytes("", { handset: "{" }), /"handset" section is not JSON/],
    [romBytes("", { handset: '{"id":7}' }), /"id" to be text/],
  ])("as a file: %#", (bytes, message) => {
    expect(refusal(bytes)).toMatch(message);
  });

  it.each([
    [15_000, "loop end ".repeat(100), /15,000 locals and operands, and 100 loops/],
    [15_000, "block end ".repeat(1000), /15,000 locals and operands, and 1,000 blocks/],
    [0, `${"i32.const 0 ".repeat(3000)} ${"loop end ".repeat(100)} unreachable`, /3,000 locals and operands/],
  ])("for a function that would cost the engine's compiler gigabytes: %#", (locals, body, message) => {
    expect(refusal(romBytes(`(func $huge (local ${"i32 ".repeat(locals)}) ${body})`))).toMatch(message);
  });

  it("if its operands could fill the engine's stack before its calls fill the handset's", () => {
    const holding = (operands, callee) =>
      loadRom(
        romBytes(`(table 1 funcref) (elem (i32.const 0) $deep) (func $leaf) (func $deep (export "tick")
          ${"(i64.load (i32.const 0)) ".repeat(operands)} ${callee} ${"drop ".repeat(operands)})`),
      );
    for (const callee of ["call $deep", "(call_indirect (i32.const 0))"]) {
      expect(() => new Machine(holding(150, callee))).toThrow(/"deep" holds 15. operands/);
    }
    const accepted = [[holding(90, "call $deep")], [holding(150, "call $deep"), { stack: 4096 }]];
    for (const machine of accepted.map(([rom, options]) => new Machine(rom, options))) {
      machine.runFrame();
      expect(machine.fault.message).toMatch(/need more than the . KiB of stack/);
    }
    expect(new Machine(holding(150, "call $leaf")).runFrame().slots).toBe(1);
  });

  it("by a machine with less memory than it declares", () => {
    const rom = loadRom(romBytes("", { pages: 4 }));
    expect(() => new Machine(rom)).toThrow(/admit it with --memory 256K/);
    expect(new Machine(rom, { memory: 2 ** 20 }).ram.length).toBe(4 * 65_536 - 0x11e00);
  });

  it("by a machine that lacks its cost model, unless another is chosen", () => {
    const rom = loadRom(romBytes("", { handset: '{"costModel":"arm11"}' }));
    expect(() => new Machine(rom)).toThrow(/unknown cost model "arm11"/);
    expect(new Machine(rom, { costModel: "arm9-1" }).options.costModel).toBe("arm9-1");
  });
});

describe("a ROM that is accepted", () => {
  it("says what it is, and may say more than this release knows", () => {
    const identity = { id: "a", title: "Ä", costModel: "arm9-1", ramReserved: 12 };
    const rom = loadRom(romBytes("", { handset: JSON.stringify({ abi: 1, later: [], ...identity }) }));
    expect(rom).toMatchObject(identity);
  });

  it("gets arm9-1 if it names no cost model", () => {
    expect(new Machine(loadRom(romBytes(""))).options.costModel).toBe("arm9-1");
  });

  it("has sizes that add up to the file's", () => {
    const bytes = romBytes('(data (i32.const 0) "0123456789")', { flash: Buffer.alloc(100) });
    expect(loadRom(bytes).sizes).toEqual({
      total: bytes.length,
      code: 4,
      data: 16,
      flash: 100,
      other: bytes.length - 120,
    });
  });

  it("may hold a float type that nothing uses, and a damaged name section", () => {
    const bytes = Buffer.concat([
      romBytes("(type (func (param f32)))"),
      Buffer.from("\0\x07\x04name\x01\x7f"),
    ]);
    expect(new Machine(loadRom(bytes)).runFrame().cycles).toBe(0);
  });

  it("has functions named by their export or number when it has no names", () => {
    const { functions } = loadRom(romBytes("(func)")).module;
    expect(functions.map(({ name }) => name)).toEqual(["function[0]", "tick"]);
  });

  it("may pad its numbers, as LLVM's linker does", () => {
    const padded = (value) => [0x80 | value, 0x80, 0x80, 0x80, 0];
    const [five, tableIndex] = [[0x41, ...padded(5)], padded(0)];
    const compact = Buffer.from(
      romBytes(`(table 1 funcref) (elem (i32.const 0) $five) (func $five (result i32) (i32.const 5) ${"nop ".repeat(4)})
        (func (export "go") (result i32) (call_indirect (result i32) (i32.const 0)) ${"nop ".repeat(4)})`),
    );
    compact.set(five, compact.indexOf(Buffer.of(0x41, 5, 1, 1, 1, 1)));
    compact.set(tableIndex, compact.indexOf(Buffer.of(0x11, 0, 0, 1, 1, 1, 1)) + 2);
    expect(new Machine(loadRom(compact)).call("go")).toMatchObject({ result: 5, cycles: 11 });
  });

  it("may pad the flags of a table segment", () => {
    const plain = Buffer.from(romBytes("(table 1 funcref) (elem (i32.const 0) $f) (func $f)"));
    const at = plain.indexOf(Buffer.of(9, 7, 1, 0, 0x41));
    const padded = Buffer.concat([plain.subarray(0, at), Buffer.of(9, 8, 1, 0x80), plain.subarray(at + 3)]);
    expect(loadRom(padded).module.elements).toEqual([{ offset: 0, functions: [0] }]);
  });

  it("keeps a U+FEFF at the start of a name", () => {
    const { exports } = loadRom(romBytes('(func (export "\\ef\\bb\\bfgo")) (func (export "go"))')).module;
    expect([exports.get("\ufeffgo"), exports.get("go")]).toEqual([0, 1]);
  });

  it("keeps wide and negative constants", () => {
    const machine = new Machine(
      loadRom(
        romBytes(`(global $a i64 (i64.const -9223372036854775807)) (global $b (mut i32) (i32.const -70))
          (func (export "get") (result i64 i32) (global.get $a) (global.get $b))`),
      ),
    );
    expect(machine.call("get").results).toEqual([-9223372036854775807n, -70]);
  });
});
