// Prices loads and stores by the addressing modes that they can use, and by what is already in a register.

import type { Opcode } from "../../../wasm/opcodes.js";
import { hash, newOperand, type Operand } from "./operand.js";
import { HiddenDelay, type OperandStack } from "./operand-stack.js";
import type { PriceList } from "./price-list.js";
import type { Registers } from "./registers.js";

/** Words and unsigned bytes take a 12-bit offset or a shifted index; the rest, 8 bits or a plain index. */
export const FULL_REACH = 4096;
const SHORT_REACH = 256;

export function reachOf({ bytes, isSigned }: Opcode): number {
  return bytes === 4 || (bytes === 1 && !isSigned) ? FULL_REACH : SHORT_REACH;
}

export class Accesses {
  constructor(
    private readonly prices: PriceList,
    private readonly registers: Registers,
    private readonly operands: OperandStack,
  ) {}

  load(at: number, opcode: Opcode, displacement: number): void {
    const { prices, registers, operands } = this;
    const { bytes } = opcode;
    const address = operands.pop(at);
    const { base } = address;
    const offset = (address.offset + displacement) | 0;
    const key = hash(base, offset, opcode.isSigned ? -bytes : bytes);
    const known = registers.recall(at, key);
    if (known && !registers.mayHaveChanged(known.since, base, offset, bytes)) {
      operands.stack.push(known.value);
      return;
    }
    const loaded = operands.pushNew(at, "register");
    loaded.isNarrow = bytes < 8;
    registers.keep(at, key, loaded);
    this.access(at, opcode, address, displacement);
    loaded.ready = prices.clock + (bytes < 4 ? 2 : 1);
  }

  store(at: number, opcode: Opcode, displacement: number): void {
    const { registers, operands } = this;
    const { bytes } = opcode;
    operands.take(at, HiddenDelay.All);
    const address = operands.pop(at);
    const offset = (address.offset + displacement) | 0;
    this.access(at, opcode, address, displacement);
    registers.store(at, address.base, offset, bytes);
    // A narrower value would have to be cut to size, which is no quicker than loading it.
    if (bytes >= 4) registers.keep(at, hash(address.base, offset, bytes), newOperand(at, "register"));
  }

  private access(at: number, opcode: Opcode, address: Operand, displacement: number): void {
    const { prices, registers } = this;
    let cycles = opcode.bytes === 8 ? 2 : 1;
    if (address.counter) {
      address.counter.indexes = true;
      advancePointer(address, prices);
    } else if (address.isLoopInvariant) {
      // A short loop sets up its fixed addresses beforehand.
      if (!registers.loop) cycles++;
    } else {
      const reach = reachOf(opcode);
      this.operands.read(at, address, HiddenDelay.Arithmetic);
      if (displacement >= reach) cycles++;
      if (address.form === "sum" && isMode(address, displacement, reach)) prices.waive(address.at);
    }
    prices.charge(at, cycles);
  }
}

/** Whether the access can do a sum itself. */
function isMode({ left, right }: Operand, displacement: number, reach: number): boolean {
  if (!left || !right) return false;
  const constant = right.constant ?? left.constant;
  if (constant !== null) return Math.abs(constant + displacement) < reach;
  return displacement === 0 && (reach === FULL_REACH || (left.form !== "shift" && right.form !== "shift"));
}

/** An address that keeps step with a counter becomes a pointer, which the access itself advances. */
function advancePointer(value: Operand, prices: PriceList): void {
  const { counter, left, right } = value;
  if (!counter || !left || !right) return;
  value.left = null;
  prices.waive(value.at);
  advancePointer(left, prices);
  advancePointer(right, prices);
}
