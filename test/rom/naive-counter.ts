// The oracle for the meter: the host is called for every single instruction, and keeps all the counts.
import { IMPORTS } from "../../host/devices/index.js";
import { assemble } from "../support/wat.js";
import { fetchAll, NaiveCache, NaiveLines } from "./naive-cache.js";
import { FLASH, programText } from "./random-program.js";

const MEMORY_BYTES = 131_072;
const RAM_START = 0x11e00;
const HOOKS = `
  (import "count" "at" (func $at (param i32)))
  (import "count" "charge" (func $charge (param i32)))
  (import "count" "fetch" (func $fetch))
  (import "count" "check" (func $check))
  (import "count" "enter" (func $enter (param i32 i32)))
  (import "count" "leave" (func $leave))
  (import "count" "branch" (func $branch (param i32 i32 i32) (result i32)))
  (import "count" "operands" (func $i32.divide (param i32 i32) (result i32 i32)))
  (import "count" "operands" (func $i64.divide (param i64 i64) (result i64 i64)))
  (import "count" "operands" (func $i32.store (param i32 i32) (result i32 i32)))
  (import "count" "operands" (func $i64.store (param i32 i64) (result i32 i64)))
  (import "count" "operands" (func $bulk (param i32 i32 i32) (result i32 i32 i32)))
  (import "count" "address" (func $address (param i32) (result i32)))
  (import "count" "loaded" (func $loaded (param i32)))
  (import "count" "divided" (func $divided (param i32 i32 i32)))
  (import "count" "stored" (func $stored (param i32 i32)))
  (import "count" "moved" (func $moved (param i32)))`;

class Stop extends Error {}

function hooked(text, { cycles, taken = 0, perBit = 0 }) {
  const [op] = text.split(" ");
  const type = op.slice(0, 3);
  const charge = `i32.const ${cycles} call $charge`;
  if (/^call \$(seed|flash_read8)/.test(text)) return `${charge} ${text}`;
  if (op.startsWith("call")) return `${charge} ${text} call $leave`;
  if (op === "loop") return `${charge} ${text} call $check`;
  if (op === "if" || op === "br_if") {
    return `${charge} i32.const ${taken} i32.const ${Number(op === "br_if")} call $branch ${text}`;
  }
  if (/div|rem/.test(op)) {
    const shape = `i32.const ${type.slice(1)} i32.const ${Number(op.endsWith("_s"))} i32.const ${perBit}`;
    return `call $${type}.divide ${text} ${charge} ${shape} call $divided`;
  }
  if (op.includes("store")) {
    const [, bits, offset] = /(\d+) offset=(\d+)/.exec(text.replace(".store ", " "));
    return `call $${type}.store ${text} i32.const ${offset} i32.const ${bits / 8} call $stored ${charge}`;
  }
  if (op === "memory.copy" || op === "memory.fill") {
    return `call $bulk ${text} i32.const ${Number(op === "memory.copy")} call $moved`;
  }
  if (op.includes("load"))
    return `call $address ${text} i32.const ${text.split("=")[1]} call $loaded ${charge}`;
  return op === "unreachable" ? `${text} ${charge}` : `${charge} ${text}`;
}

function instantiate(text, imports) {
  const module = `(module
    (import "handset" "seed" (func $seed (result i32)))
    (import "handset" "flash_read8" (func $flash_read8 (param i32) (result i32)))
    ${imports.count ? HOOKS : ""} (memory (export "memory") 2 2) ${text})`;
  return new WebAssembly.Instance(new WebAssembly.Module(assemble(module)), imports).exports;
}

function devices(charge, cache = null) {
  return {
    seed() {
      charge("seed");
      return 0;
    },
    flash_read8(address) {
      if (address >>> 0 >= FLASH.length) throw new Stop("memory");
      charge("flash_read8");
      cache?.load(MEMORY_BYTES + address);
      return FLASH[address];
    },
  };
}

function outcomeOf(exports, argument) {
  const memory = new Uint8Array(exports.memory.buffer);
  try {
    return { result: exports.main(argument), fault: null, memory, exports };
  } catch (error) {
    let fault = error instanceof Stop ? error.message : "trap";
    if (/by zero/.test(error.message)) fault = "divide-by-zero";
    if (/memory access/.test(error.message)) fault = "memory";
    return { result: null, fault, memory, exports };
  }
}

/** The program as it is, with nothing counted. Only for one that is known to end. */
export function runPlain(functions, argument) {
  return outcomeOf(instantiate(programText(functions), { handset: devices(() => {}) }), argument);
}

/** `prices` are the cost model's, and `offsets` are those of the instructions in the ROM, for each function. `stretches` are those of the instruction cache, by their first offsets. */
export function runCounted(functions, argument, { model, prices, offsets, stretches, allowance, stack }) {
  const counts = {
    cycles: 0,
    stackPeak: 0,
    touched: new Set(),
    self: functions.map(() => 0),
    calls: functions.map(() => 0),
    byOffset: new Map(),
  };
  const active = [];
  let operands = [];
  const size = (types) => types.reduce((sum, type) => sum + (type === "i32" ? 4 : 8), 0);
  const touch = (start, length) => {
    for (let at = start; at < start + length; at++) if (at >= RAM_START) counts.touched.add(at - RAM_START);
  };
  let offset = 0;
  const spend = (cycles) => {
    counts.cycles += cycles;
    if (cycles) counts.byOffset.set(offset, (counts.byOffset.get(offset) ?? 0) + cycles);
  };
  const cache =
    model.dataCache &&
    new NaiveCache({ now: () => counts.cycles, spend: (cycles) => wait(cycles) }, model.replacement);
  let inImport = false;
  const wait = (cycles) => (inImport ? spend(cycles) : count.charge(cycles));
  const code = new NaiveLines("random");
  let instructionMisses = 0;
  const count = {
    fetch() {
      const misses = stretches.has(offset) ? fetchAll(code, stretches.get(offset)) : 0;
      instructionMisses += misses;
      count.charge(40 * misses);
    },
    at(now) {
      offset = now;
      inImport = false;
    },
    charge(cycles) {
      spend(cycles);
      counts.self[active.at(-1)] += cycles;
    },
    check() {
      if (counts.cycles > allowance) throw new Stop("watchdog");
    },
    enter(index, cycles) {
      active.push(index);
      counts.calls[index]++;
      count.charge(cycles);
      const used = active.reduce(
        (sum, at) => sum + 8 + size(functions[at].params) + size(functions[at].locals),
        0,
      );
      if (used > stack) throw new Stop("stack-overflow");
      count.check();
      counts.stackPeak = Math.max(counts.stackPeak, used);
    },
    leave: () => active.pop(),
    branch(condition, cycles, whenTrue) {
      if (Boolean(condition) === Boolean(whenTrue)) count.charge(cycles);
      return condition;
    },
    operands(...values) {
      operands = values;
      return values;
    },
    divided(bits, signed, perBit) {
      const [dividend, divisor] = operands.map((value) => {
        const number = signed ? BigInt(value) : BigInt.asUintN(bits, BigInt(value));
        return number === 0n ? 0 : number.toString(2).replace("-", "").length;
      });
      count.charge(perBit * Math.max(0, dividend - divisor + 1));
    },
    address(address) {
      operands = [address];
      return address;
    },
    loaded: (offset) => cache?.load((operands[0] >>> 0) + (offset >>> 0)),
    stored(offset, length) {
      const address = (operands[0] >>> 0) + (offset >>> 0);
      touch(address, length);
      cache?.store(address, Math.ceil(length / 4));
    },
    moved(copied) {
      const { fixed, perByte } = copied ? model.copy : model.fill;
      touch(operands[0], operands[2]);
      const [target, source, length] = operands;
      const more = (copied && model.misalignedCopy) || { fixed: 0, perByte: 0 };
      const isOdd = (value) => Number(value % 4 !== 0);
      count.charge(fixed + more.fixed * Number(operands.some(isOdd)));
      count.charge(Math.ceil((perByte + more.perByte * isOdd(target - source)) * length));
      if (copied) cache?.readAll(operands[1], operands[2]);
      cache?.writeAll(operands[0], operands[2], Math.ceil(perByte * operands[2]));
      count.check();
    },
  };
  const text = programText(functions, ({ code }, at) => [
    `i32.const ${offsets[at][0]} call $at i32.const ${at} i32.const ${prices[at].entry} call $enter`,
    ...code.map(
      (instruction, nth) =>
        `i32.const ${offsets[at][nth]} call $at call $fetch ${hooked(instruction, prices[at].code[nth])}`,
    ),
    `i32.const ${offsets[at][code.length]} call $at call $fetch i32.const ${prices[at].code[code.length].cycles} call $charge`,
  ]);
  const handset = devices((name) => {
    inImport = true;
    if (name !== "flash_read8" || !model.flashIsMapped) spend(IMPORTS.get(name).price.fixed);
  }, cache);
  const outcome = outcomeOf(instantiate(text, { handset, count }), argument);
  // The watchdog is due whatever else has ended the call, but for the stack.
  if (counts.cycles > allowance && outcome.fault !== "stack-overflow") {
    Object.assign(outcome, { fault: "watchdog", result: null });
  }
  return {
    ...outcome,
    ...counts,
    cache: cache
      ? {
          readMisses: cache.readMisses,
          stallCycles: cache.stallCycles + 40 * instructionMisses,
          ...(model.instructionCache && { instructionMisses }),
        }
      : null,
  };
}
