// arm9-2, plus waits for memory: an ARM920T's data cache and write buffer. Released: it never changes.
//
// This is the code that is added to each access. A hit costs the host one look at a table. A read that misses calls
// the host's `DataCache`. A store that misses is as common as drawing a pixel, so the added code handles that itself.
import type { Access, FunctionWriter, Probe } from "../../instrument/probe.js";
import { ARM9_2 } from "../arm9-2/index.js";
import { WORD_DRAIN_CYCLES } from "../memory-system.js";
import type { CostModel } from "../model.js";
import {
  BUFFER_CYCLES,
  type CacheRules,
  DataCache,
  DIRTY,
  HALF_LINE_SHIFT,
  MAX_BACKLOG,
} from "./data-cache.js";

export const dataCacheProbe = (rules: CacheRules): Probe<DataCache> => ({
  name: "cache",
  install({ module, flashBytes, reserve, importCallback }) {
    // For the cache, flash follows the ROM's memory in one space of addresses.
    const flashStart = module.memoryBytes;
    const halfLines = ((flashStart + flashBytes) >> HALF_LINE_SHIFT) + 2;
    const [stallCycles, drainedAt, table] = [reserve(8), reserve(4), reserve(halfLines)];
    const readMiss = importCallback("read_miss", 2, 1);
    const copy = importCallback("copy", 4, 1);
    const fill = importCallback("fill", 3, 1);

    /** Leaves the address's state in the table on the operand stack, and its index there in `index`. */
    const lookUp = ({ out }: FunctionWriter, address: number, offset: number, index: number): void => {
      out.code`local.get ${address}`;
      if (offset > 0) out.code`i32.const ${offset | 0} i32.add`;
      out.code`i32.const ${HALF_LINE_SHIFT} i32.shr_u local.tee ${index} i32.load8_u ${table}`;
    };
    const read = (writer: FunctionWriter, address: number, offset: number): void => {
      const { out, locals, meter } = writer;
      const index = locals.scratch("i32", 1);
      lookUp(writer, address, offset, index);
      out.code`i32.eqz if`;
      meter.chargeWait(() => {
        out.code`local.get ${index}`;
        meter.pushCyclesLeft();
        out.code`call ${readMiss}`;
      });
      out.code`end`;
    };
    const write = (writer: FunctionWriter, { instruction, address }: Access): void => {
      const { out, locals, meter } = writer;
      const [index, state] = [locals.scratch("i32", 1), locals.scratch("i32", 2)];
      // On a miss, the same two locals are used again.
      const [now, backlog] = [index, state];
      const drain = (instruction.op === "i64.store" ? 2 : 1) * WORD_DRAIN_CYCLES;
      lookUp(writer, address, instruction.arg, index);
      out.code`
        local.tee ${state} i32.const ${DIRTY} i32.ne if
        local.get ${state} if local.get ${index} i32.const ${DIRTY} i32.store8 ${table} else i32.const 0`;
      meter.pushCyclesLeft();
      // This code does the same as `DataCache.queue`.
      out.code`
        local.tee ${now}
        local.get ${now} i32.const 0 i32.load ${drainedAt} i32.sub local.tee ${backlog}
        i32.const 0 local.get ${backlog} i32.const ${MAX_BACKLOG} i32.le_u select
        i32.const ${drain} i32.add local.tee ${backlog} i32.sub i32.store ${drainedAt}
        local.get ${backlog} i32.const ${BUFFER_CYCLES} i32.gt_u if`;
      meter.chargeWait(() => out.code`local.get ${backlog} i32.const ${BUFFER_CYCLES} i32.sub`);
      out.code`
        i32.const 0 i32.const 0 i64.load ${stallCycles} local.get ${locals.computed} i64.extend_i32_u i64.add
        i64.store ${stallCycles} end end end`;
    };

    return {
      load: (writer, { instruction, address }) => read(writer, address, instruction.arg),
      flashByte: (writer, address) => read(writer, address, flashStart),
      store: write,
      bulk({ out, meter }, { target, source, length }) {
        meter.chargeWait(() => {
          if (source !== null) out.code`local.get ${source}`;
          out.code`local.get ${target} local.get ${length}`;
          meter.pushCyclesLeft();
          out.code`call ${source === null ? fill : copy}`;
        });
      },
      attach: (instance) =>
        new DataCache(instance, { stallCycles, drainedAt, table, halfLines, flashStart }, rules),
    };
  },
});

export const ARM920T_1: CostModel = { ...ARM9_2, name: "arm920t-1", dataCache: dataCacheProbe(ARM9_2) };
