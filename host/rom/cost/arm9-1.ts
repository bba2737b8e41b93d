// A price for each instruction, looking at most one instruction back. Released: it never changes.
import type { RomFunction } from "../module.js";
import { BLOCKS, OPCODES } from "../opcodes.js";
import type { CostModel, FunctionPrices, Price } from "./model.js";

/** The first pattern that matches gives the price. */
const TABLE: [RegExp, Price][] = [
  [
    /^local\.|\.const$|\.eqz$|\.wrap|^(block|loop|end|drop|return|nop|unreachable|memory\..*)$/,
    { cycles: 0 },
  ],
  [/^i32\.(div|rem)/, { cycles: 40, perBit: 7 }],
  [/^i64\.(div|rem)/, { cycles: 100, perBit: 14 }],
  [/^i32\.(clz|ctz|popcnt)/, { cycles: 20 }],
  [/^i64\.(clz|ctz|popcnt)/, { cycles: 30 }],
  [/^call_indirect$/, { cycles: 18 }],
  [/^i64\.mul/, { cycles: 12 }],
  [/^call$/, { cycles: 9 }],
  [/^br_table$/, { cycles: 8 }],
  [/^i32\.mul/, { cycles: 3 }],
  [/^i32\.load(8|16)|^global\.|^i64\./, { cycles: 2 }],
  [/./, { cycles: 1 }],
];

const BY_A_CONSTANT: [RegExp, Price][] = [
  [/^i32\.(shl|shr|rot)/, { cycles: 0 }],
  [/^i32\.mul/, { cycles: 1 }],
  [/^i32\.(div|rem)/, { cycles: 6 }],
];

const TO_A_LOOP = new Map<string, Price>([
  ["br", { cycles: 2 }],
  ["br_if", { cycles: 3 }],
]);

function lookUp(rows: [RegExp, Price][]): Map<string, Price | undefined> {
  return new Map([...OPCODES.keys()].map((op) => [op, rows.find(([pattern]) => pattern.test(op))?.[1]]));
}

const plain = lookUp(TABLE);
const byConstant = lookUp(BY_A_CONSTANT);

function price({ code }: RomFunction): FunctionPrices {
  const open: string[] = [];
  const prices = code.map(({ op, arg }, i): Price => {
    if (BLOCKS.has(op)) open.push(op);
    if (op === "end") open.pop();
    const backward = open[open.length - 1 - arg] === "loop" ? TO_A_LOOP.get(op) : undefined;
    const constant = code[i - 1]?.op === "i32.const" ? byConstant.get(op) : undefined;
    return backward ?? constant ?? (plain.get(op) as Price);
  });
  return { entry: 0, code: prices };
}

export const ARM9_1: CostModel = {
  name: "arm9-1",
  price,
  copy: { fixed: 24, perByte: 0.625 },
  fill: { fixed: 20, perByte: 0.375 },
  imports: {
    log: { fixed: 100, perByte: 4 },
    panic: { fixed: 0, perByte: 0 },
    millis: { fixed: 10, perByte: 0 },
    cycles: { fixed: 10, perByte: 0 },
    seed: { fixed: 10, perByte: 0 },
    key_states: { fixed: 20, perByte: 0 },
    tone: { fixed: 200, perByte: 0 },
    vibrate: { fixed: 200, perByte: 0 },
    flash_read8: { fixed: 4, perByte: 0 },
    flash_read: { fixed: 30, perByte: 1 },
    card_size: { fixed: 10, perByte: 0 },
    card_read: { fixed: 100, perByte: 2 },
    store_read: { fixed: 200, perByte: 2 },
    store_write: { fixed: 2000, perByte: 20 },
  },
};
