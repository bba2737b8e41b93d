// Rewrites the instructions that touch memory or have a price that depends on their operands.
// One that traps is not charged.

import type { Instruction } from "../../wasm/code.js";
import type { ValueType } from "../../wasm/types.js";
import type { Price } from "../cost/price.js";
import type { Context } from "./context.js";
import type { Locals } from "./locals.js";
import type { MeterWriter } from "./meter-writer.js";
import type { FunctionWriter } from "./probe.js";

const LAST_ADDRESS = 2 ** 32 - 1;
const RATE_SHIFT = 8;

export class DataOps {
  private readonly meter: MeterWriter;
  private readonly locals: Locals;

  constructor(
    private readonly context: Context,
    private readonly writer: FunctionWriter,
  ) {
    ({ meter: this.meter, locals: this.locals } = writer);
  }

  load(instruction: Instruction): void {
    const { out, probes } = this.context;
    const address = this.locals.scratch("i32", 0);
    if (probes.some((probe) => probe.load)) out.code`local.tee ${address}`;
    this.access(instruction);
    for (const probe of probes) probe.load?.(this.writer, { instruction, address });
  }

  store(instruction: Instruction): void {
    const { out, probes } = this.context;
    const { type } = instruction.opcode;
    const address = this.locals.scratch("i32", 0);
    const value = this.locals.scratch(type, 1);
    if (probes.some((probe) => probe.store))
      out.code`local.set ${value} local.tee ${address} local.get ${value}`;
    this.access(instruction);
    for (const probe of probes) probe.store?.(this.writer, { instruction, address });
  }

  /** `memory.copy` and `memory.fill`. */
  bulk(instruction: Instruction): void {
    const { out, probes, model } = this.context;
    const copies = instruction.op === "memory.copy";
    const [target, source, length] = [0, 1, 2].map((nth) => this.locals.scratch("i32", nth));
    out.code`local.set ${length} local.set ${source} local.set ${target}`;
    this.pushAddress(target);
    if (copies) this.pushAddress(source);
    else out.code`local.get ${source}`;
    out.code`local.get ${length}`;
    this.meter.mayTrap(instruction);
    if (copies) out.code`memory.copy 0 0`;
    else out.code`memory.fill 0`;

    const { fixed, perByte } = copies ? model.copy : model.fill;
    const more = copies ? model.misalignedCopy : undefined;
    /** Adds `amount` to the top operand, if the one above it is not a multiple of 4. */
    const addIfMisaligned = (amount: number): void =>
      out.code`i32.const 3 i32.and i32.const 0 i32.ne i32.const ${amount} i32.mul i32.add`;
    this.meter.chargeComputed(() => {
      out.code`local.get ${length} i32.const ${perByte * 2 ** RATE_SHIFT}`;
      if (more) {
        out.code`local.get ${target} local.get ${source} i32.xor`;
        addIfMisaligned(more.perByte * 2 ** RATE_SHIFT);
      }
      out.code`
        i32.mul i32.const ${2 ** RATE_SHIFT - 1} i32.add i32.const ${RATE_SHIFT} i32.shr_u i32.const ${fixed} i32.add`;
      if (more) {
        out.code`local.get ${target} local.get ${source} i32.or local.get ${length} i32.or`;
        addIfMisaligned(more.fixed);
      }
    });
    for (const probe of probes) probe.bulk?.(this.writer, { target, source: copies ? source : null, length });
    this.meter.checkWatchdog(instruction);
  }

  divide(instruction: Instruction, previous: Instruction, { perBit = 0 }: Price): void {
    const { out } = this.context;
    const { type, isSigned } = instruction.opcode;
    const dividend = this.locals.scratch(type, 0);
    const divisor = this.locals.scratch(type, 1);
    if (perBit) out.code`local.set ${divisor} local.tee ${dividend} local.get ${divisor}`;
    if (!(previous.opcode.kind === "constant" && previous.arg > 0)) this.meter.mayTrap(instruction);
    out.op(instruction.op);
    if (!perBit) return;

    const bits = this.locals.scratch("i32", 2);
    this.meter.chargeComputed(() => {
      this.pushLeadingZeros(divisor, type, isSigned);
      this.pushLeadingZeros(dividend, type, isSigned);
      out.code`
        i32.sub i32.const 1 i32.add local.tee ${bits}
        local.get ${bits} i32.const 31 i32.shr_s i32.const -1 i32.xor i32.and
        i32.const ${perBit} i32.mul`;
    });
  }

  /** An offset past the last address traps just as the last address does. */
  private access(instruction: Instruction): void {
    const { out, romBase } = this.context;
    this.meter.mayTrap(instruction);
    out.op(instruction.op);
    out.unsigned(Math.min(instruction.arg + romBase, LAST_ADDRESS));
  }

  /** Bulk memory takes no offset, and adding one could wrap. So an address out of range is first cut to just outside. */
  private pushAddress(local: number): void {
    const { out, rom, romBase } = this.context;
    const outside = rom.memoryBytes + 1;
    out.code`
      local.get ${local} i32.const ${outside} local.get ${local} i32.const ${outside} i32.lt_u select
      i32.const ${romBase} i32.add`;
  }

  /** Pushes, as an i32, how many zeros lead the local's magnitude. */
  private pushLeadingZeros(local: number, type: ValueType, signed: boolean): void {
    const { out } = this.context;
    out.code`local.get ${local}`;
    if (type === "i32") {
      if (signed) {
        out.code`
          local.get ${local} i32.const 31 i32.shr_s i32.xor local.get ${local} i32.const 31 i32.shr_u i32.add`;
      }
      out.code`i32.clz`;
    } else {
      if (signed) {
        out.code`
          local.get ${local} i64.const 63 i64.shr_s i64.xor local.get ${local} i64.const 63 i64.shr_u i64.add`;
      }
      out.code`i64.clz i32.wrap_i64`;
    }
  }
}
