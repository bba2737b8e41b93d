// Keeps a record of each active call where the host can read it: what it is calling, how often its loops have gone
// round and, if asked, the values of its wasm locals. An engine lets nothing but a function itself see those.
import { STACK_OVERFLOW } from "../../rom/instrument/host-memory.js";
import type { FunctionWriter, Probe, ProbeReader } from "../../rom/instrument/probe.js";
import { typesOfLocals } from "../../rom/module.js";
import type { Instruction } from "../../wasm/code.js";
import type { ValueType } from "../../wasm/types.js";
import type { Value } from "../processor.js";

/** Offsets in a record. Each local takes a slot, whatever its type. */
const [TURNS, CALL, LOCALS, SLOT_BYTES] = [0, 4, 8, 8];
/** A record is at most twice as large as its call's frame on the modelled stack. */
const ALL_RECORDS_BYTES = 2 * STACK_OVERFLOW;

export const framesProbe = makeProbe(false);
export const framesWithLocalsProbe = makeProbe(true);

function makeProbe(keepsLocals: boolean): Probe<FramesReader> {
  return {
    name: "frames",
    install({ module, reserve, reserveLocal, importCallback }) {
      const records = reserve(ALL_RECORDS_BYTES);
      const [record, isFirstTurn] = [reserveLocal(), reserveLocal()];
      const [entered, left] = [importCallback("frame_entered", 1, 1), importCallback("frame_left", 0)];
      const localTypes = module.functions.map((fn) => (keepsLocals ? typesOfLocals(fn) : []));
      let previous: Instruction | null = null;

      const keepLocal = ({ out, locals, index }: FunctionWriter, local: number): void => {
        out.code`local.get ${locals.reserved(record)} local.get ${local === locals.meter ? locals.displaced : local}`;
        out.op(`${localTypes[index][local]}.store`);
        out.unsigned(LOCALS + SLOT_BYTES * local);
      };
      /** A loop's head is passed once on the way in, and that is no turn. */
      const countTurn = ({ out, locals }: FunctionWriter): void => {
        const [at, isFirst] = [locals.reserved(record), locals.reserved(isFirstTurn)];
        out.code`
          local.get ${at} local.get ${at} i32.load ${TURNS} local.get ${isFirst} i32.eqz i32.add i32.store ${TURNS}
          i32.const 0 local.set ${isFirst}`;
      };

      return {
        framePushed(writer) {
          const { out, locals, index } = writer;
          out.code`i32.const ${index} call ${entered} local.set ${locals.reserved(record)}`;
          if (keepsLocals)
            for (const param of module.functions[index].signature.params.keys()) keepLocal(writer, param);
        },
        instruction(writer, instruction) {
          const { out, locals } = writer;
          if (previous?.op === "loop") countTurn(writer);
          if (keepsLocals && (previous?.op === "local.set" || previous?.op === "local.tee"))
            keepLocal(writer, previous.arg);
          previous = instruction;
          if (instruction.op === "loop") out.code`i32.const 1 local.set ${locals.reserved(isFirstTurn)}`;
          if (instruction.opcode.kind === "call")
            out.code`local.get ${locals.reserved(record)} i32.const ${instruction.start} i32.store ${CALL}`;
        },
        leave({ out, index }) {
          if (!module.functions[index].imported) out.code`call ${left}`;
        },
        attach: ({ view }) => new FramesReader(view, records, localTypes),
      };
    },
  };
}

/** A call is known by its depth. The host's call into the ROM has depth 0, and imports do not count. */
export class FramesReader implements ProbeReader {
  readonly callbacks = {
    frame_entered: (index: number): number => this.push(index),
    frame_left: (): void => void this.depth--,
  };
  /** The depth of the innermost call. */
  depth = -1;
  /** Hears of each call as it begins, with the index of its function. */
  onCall = (_index: number): void => {};
  private readonly functions: number[] = [];
  /** Where the record at each depth starts, and so where the one before it ends. */
  private readonly records: number[];

  constructor(
    private readonly view: DataView,
    firstRecord: number,
    private readonly localTypes: ValueType[][],
  ) {
    this.records = [firstRecord];
  }

  /** How often the call has branched back to the head of a loop. */
  turns(depth: number): number {
    return this.view.getUint32(this.records[depth] + TURNS, true);
  }

  /** Where in the ROM file the call's latest call instruction is. */
  callOffset(depth: number): number {
    return this.view.getUint32(this.records[depth] + CALL, true);
  }

  locals(depth: number): Value[] {
    const { view } = this;
    return this.localTypes[this.functions[depth]].map((type, local) => {
      const slot = this.records[depth] + LOCALS + SLOT_BYTES * local;
      return type === "i32" ? view.getInt32(slot, true) : view.getBigInt64(slot, true);
    });
  }

  reset(): void {}

  entering(): void {
    this.depth = -1;
  }

  private push(index: number): number {
    const depth = ++this.depth;
    const start = this.records[depth];
    const end = start + LOCALS + SLOT_BYTES * this.localTypes[index].length;
    for (let at = start; at < end; at += SLOT_BYTES) this.view.setFloat64(at, 0);
    this.functions[depth] = index;
    this.records[depth + 1] = end;
    this.onCall(index);
    return start;
  }
}
