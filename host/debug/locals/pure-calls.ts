// A pure function changes nothing outside itself, so the optimiser may swap or drop the calls that one line makes of
// it. Their order cannot tell them apart, but their arguments can.
import type { Probe, ProbeReader } from "../../rom/instrument/probe.js";
import type { Module } from "../../rom/module.js";
import type { Instruction } from "../../wasm/code.js";

/** A large prime, so that different arguments seldom have the same hash. */
const HASH_FACTOR = 0x01000193;

/**
 * The ROM's pure functions by index. Each has whether its arguments can be compared with those in the unoptimised copy,
 * which is so unless the optimiser has removed a parameter. `romFunctions` has the ROM's index for each of the copy's.
 */
export function pureFunctions(
  { functions }: Module,
  copy: Module,
  romFunctions: (number | null)[],
): Map<number, boolean> {
  const pure = new Map<number, boolean>();
  functions.forEach(({ imported, signature }, index) => {
    const original = copy.functions[romFunctions.indexOf(index)];
    if (!imported) pure.set(index, signature.params.length === original?.signature.params.length);
  });
  const hasEffect = ({ op, opcode, arg }: Instruction): boolean =>
    op === "call" ? !pure.has(arg) : op === "global.set" || ["store", "bulk", "call"].includes(opcode.kind);
  for (let before = -1; before !== pure.size; ) {
    before = pure.size;
    for (const index of pure.keys()) if (functions[index].code.some(hasEffect)) pure.delete(index);
  }
  return pure;
}

/** Gives a hash of the latest call's arguments. */
export const argumentsProbe: Probe<ProbeReader & { hash(): number }> = {
  name: "arguments",
  install({ module, reserve }) {
    const hash = reserve(4);
    return {
      enter({ out, index }) {
        out.code`i32.const 0 i32.const 0`;
        for (const [param, type] of module.functions[index].signature.params.entries()) {
          out.code`local.get ${param}`;
          if (type === "i64") out.op("i32.wrap_i64");
          out.code`i32.add i32.const ${HASH_FACTOR} i32.mul`;
        }
        out.code`i32.store ${hash}`;
      },
      attach: ({ view }) => ({ reset() {}, hash: () => view.getInt32(hash, true) }),
    };
  },
};
