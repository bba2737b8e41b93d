// The debugger's probe. It calls the host at chosen lines, and after each write to a chosen location.
//
// What is chosen is a set of flags in the host's memory, so choosing needs no new code, and the rest of the ROM runs at
// nearly full speed. The ROM is never halted: the listener copies what it wants, and the frame goes on.
import type { FunctionWriter, Probe } from "../../rom/instrument/probe.js";
import type { Instruction } from "../../wasm/code.js";
import { type WatchLayout, WatchReader } from "./watch-reader.js";

/** Where the ROM's source lines begin. The probe knows a line only by its number in a list. */
export interface LinePlan {
  lines: readonly unknown[];
  /** By an instruction's offset: the lines that begin there, outermost first. */
  arrivals: Map<number, { line: number; inlined: number }[]>;
  /** By a call's offset: how many calls of the source it lies in, its own function's included. */
  callLevels: Map<number, number>;
}

/** Without a plan it sees only writes, and is faster. */
export function watchProbe(plan: LinePlan | null): Probe<WatchReader> {
  return {
    name: "watch",
    install({ module, reserve, importCallback }) {
      const at: WatchLayout = {
        byteFlags: reserve(module.memoryBytes),
        globalFlags: reserve(module.globals.length),
        lineFlags: reserve(plan?.lines.length ?? 0),
        low: reserve(4),
        high: reserve(4),
        meter: reserve(8),
        level: reserve(4),
      };
      const arrived = importCallback("watch_line", 3);
      const stored = importCallback("watch_memory", 3);
      const setGlobal = importCallback("watch_global", 2);
      /** The instruction that is being written. */
      let current: Instruction | null = null;

      /** If the operand is not 0, calls the host with the instruction's offset and what `pushRest` pushes. */
      const callIf = (
        writer: FunctionWriter,
        callback: number,
        offset: number,
        pushRest: () => void,
      ): void => {
        const { out, meter } = writer;
        out.code`if i32.const 0`;
        meter.push();
        out.code`i64.store ${at.meter} i32.const ${offset}`;
        pushRest();
        out.code`call ${callback} end`;
      };
      const addToLevel = ({ out }: FunctionWriter, call: Instruction, sign: number): void => {
        const levels = plan?.callLevels.get(call.start);
        if (!levels) return;
        out.code`
          i32.const 0 i32.const 0 i32.load ${at.level} i32.const ${sign * levels} i32.add i32.store ${at.level}`;
      };
      const afterInstruction = (writer: FunctionWriter, done: Instruction): void => {
        addToLevel(writer, done, -1);
        if (done.op !== "global.set") return;
        writer.out.code`i32.const 0 i32.load8_u ${at.globalFlags + done.arg}`;
        callIf(writer, setGlobal, done.start, () => writer.out.code`i32.const ${done.arg}`);
      };

      return {
        instruction(writer, instruction) {
          const { out } = writer;
          if (current) afterInstruction(writer, current);
          current = instruction;
          for (const { line, inlined } of plan?.arrivals.get(instruction.start) ?? []) {
            out.code`i32.const 0 i32.load8_u ${at.lineFlags + line}`;
            callIf(
              writer,
              arrived,
              instruction.start,
              () => out.code`i32.const ${line} i32.const ${inlined}`,
            );
          }
          addToLevel(writer, instruction, 1);
        },
        store(writer, { instruction, address }) {
          const { out } = writer;
          const { bytes } = instruction.opcode;
          // A store with a larger offset traps, and never gets here.
          const offset = Math.min(instruction.arg, module.memoryBytes);
          out.code`local.get ${address}`;
          out.op(LOAD_OF_WIDTH[bytes]);
          out.unsigned(at.byteFlags + offset);
          if (bytes === 8) out.code`i64.const 0 i64.ne`;
          callIf(writer, stored, instruction.start, () => {
            out.code`local.get ${address} i32.const ${offset} i32.add i32.const ${bytes}`;
          });
        },
        bulk(writer, { target, length }) {
          const { out } = writer;
          out.code`
            local.get ${target} i32.const 0 i32.load ${at.high} i32.lt_u
            local.get ${target} local.get ${length} i32.add i32.const 0 i32.load ${at.low} i32.gt_u i32.and`;
          callIf(
            writer,
            stored,
            current?.start ?? 0,
            () => out.code`local.get ${target} local.get ${length}`,
          );
        },
        attach: (instance) => new WatchReader(instance, at),
      };
    },
  };
}

const LOAD_OF_WIDTH: Record<number, string> = {
  1: "i32.load8_u",
  2: "i32.load16_u",
  4: "i32.load",
  8: "i64.load",
};
