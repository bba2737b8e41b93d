// The most stack that a run has used at one moment: the frames that the meter counts, together with the stack
// that C and Rust keep in memory. On a real processor the two are one.
import { STACK_BITS } from "../../rom/instrument/host-memory.js";
import type { FunctionWriter, ProbeCode } from "../../rom/instrument/probe.js";
import type { MemoryStack } from "../../rom/module.js";
import { pushIsOnStack } from "./stack-guard.js";

/** Code that keeps the peak at the address `peak`, counted as the meter's stack bits are. */
export function stackPeakCode(peak: number, stack: MemoryStack | null): ProbeCode {
  /** `pushPointer` gives the address down to which the stack in memory reaches. */
  const record = (writer: FunctionWriter, pushPointer: () => void): void => {
    const { out, meter } = writer;
    const pushDepth = (): void => {
      out.code`local.get ${meter.local} i32.wrap_i64 i32.const ${STACK_BITS} i32.and`;
      if (!stack) return;
      out.code`i32.const ${stack.top}`;
      pushPointer();
      out.code`i32.sub`;
      pushIsOnStack(writer, stack);
      out.code`i32.mul i32.add`;
    };
    pushDepth();
    out.code`i32.const 0 i32.load ${peak} i32.gt_s if i32.const 0`;
    pushDepth();
    out.code`i32.store ${peak} end`;
  };
  if (!stack) return { framePushed: (writer) => record(writer, () => {}) };
  return {
    framePushed: (writer) => record(writer, () => writer.out.code`global.get ${stack.global}`),
    instruction(writer, instruction) {
      if (!stack.marks.has(instruction)) return;
      const pointer = writer.locals.scratch("i32", 0);
      writer.out.code`local.tee ${pointer}`;
      record(writer, () => writer.out.code`local.get ${pointer}`);
    },
  };
}
