// A shadow has a byte for each byte of the ROM's memory, which becomes 0xff when that one is written.
import type { ProbeCode } from "../../rom/instrument/probe.js";

/** The code that keeps the shadow at address `shadow`. A probe's reader must mark what imports write. */
export function shadowCode(shadow: number, memoryBytes: number): Pick<ProbeCode, "store" | "bulk"> {
  return {
    store({ out }, { instruction, address }) {
      if (instruction.opcode.type === "i32") out.code`local.get ${address} i32.const -1`;
      else out.code`local.get ${address} i64.const -1`;
      out.op(instruction.op);
      // A store with a larger offset traps, and never gets here.
      out.unsigned(shadow + Math.min(instruction.arg, memoryBytes));
    },
    bulk({ out }, { target, length }) {
      out.code`local.get ${target} i32.const ${shadow} i32.add i32.const -1 local.get ${length} memory.fill 0`;
    },
  };
}
