// Prices loads and stores by the addressing modes that they can use.
import type { Instruction } from "../../module.js";
import { LOADS, STORES } from "../../opcodes.js";
import type { Ledger } from "./ledger.js";
import { FILLED, type Operands } from "./operands.js";
import { newValue, type Value } from "./value.js";

interface Access {
  isLoad: boolean;
  cycles: number;
  /** How late a loaded value arrives. */
  delay: number;
  /** Words and unsigned bytes take a 12-bit offset or a shifted index; the rest, 8 bits or a plain index. */
  hasFullModes: boolean;
}

export const ACCESSES: ReadonlyMap<string, Access> = new Map(
  [...LOADS, ...STORES].map((op) => {
    const isDouble = op === "i64.load" || op === "i64.store";
    const hasFullModes = !isDouble && !/16|8_s/.test(op);
    return [
      op,
      { isLoad: LOADS.has(op), cycles: isDouble ? 2 : 1, delay: /8|16/.test(op) ? 2 : 1, hasFullModes },
    ];
  }),
);

export function priceAccess({ op, arg }: Instruction, at: number, ledger: Ledger, operands: Operands): void {
  const { isLoad, cycles, delay, hasFullModes } = ACCESSES.get(op) as Access;
  if (!isLoad) operands.take(at);
  const address = operands.pop(at);
  const reach = hasFullModes ? 4096 : 256;
  if (address.counter) {
    address.counter.indexes = true;
    advancePointer(address, ledger);
  } else if (address.isSteady) {
    // A short loop sets up its fixed addresses beforehand.
    if (!operands.loop) ledger.charge(at, 1);
  } else {
    operands.read(at, address, FILLED.arithmetic);
    if (arg >= reach) ledger.charge(at, 1);
    if (address.form === "sum" && isMode(address, arg, reach, hasFullModes)) ledger.waive(address.at);
  }
  ledger.charge(at, cycles);
  if (!isLoad) return;
  const loaded = newValue(at);
  loaded.delay = delay;
  loaded.issued = ledger.clock;
  loaded.isNarrow = op !== "i64.load";
  operands.push(loaded);
}

/** Whether the access can do a sum itself. */
function isMode(
  { operands: [left, right] }: Value,
  offset: number,
  reach: number,
  canShift: boolean,
): boolean {
  const constant = right.constant ?? left.constant;
  if (constant !== null) return Math.abs(constant + offset) < reach;
  return offset === 0 && (canShift || (left.form !== "shift" && right.form !== "shift"));
}

/** An address that keeps step with a counter becomes a pointer, which the access itself advances. */
function advancePointer(value: Value, ledger: Ledger): void {
  const { counter, operands } = value;
  if (!counter || operands.length === 0) return;
  value.operands = [];
  ledger.waive(value.at);
  for (const operand of operands) advancePointer(operand, ledger);
}
