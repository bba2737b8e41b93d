// Cycles by instruction, from which debug information makes cycles by line.
//
// Most prices are fixed, so it is enough to count how often each straight run of instructions is completed. A price
// that is worked out at run time goes to a counter of its instruction's own, and so does all that an import costs.

import { CYCLE_SHIFT } from "../../rom/instrument/host-memory.js";
import type { FunctionWriter, Probe, ProbeReader } from "../../rom/instrument/probe.js";
import type { Assembler } from "../../wasm/assembler.js";
import type { Instruction } from "../../wasm/code.js";
import { addCosts, type Costs, endsARun, noCosts, waitCosts } from "./costs.js";

/** Three i64 values: a count, and then the cycles of waiting for data and for code. */
const COUNTER_BYTES = 24;
const WAITS = { data: 8, code: 16 };
/** These never pay the price that the cost model lists for them. */
const UNPRICED = /^(unreachable|memory\.(copy|fill))/;

/** By the offset of an instruction in the ROM file. Offset 0 stands for an import that the host called. */
export type InstructionCycles = Map<number, { cycles: number } & Costs>;

/** It lies in the wasm memory. Each of its counts is worth `cycles` to each of the instructions at `offset`. */
interface Counter {
  charges: { offset: number; cycles: number; spills: number }[];
  /** For a run, the offset of the instruction that ends it. */
  end: number;
}

export const linesProbe: Probe<LinesReader> = {
  name: "lines",
  install({ module, reserve }) {
    const instructions = module.functions.reduce((sum, { code }) => sum + code.length, 0);
    // An instruction may end a run and have a counter of its own, and a function's entry has one.
    const base = reserve((1 + 2 * instructions + module.functions.length) * COUNTER_BYTES);
    /** Holds the address of the counter of the latest call that could reach an import. */
    const callSite = reserve(4);
    /** Not 0 while an import runs. */
    const inImport = reserve(4);
    const counters: Counter[] = [];
    const add = (counter: Counter): number => base + (counters.push(counter) - 1) * COUNTER_BYTES;
    const addOwn = (offset: number): number => add({ charges: [{ offset, cycles: 1, spills: 0 }], end: 0 });
    addOwn(0);
    let run: Counter["charges"] = [];
    let current = { offset: 0, counter: 0 };

    const ownCounter = (): number => (current.counter ||= addOwn(current.offset));
    const charge = (offset: number, cycles: number, spills = 0): void => {
      if (cycles !== 0) run.push({ offset, cycles, spills });
    };
    const endRun = ({ out }: FunctionWriter, end: number): void => {
      if (run.length === 0) return;
      const counter = add({ charges: run, end });
      out.code`i32.const 0 i32.const 0 i64.load ${counter} i64.const 1 i64.add i64.store ${counter}`;
      run = [];
    };
    /** The meter counts down, so its reading before an import less its reading after is what the import cost. */
    const bookImport = ({ out, locals, meter }: FunctionWriter, isStart: boolean): void => {
      const counter = locals.scratch("i32", 0);
      out.code`i32.const 0 i32.load ${callSite} local.tee ${counter} local.get ${counter} i64.load 0`;
      meter.push();
      out.code`i64.const ${CYCLE_SHIFT} i64.shr_s`;
      out.op(isStart ? "i64.add" : "i64.sub");
      out.code`i64.store 0 i32.const 0 i32.const ${Number(isStart)} i32.store ${inImport}`;
    };

    return {
      enter(writer) {
        if (!writer.prices) return bookImport(writer, true);
        const [{ start }] = module.functions[writer.index].code;
        charge(start, writer.prices.entry);
        endRun(writer, start);
      },
      leave(writer) {
        if (!writer.prices) bookImport(writer, false);
      },
      instruction(writer, { op, arg, start }, { cycles, taken = 0, spills }) {
        current = { offset: start, counter: 0 };
        if (!UNPRICED.test(op)) charge(start, cycles, spills);
        if (!endsARun(op)) return;
        // A branch is charged as if it were taken, and the path that falls through gets the difference back.
        const extra = op === "if" || op === "br_if" ? taken : 0;
        charge(start, extra);
        endRun(writer, start);
        charge(start, -extra);
        if (op === "call_indirect" || (op === "call" && module.functions[arg].imported)) {
          writer.out.code`i32.const 0 i32.const ${ownCounter()} i32.store ${callSite}`;
        }
      },
      computed({ out, prices }, cycles, cause) {
        // In an import, `bookImport` counts the cycles.
        if (prices) {
          const pushCounter = (): void => out.code`i32.const ${ownCounter()}`;
          addTo(out, pushCounter, 0, cycles);
          if (cause !== "work") addTo(out, pushCounter, WAITS[cause], cycles);
        } else if (cause === "data")
          addTo(out, () => out.code`i32.const 0 i32.load ${callSite}`, WAITS.data, cycles);
      },
      attach: ({ view }) => new LinesReader(view, counters, { base, callSite, inImport }),
    };
  },
};

function addTo(out: Assembler, pushCounter: () => void, field: number, local: number): void {
  pushCounter();
  pushCounter();
  out.code`i64.load ${field} local.get ${local} i64.extend_i32_u i64.add i64.store ${field}`;
}

class LinesReader implements ProbeReader {
  /** The low and the high half of each value. */
  private readonly counts: Uint32Array;
  /** What was spent in a run that a trap has cut short. */
  private unfinished: Counter["charges"] = [];

  constructor(
    private readonly view: DataView,
    private readonly counters: Counter[],
    private readonly addresses: { base: number; callSite: number; inImport: number },
  ) {
    this.counts = new Uint32Array(view.buffer, addresses.base, (COUNTER_BYTES / 4) * counters.length);
  }

  /** All that was spent since the last time, or since a reset or a restore. */
  take(): InstructionCycles {
    const { counts, counters } = this;
    const spent: InstructionCycles = new Map();
    const add = (charges: Counter["charges"], count: number, waits: Costs): void => {
      for (const { offset, cycles, spills } of charges) {
        const sum = spent.get(offset) ?? { cycles: 0, ...noCosts() };
        sum.cycles += count * cycles;
        sum.spills += count * spills;
        addCosts(sum, waits);
        spent.set(offset, sum);
      }
    };
    const value = (at: number): number => counts[at / 4] + counts[at / 4 + 1] * 2 ** 32;
    for (let nth = 0; nth < counters.length; nth++) {
      const at = COUNTER_BYTES * nth;
      const count = value(at);
      if (count > 0)
        add(counters[nth].charges, count, waitCosts(value(at + WAITS.data), value(at + WAITS.code)));
    }
    add(this.unfinished, 1, noCosts());
    this.reset();
    return spent;
  }

  reset(): void {
    this.counts.fill(0);
    this.unfinished = [];
    this.view.setUint32(this.addresses.callSite, this.addresses.base, true);
  }

  waited(cycles: number): void {
    this.addToCallSite(WAITS.data, cycles);
  }

  unwind(cyclesLeft: number, trapped: Instruction | null): void {
    const { view, addresses } = this;
    if (view.getUint32(addresses.inImport, true)) {
      this.addToCallSite(0, -cyclesLeft);
      view.setUint32(addresses.inImport, 0, true);
    }
    if (!trapped) return;
    const run = this.counters.find(({ end }) => end > trapped.start);
    this.unfinished = run?.charges.filter(({ offset }) => offset < trapped.start) ?? [];
  }

  private addToCallSite(field: number, amount: number): void {
    const at = this.view.getUint32(this.addresses.callSite, true) + field;
    this.view.setBigInt64(at, this.view.getBigInt64(at, true) + BigInt(amount), true);
  }
}
