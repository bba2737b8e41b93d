// Prices loads and stores by the addressing modes that they can use, and by what is already in a register.
import type { Ledger } from "./ledger.js";
import { Filled, type Operands } from "./operands.js";
import type { Operation } from "./operations.js";
import type { Registers } from "./registers.js";
import { hash, newValue, type Value } from "./value.js";

/** Words and unsigned bytes take a 12-bit offset or a shifted index; the rest, 8 bits or a plain index. */
const FULL_REACH = 4096;
const SHORT_REACH = 256;

export class Memory {
  constructor(
    private readonly ledger: Ledger,
    private readonly registers: Registers,
    private readonly operands: Operands,
  ) {}

  load(at: number, operation: Operation, displacement: number): void {
    const { ledger, registers, operands } = this;
    const { bytes } = operation;
    const address = operands.pop(at);
    const { base } = address;
    const offset = (address.offset + displacement) | 0;
    const key = hash(base, offset, operation.isSigned ? -bytes : bytes);
    const known = registers.recall(at, key);
    if (known && !registers.mayHaveChanged(known.since, base, offset, bytes)) {
      operands.stack.push(known.value);
      return;
    }
    const loaded = operands.pushNew(at, "register");
    loaded.isNarrow = bytes < 8;
    registers.keep(at, key, loaded);
    this.access(at, operation, address, displacement);
    loaded.ready = ledger.clock + (bytes < 4 ? 2 : 1);
  }

  store(at: number, operation: Operation, displacement: number): void {
    const { registers, operands } = this;
    const { bytes } = operation;
    operands.take(at, Filled.All);
    const address = operands.pop(at);
    const offset = (address.offset + displacement) | 0;
    this.access(at, operation, address, displacement);
    registers.store(at, address.base, offset, bytes);
    // A narrower value would have to be cut to size, which is no quicker than loading it.
    if (bytes >= 4) registers.keep(at, hash(address.base, offset, bytes), newValue(at, "register"));
  }

  private access(at: number, { bytes, isSigned }: Operation, address: Value, displacement: number): void {
    const { ledger, registers } = this;
    let cycles = bytes === 8 ? 2 : 1;
    if (address.counter) {
      address.counter.indexes = true;
      advancePointer(address, ledger);
    } else if (address.isSteady) {
      // A short loop sets up its fixed addresses beforehand.
      if (!registers.loop) cycles++;
    } else {
      const reach = bytes === 4 || (bytes === 1 && !isSigned) ? FULL_REACH : SHORT_REACH;
      this.operands.read(at, address, Filled.Arithmetic);
      if (displacement >= reach) cycles++;
      if (address.form === "sum" && isMode(address, displacement, reach)) ledger.waive(address.at);
    }
    ledger.charge(at, cycles);
  }
}

/** Whether the access can do a sum itself. */
function isMode({ left, right }: Value, displacement: number, reach: number): boolean {
  if (!left || !right) return false;
  const constant = right.constant ?? left.constant;
  if (constant !== null) return Math.abs(constant + displacement) < reach;
  return displacement === 0 && (reach === FULL_REACH || (left.form !== "shift" && right.form !== "shift"));
}

/** An address that keeps step with a counter becomes a pointer, which the access itself advances. */
function advancePointer(value: Value, ledger: Ledger): void {
  const { counter, left, right } = value;
  if (!counter || !left || !right) return;
  value.left = null;
  ledger.waive(value.at);
  advancePointer(left, ledger);
  advancePointer(right, ledger);
}
