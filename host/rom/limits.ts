// Limits on a ROM's shape. They keep a small file from costing the host gigabytes, and keep a ROM's result from
// depending on the engine that runs it.
import { InputError } from "../base/errors.js";
import { formatCount, formatSize, KIB } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { deepestOperandStack } from "../wasm/code.js";
import { Cursor } from "../wasm/cursor.js";
import { callGraphOf } from "./call-graph.js";
import { frameBytes, type Module, type RomFunction } from "./module.js";

export const MAX_TABLE_ENTRIES = 65_536;
const MAX_FUNCTIONS = 20_000;
/** A function with more could not be called even on the largest stack. */
const MAX_LOCALS = 16_384;
const MAX_LOCALS_IN_ROM = 1_000_000;
/** An engine's compiler keeps a record of each value at each block, and a much larger one at each loop. */
const MAX_VALUES_TIMES = { blocks: 2_000_000, loops: 200_000 };
/** What one call takes of the engine's own stack, and how much of that the engines in use leave to a ROM. */
const ENGINE_STACK = { callBytes: 64, valueBytes: 8, bytes: 800 * KIB };

export function checkLimit(who: string, count: number, what: string, limit: number): void {
  if (count > limit) {
    throw new InputError(`${who} declares ${formatCount(count)} ${what}; the limit is ${formatCount(limit)}`);
  }
}

/** A few bytes can claim billions of locals, so this reads the code section before the engine does. */
export function checkDeclaredLocals(
  code: Uint8Array,
  imports: Uint8Array | undefined,
  names: Map<number, string>,
): void {
  const firstIndex = imports ? new Cursor(imports).unsigned() : 0;
  const cursor = new Cursor(code);
  const bodies = cursor.unsigned();
  checkLimit("the ROM", bodies, "functions", MAX_FUNCTIONS);
  let total = 0;
  for (let index = firstIndex; index < firstIndex + bodies; index++) {
    const body = cursor.sized();
    let locals = 0;
    for (let runs = body.unsigned(); runs > 0; runs--) {
      locals += body.unsigned();
      body.unsigned();
    }
    checkLimit(`function ${printable(names.get(index) ?? `${index}`)}`, locals, "locals", MAX_LOCALS);
    total += locals;
  }
  checkLimit("the ROM", total, "locals", MAX_LOCALS_IN_ROM);
}

export function checkFunctionSizes(module: Module): void {
  for (const fn of module.functions) {
    // A function has no more operands or blocks than instructions. Most are so short that this settles it without counting.
    if ((localCount(fn) + fn.code.length) * fn.code.length <= MAX_VALUES_TIMES.loops) continue;
    const values = valueCount(fn);
    const blocks = fn.code.filter(({ opcode }) => opcode.kind === "block");
    const counts = { blocks: blocks.length, loops: blocks.filter(({ op }) => op === "loop").length };
    for (const kind of ["loops", "blocks"] as const) {
      if (values * counts[kind] <= MAX_VALUES_TIMES[kind]) continue;
      throw new InputError(
        `function "${fn.name}" has ${formatCount(values)} locals and operands, and ${formatCount(counts[kind])} ${kind}; the limit on their product is ${formatCount(MAX_VALUES_TIMES[kind])}, so optimise or split it`,
      );
    }
  }
}

/** Refuses a ROM whose calls could fit a handset's stack of `stackBytes` and yet overflow the engine's. */
export function checkEngineStack(module: Module, stackBytes: number): void {
  const frames = module.functions.flatMap((fn, index) => {
    const onEngine = ENGINE_STACK.callBytes + ENGINE_STACK.valueBytes * valueCount(fn);
    return fn.imported ? [] : { fn, index, ratio: onEngine / frameBytes(fn) };
  });
  // The worst case fills the handset's stack with the frames that cost the engine most for their size.
  frames.sort((a, b) => b.ratio - a.ratio);
  if (frames.every(({ ratio }) => ratio * stackBytes <= ENGINE_STACK.bytes)) return;
  const { recursive } = callGraphOf(module);
  let free = stackBytes;
  let onEngine = 0;
  for (const { fn, index, ratio } of frames) {
    const most = recursive.has(index) ? stackBytes : frameBytes(fn);
    onEngine += ratio * Math.min(most, free);
    free -= Math.min(most, free);
    if (onEngine <= ENGINE_STACK.bytes) continue;
    throw new InputError(
      `function "${fn.name}" holds ${formatCount(deepestOperandStack(fn.code))} operands at once, and ${formatSize(stackBytes)} of such calls could overflow the WebAssembly engine's own stack; keep the values in locals, or give a smaller --stack`,
    );
  }
}

function localCount({ signature, locals }: RomFunction): number {
  return locals.reduce((sum, { count }) => sum + count, signature.params.length);
}

function valueCount(fn: RomFunction): number {
  return localCount(fn) + deepestOperandStack(fn.code);
}
