// The profile by calls: how often each path of calls is taken, and its cycles. This is the code that counts them.
// It finds a call's node in a small cache, and asks the host's `CallTree` only when that misses.
import { CYCLE_SHIFT } from "../../rom/instrument/host-memory.js";
import type { FunctionWriter, Probe } from "../../rom/instrument/probe.js";
import { CallTree, NODE, SLOT, TREE_NODES } from "./call-tree.js";
import { endsARun } from "./costs.js";

const SLOT_COUNT = 16_384;
const SLOT_MASK = (SLOT_COUNT - 1) * SLOT.bytes;
/** Odd, and near the golden section of the cache, so that the functions spread evenly. */
const SLOT_STRIDE = 10_127 * SLOT.bytes;

export const callsProbe: Probe<CallTree> = {
  name: "calls",
  install({ module, reserve, reserveLocal, importCallback }) {
    const current = reserve(4);
    const slots = reserve(SLOT_COUNT * SLOT.bytes);
    const nodes = reserve((TREE_NODES + module.functions.length) * NODE.bytes);
    const findNode = importCallback("find_node", 3);
    const callerLocal = reserveLocal();
    /** The spills of the straight run of instructions that is being written. */
    let spills = 0;
    const addToCurrent = ({ out }: FunctionWriter, field: number, pushAmount: () => void): void => {
      out.code`i32.const 0 i32.load ${current} i32.const 0 i32.load ${current} i64.load ${field}`;
      pushAmount();
      out.code`i64.add i64.store ${field}`;
    };
    return {
      enter(writer) {
        const { out, locals, index } = writer;
        const [caller, slot, node] = [
          locals.reserved(callerLocal),
          locals.scratch("i32", 0),
          locals.scratch("i32", 1),
        ];
        out.code`
          i32.const 0 i32.load ${current} local.tee ${caller}
          i32.const ${(index * SLOT_STRIDE) & SLOT_MASK} i32.add i32.const ${SLOT_MASK} i32.and local.tee ${slot}
          i32.load ${slots + SLOT.caller} local.get ${caller} i32.ne
          local.get ${slot} i32.load ${slots + SLOT.function} i32.const ${index} i32.ne i32.or
          if local.get ${slot} local.get ${caller} i32.const ${index} call ${findNode} end
          i32.const 0 local.get ${slot} i32.load ${slots + SLOT.node} local.tee ${node} i32.store ${current}
          local.get ${node} local.get ${node} i64.load ${NODE.calls} i64.const 1 i64.add i64.store ${NODE.calls}`;
        switchNodes(writer, caller, node);
      },
      leave(writer) {
        const { out, locals } = writer;
        const [caller, node] = [locals.reserved(callerLocal), locals.scratch("i32", 0)];
        out.code`i32.const 0 i32.load ${current} local.set ${node} i32.const 0 local.get ${caller} i32.store ${current}`;
        switchNodes(writer, node, caller);
      },
      instruction(writer, { op }, price) {
        spills += price.spills ?? 0;
        if (spills === 0 || !endsARun(op)) return;
        addToCurrent(writer, NODE.spills, () => writer.out.code`i64.const ${spills}`);
        spills = 0;
      },
      computed(writer, cycles, cause) {
        if (cause === "work") return;
        addToCurrent(writer, NODE.waits[cause], () => writer.out.code`local.get ${cycles} i64.extend_i32_u`);
      },
      attach: ({ view }) => new CallTree(view, { current, slots, nodes }, module),
    };
  },
};

/**
 * The meter counts down. Its reading is added to a node when that becomes the running one, and subtracted when it
 * stops being so. What remains in the node is the cycles that were spent in between.
 */
function switchNodes({ out, meter }: FunctionWriter, from: number, to: number): void {
  meter.setPending(0);
  out.code`
    local.get ${from} local.get ${from} i64.load ${NODE.cycles}
    local.get ${meter.local} i64.const ${CYCLE_SHIFT} i64.shr_s i64.sub i64.store ${NODE.cycles}
    local.get ${to} local.get ${to} i64.load ${NODE.cycles}
    local.get ${meter.local} i64.const ${CYCLE_SHIFT} i64.shr_s i64.add i64.store ${NODE.cycles}`;
}
