// Assembles and starts the WebAssembly that ARM code is translated to. The source is WebAssembly's folded
// text format, with less to write:
//
//   (set sum (add a 1))     is     (local.set $sum (i32.add (local.get $a) (i32.const 1)))
//
// Every value that has a name is an i32, and a local is declared by being used.
import { PAGE_BYTES } from "../../base/layout.js";
import { Assembler } from "../../wasm/assembler.js";
import { isAccess, OPCODES } from "../../wasm/opcodes.js";
import { EXTERNAL, TYPE_CODE } from "../../wasm/sections.js";
import { intSignature } from "../../wasm/types.js";
import { writeModule } from "../../wasm/writer.js";

/** Source for a value, or for statements. */
export type Code = string;

export type Callable = (...args: number[]) => unknown;

export interface WasmFunction {
  params: string[];
  returns?: boolean;
  body: Code;
}

interface WasmImports {
  memory: WebAssembly.Memory;
  /** None returns a value, and the `length` of each says how many it takes. */
  functions: Record<string, Callable>;
}

const TYPES = [0, 1, 2, 3].flatMap((params) => [intSignature(params, 0), intSignature(params, 1)]);
const typeIndex = (params: number, returns = false): number => 2 * params + Number(returns);

/**
 * Every function is exported under its name. Given a `tableSize`, the module also has a `table` for `call_indirect`,
 * whose functions take nothing and return a value.
 */
export function instantiate<Name extends string>(
  functions: Record<Name, WasmFunction>,
  { functions: imported, memory }: WasmImports,
  tableSize?: number,
): Record<Name, Callable> & { table: WebAssembly.Table } {
  const out = new Assembler();
  const names = [...Object.keys(imported), ...Object.keys(functions)];
  const exported = Object.keys(functions).map((name) => ({
    name,
    kind: EXTERNAL.function,
    index: names.indexOf(name),
  }));
  writeModule(out, {
    types: TYPES,
    imports: Object.entries(imported).map(([name, { length }]) => ({ name, type: typeIndex(length) })),
    memoryPages: memory.buffer.byteLength / PAGE_BYTES,
    functions: Object.values<WasmFunction>(functions).map((fn) => ({
      type: typeIndex(fn.params.length, fn.returns),
      write: () => writeBody(out, fn, names),
    })),
    exports: tableSize ? [...exported, { name: "table", kind: EXTERNAL.table, index: 0 }] : exported,
    tableSize,
  });
  const module = new WebAssembly.Module(out.bytes());
  const { exports } = new WebAssembly.Instance(module, { host: { ...imported, memory } });
  return exports as ReturnType<typeof instantiate<Name>>;
}

function writeBody(out: Assembler, { params, body }: WasmFunction, functions: string[]): void {
  const code = new Assembler(body.length);
  const words = body.match(/[()]|[^\s()]+/g) ?? [];
  const locals = [...params];
  const labels: string[] = [];
  let at = 0;

  const local = (name: string): number =>
    locals.includes(name) ? locals.indexOf(name) : locals.push(name) - 1;
  const item = (): void => {
    const word = words[at++];
    if (word === "(") form(words[at++]);
    else if (word >= "a") code.code`local.get ${local(word)}`;
    else code.code`i32.const ${Number(word)}`;
  };
  /** The items up to the closing bracket. */
  const rest = (): void => {
    while (words[at] !== ")") item();
    at++;
  };
  const form = (head: string): void => {
    if (head === "block" || head === "loop" || head === "if") {
      if (head === "if") item();
      labels.unshift(head === "if" ? "" : words[at++]);
      code.op(head);
      code.byte(TYPE_CODE.none);
      rest();
      code.op("end");
      labels.shift();
    } else if (head === "then" || head === "else") {
      if (head === "else") code.op(head);
      rest();
    } else {
      const op = head === "set" ? "local.set" : OPCODES.has(head) ? head : `i32.${head}`;
      const immediates = immediatesOf(op);
      rest();
      code.op(op);
      for (const immediate of immediates) code.unsigned(immediate);
    }
  };
  const immediatesOf = (op: string): number[] => {
    if (op === "local.set") return [local(words[at++])];
    if (op === "call") return [functions.indexOf(words[at++])];
    if (op === "call_indirect") return [typeIndex(0, true), 0];
    if (op === "br" || op === "br_if") return [labels.indexOf(words[at++])];
    const opcode = OPCODES.get(op);
    if (!opcode || !isAccess(opcode)) return [];
    return [words[at].startsWith("offset=") ? Number(words[at++].slice("offset=".length)) : 0];
  };

  while (at < words.length) item();
  code.op("end");
  out.locals([{ count: locals.length - params.length, type: "i32" }]);
  out.copy(code.bytes());
}
