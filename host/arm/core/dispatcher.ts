// Holds the translated blocks, each a WebAssembly module of its own, and runs one after another.
import { switchFunction } from "./profile.js";
import { get, type Tables, WORD } from "./state.js";
import { type Callable, type Code, instantiate, type WasmFunction } from "./wasm.js";

/** Each module takes two of the 65,530 memory mappings that Linux allows. A game needs about 1,000 blocks. */
export const MAX_BLOCKS = 10_000;

export class Dispatcher {
  /** Runs from an address until the slice ends or there is no block to run, and returns where it got to. */
  readonly run: (address: number) => number;
  readonly switchFunction: (fn: number, elapsed: number) => void;
  /** Item 0 stays empty. */
  private readonly table: WebAssembly.Table;
  private blockCount = 0;
  private readonly blockNumbers: Int32Array;
  /** What a block can call. */
  private readonly functions: Record<string, Callable>;

  constructor(
    private readonly memory: WebAssembly.Memory,
    tables: Tables,
    private readonly code: { start: number; end: number },
    callbacks: Record<string, Callable>,
  ) {
    const codeWords = (code.end - code.start) / 4;
    this.blockNumbers = new Int32Array(memory.buffer, tables.blocks, codeWords);
    const loop = `(block stop (loop again
        (set word (rotr (sub address ${code.start}) 2))
        (br_if stop (ge_u word ${codeWords}))
        (set block (load offset=${tables.blocks} (mul word 4)))
        (br_if stop (eqz block))
        (set address (call_indirect block))
        (br_if again (lt_s ${get(WORD.elapsed)} ${get(WORD.sliceCycles)}))))
      address`;
    const { run, table, ...functions } = instantiate(
      {
        run: { params: ["address"], returns: true, body: loop },
        switchFunction: switchFunction(tables),
        ...forwarders(callbacks),
      },
      { memory, functions: callbacks },
      MAX_BLOCKS + 1,
    );
    this.table = table;
    this.run = run as Dispatcher["run"];
    this.switchFunction = functions.switchFunction;
    this.functions = functions;
  }

  has(address: number): boolean {
    return this.blockNumbers[(address - this.code.start) / 4] !== 0;
  }

  add(address: number, body: Code): void {
    const { memory, functions, table } = this;
    const { block } = instantiate({ block: { params: [], returns: true, body } }, { memory, functions });
    if (this.blockCount === MAX_BLOCKS) {
      // All are forgotten, and those still in use will be translated again.
      this.blockNumbers.fill(0);
      this.blockCount = 0;
    }
    table.set(++this.blockCount, block);
    this.blockNumbers[(address - this.code.start) / 4] = this.blockCount;
  }
}

/** The engine compiles an adapter for each module that imports JavaScript, so blocks go through these. */
function forwarders(callbacks: Record<string, Callable>): Record<string, WasmFunction> {
  return Object.fromEntries(
    Object.entries(callbacks).map(([name, { length }]) => {
      const params = ["a", "b", "c"].slice(0, length);
      return [name, { params, body: `(call ${name} ${params.join(" ")})` }];
    }),
  );
}
