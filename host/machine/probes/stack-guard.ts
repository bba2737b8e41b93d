// Follows the stack that C and Rust keep in memory, and stops the ROM before that stack runs into its data.
// Every machine whose ROM has such a stack has this probe.
import { formatCount } from "../../base/numbers.js";
import { DeviceFault } from "../../devices/fault.js";
import type { FunctionWriter, Probe, ProbeReader } from "../../rom/instrument/probe.js";
import type { MemoryStack } from "../../rom/module.js";

export const stackGuard: Probe<StackGuard> = {
  name: "stack guard",
  install({ module, reserve, importCallback }) {
    const stack = module.memoryStack as MemoryStack;
    const lowest = reserve(4);
    const grew = importCallback("stack_grew", 1);
    return {
      instruction(writer, instruction) {
        if (!stack.marks.has(instruction)) return;
        const { out, locals, meter } = writer;
        const pointer = locals.scratch("i32", 0);
        const { pending, stored } = meter;
        out.code`local.tee ${pointer} local.get ${pointer} i32.const 0 i32.load ${lowest} i32.lt_s`;
        pushIsOnStack(writer, stack);
        // A pointer at the very end of the data is on a full stack if it grew to there, and otherwise on the last buffer.
        out.code`global.get ${stack.global} i32.const 0 i32.load ${lowest} i32.eq i32.or i32.and if`;
        meter.mayTrap(instruction);
        out.code`local.get ${pointer} call ${grew} end`;
        meter.resume({ pending, stored });
      },
      attach: ({ view }) => new StackGuard(stack, view, lowest),
    };
  },
};

/** Pushes 0 while the program has moved its stack pointer to a buffer of its own, whose ends we do not know. */
export function pushIsOnStack({ out }: FunctionWriter, { global, top, floor }: MemoryStack): void {
  const bottom = (floor ?? 0) + 1;
  out.code`global.get ${global} i32.const ${bottom} i32.sub i32.const ${top - bottom} i32.le_u`;
}

class StackGuard implements ProbeReader {
  readonly callbacks = {
    /** The ROM calls this only when the stack reaches lower than it has in this entry. */
    stack_grew: (pointer: number): void => {
      const { top, floor } = this.stack;
      if (floor !== null && pointer < floor) {
        const [needed, room] = [top - pointer, top - floor].map(formatCount);
        throw new DeviceFault(
          "stack-overflow",
          `the stack in RAM needs ${needed} bytes, and has only ${room} above the data; use less, or link with a larger stack-size`,
        );
      }
      this.view.setInt32(this.lowestAddress, pointer, true);
    },
  };

  constructor(
    private readonly stack: MemoryStack,
    private readonly view: DataView,
    private readonly lowestAddress: number,
  ) {}

  /** The most bytes that the stack has held in the latest entry. */
  get peak(): number {
    return this.stack.top - this.view.getInt32(this.lowestAddress, true);
  }

  entering(): void {
    this.reset();
  }

  reset(): void {
    this.view.setInt32(this.lowestAddress, this.stack.top, true);
  }
}
