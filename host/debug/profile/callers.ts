// Nobody can mend a line of a library, so this probe finds out which of the author's lines it ran under.
//
// A site is an instruction of the author's that leads into a library. Each call leaves the site that it runs under in
// a word of memory, where the callee finds it. Each straight run of a library's instructions has a counter, which
// holds the cycles that the run took under its latest site. When the site changes, the host empties the counter.
import { memoize } from "../../base/memoize.js";
import type { FunctionWriter, Probe, ProbeReader } from "../../rom/instrument/probe.js";
import type { DebugInfo } from "../debug-info.js";
import { formatPlace } from "../place.js";

/** The cycles that the run of instructions at `offset` took under the author's instruction at `site`. */
export type CallerCycles = { offset: number; site: number; cycles: number }[];

/** The offsets in a counter, which is an i64 and an i32. */
const COUNTER = { cycles: 0, site: 8, bytes: 16 };
/** The site of library code that the handset called by itself. */
const NO_SITE = 0;
const CONTROL = ["block", "end", "jump", "call", "trap"];

/** It is made once for a ROM, so that machines share their instrumented code. */
export const callersProbe = memoize(
  (debug: DebugInfo): Probe<CallersReader> => ({
    name: "callers",
    install({ module, reserve, reserveLocal, importCallback }) {
      const counters = reserve(
        module.functions.reduce((sum, { code }) => sum + code.length, 0) * COUNTER.bytes,
      );
      const passedSite = reserve(4);
      const [inheritedSite, meterAtStart] = [reserveLocal(), reserveLocal()];
      const changeSite = importCallback("change_site", 2);
      /** Where each run starts, in the order of the counters. */
      const runs: number[] = [];
      /** The calls that the run which is being written belongs to, as text. */
      let openRun: string | null = null;

      const pushSite = ({ out, locals }: FunctionWriter, offset: number): void => {
        if (debug.callsAt(offset).some(({ isOwn }) => isOwn)) out.code`i32.const ${offset}`;
        else out.code`local.get ${locals.reserved(inheritedSite)}`;
      };
      const startRun = (writer: FunctionWriter, offset: number): void => {
        const { out, locals, meter } = writer;
        const index = runs.push(offset) - 1;
        pushSite(writer, offset);
        out.code`i32.const 0 i32.load ${counters + index * COUNTER.bytes + COUNTER.site} i32.ne if i32.const ${index}`;
        pushSite(writer, offset);
        out.code`call ${changeSite} end`;
        meter.pushCyclesLeft();
        out.code`local.set ${locals.reserved(meterAtStart)}`;
      };
      const endRun = ({ out, locals, meter }: FunctionWriter, moreCycles: number): void => {
        const cycles = counters + (runs.length - 1) * COUNTER.bytes + COUNTER.cycles;
        out.code`i32.const 0 i32.const 0 i64.load ${cycles} local.get ${locals.reserved(meterAtStart)}`;
        meter.pushCyclesLeft();
        out.code`i32.sub i32.const ${moreCycles} i32.add i64.extend_i32_u i64.add i64.store ${cycles}`;
        openRun = null;
      };

      return {
        enter({ out, locals, prices }) {
          if (prices)
            out.code`i32.const 0 i32.load ${passedSite} local.set ${locals.reserved(inheritedSite)}`;
        },
        instruction(writer, { op, opcode, arg, start }, { cycles }) {
          const calls = debug.callsAt(start);
          const run =
            calls[0].place && !calls[0].isOwn ? calls.map(({ place }) => formatPlace(place)).join() : null;
          if (run !== openRun) {
            if (openRun !== null) endRun(writer, 0);
            if (run !== null) startRun(writer, start);
            openRun = run;
          }
          // An import's cycles belong to the line that calls it, so its call does not end a run.
          if (!CONTROL.includes(opcode.kind) || (op === "call" && module.functions[arg].imported)) return;
          if (openRun !== null) endRun(writer, cycles);
          if (opcode.kind !== "call") return;
          writer.out.code`i32.const 0`;
          pushSite(writer, start);
          writer.out.code`i32.store ${passedSite}`;
        },
        attach: ({ view }) => new CallersReader(view, runs, { counters, passedSite }),
      };
    },
  }),
);

class CallersReader implements ProbeReader {
  readonly callbacks = { change_site: this.changeSite.bind(this) };
  /** For each run, its cycles by site. */
  private readonly emptied: Map<number, number>[];

  constructor(
    private readonly view: DataView,
    private readonly runs: number[],
    private readonly addresses: { counters: number; passedSite: number },
  ) {
    this.emptied = runs.map(() => new Map());
  }

  /** All that was spent since the last time, or since a reset or a restore. */
  take(): CallerCycles {
    return this.runs.flatMap((offset, index) => {
      this.changeSite(index, NO_SITE);
      const bySite = [...this.emptied[index]];
      this.emptied[index].clear();
      return bySite.map(([site, cycles]) => ({ offset, site, cycles }));
    });
  }

  reset(): void {
    this.take();
  }

  entering(): void {
    this.view.setUint32(this.addresses.passedSite, NO_SITE, true);
  }

  private changeSite(index: number, site: number): void {
    const { view } = this;
    const counter = this.addresses.counters + index * COUNTER.bytes;
    const last = view.getUint32(counter + COUNTER.site, true);
    if (last !== NO_SITE) {
      const cycles = Number(view.getBigInt64(counter + COUNTER.cycles, true));
      this.emptied[index].set(last, cycles + (this.emptied[index].get(last) ?? 0));
    }
    view.setBigInt64(counter + COUNTER.cycles, 0n, true);
    view.setUint32(counter + COUNTER.site, site, true);
  }
}
