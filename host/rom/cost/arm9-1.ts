// A price for each instruction, looking at most one instruction back. Released: it never changes.

import { getOrAdd } from "../../base/maps.js";
import { isDivision } from "../../wasm/opcodes.js";
import type { Module, RomFunction } from "../module.js";
import type { CostModel } from "./model.js";
import type { FunctionPrices, Price } from "./price.js";
import { FIRST_RULES, wideDivision } from "./shared.js";

/** The first pattern that matches gives the price. */
const TABLE: [RegExp, Price][] = [
  [
    /^local\.|\.const$|\.eqz$|\.wrap|^(block|loop|end|drop|return|nop|unreachable|memory\..*)$/,
    { cycles: 0 },
  ],
  [/^i32\.(div|rem)/, { cycles: 40, perBit: 7 }],
  [/^i32\.(clz|ctz|popcnt)/, { cycles: 22 }],
  [/^i64\.(clz|ctz|popcnt)/, { cycles: 40 }],
  [/^call_indirect$/, { cycles: 11 }],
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

/** Matches each name when it is first met, so that importing this costs nothing. */
function lookUp(rows: [RegExp, Price][]): (op: string) => Price | undefined {
  const found = new Map<string, Price | undefined>();
  return (op) => getOrAdd(found, op, () => rows.find(([pattern]) => pattern.test(op))?.[1]);
}

const plain = lookUp(TABLE);
const byConstant = lookUp(BY_A_CONSTANT);

function price({ code }: RomFunction, { functions }: Module): FunctionPrices {
  const open: string[] = [];
  const prices = code.map(({ op, opcode, arg }, i): Price => {
    if (opcode.kind === "block") open.push(op);
    if (op === "end") open.pop();
    // An import's own price includes the call.
    if (op === "call" && functions[arg].imported) return { cycles: 0 };
    const before = code[i - 1];
    if (isDivision(opcode) && opcode.type === "i64")
      return wideDivision(before?.op === "i64.const" ? before.arg : null);
    const backward = open[open.length - 1 - arg] === "loop" ? TO_A_LOOP.get(op) : undefined;
    const constant = before?.op === "i32.const" ? byConstant(op) : undefined;
    return backward ?? constant ?? (plain(op) as Price);
  });
  return { entry: 0, code: prices };
}

export const ARM9_1: CostModel = { name: "arm9-1", price, ...FIRST_RULES };
