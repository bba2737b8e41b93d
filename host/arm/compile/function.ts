// Translates one function's code to C. Each place on WebAssembly's operand stack becomes a variable, and each
// branch a `goto`; the compiler's optimiser makes registers and loops of them.

import { PAGE_BYTES } from "../../base/layout.js";
import { type RomFunction, typesOfLocals } from "../../rom/module.js";
import type { Rom } from "../../rom/rom.js";
import type { Instruction } from "../../wasm/code.js";
import { isAccess } from "../../wasm/opcodes.js";
import type { Signature, ValueType } from "../../wasm/types.js";
import { C_TYPES, constant, expression, memoryAt } from "./operations.js";
import { callInto, declaration, resultType } from "./signatures.js";

/** An open `block`, `loop` or `if`, or the function itself. */
interface GotoLabel extends Signature {
  op: string;
  name: string;
  /** How many operands lie below the block's parameters. */
  height: number;
}

/** The lines between the function's braces. */
export function functionBody(fn: RomFunction, rom: Rom): string[] {
  return new Translator(fn, rom).translate();
}

class Translator {
  private readonly lines: string[] = [];
  private readonly stack: ValueType[] = [];
  private readonly labels: GotoLabel[] = [];
  private readonly locals: ValueType[];
  private readonly declarations = new Set<string>();
  private labelCount = 0;
  /** Null in code that can be reached. After a branch, how many blocks have been opened since. */
  private deadDepth: number | null = null;

  constructor(
    private readonly fn: RomFunction,
    private readonly rom: Rom,
  ) {
    const { params } = fn.signature;
    this.locals = typesOfLocals(fn);
    this.locals.forEach((type, nth) => {
      if (nth >= params.length) this.declarations.add(`${C_TYPES[type]} local${nth} = 0;`);
    });
  }

  translate(): string[] {
    const { results } = this.fn.signature;
    this.open("function", { params: [], results });
    for (const instruction of this.fn.code) {
      if (this.isReachable(instruction)) this.instruction(instruction);
    }
    const values = this.popMany(results.length).join(", ");
    this.emit(results.length > 1 ? `return (${resultType(results)}){ ${values} };` : `return ${values};`);
    return [...this.declarations, ...this.lines];
  }

  /** Code after a branch is left out, up to the `else` or `end` of the block that it is in. */
  private isReachable({ op, opcode: { kind } }: Instruction): boolean {
    if (this.deadDepth === null) return true;
    if (this.deadDepth === 0 && kind === "end") this.deadDepth = null;
    else if (kind === "block") this.deadDepth++;
    else if (op === "end") this.deadDepth--;
    return this.deadDepth === null;
  }

  private instruction(instruction: Instruction): void {
    const { op, opcode, arg, signature } = instruction;
    const { kind, type, pops } = opcode;
    if (kind === "arithmetic") this.assign(type, expression(opcode, this.popMany(pops)));
    else if (kind === "comparison") this.assign("i32", expression(opcode, this.popMany(pops)));
    else if (isAccess(opcode)) this.access(instruction);
    else if (signature && kind === "block") this.open(op, signature);
    else if (signature && op === "call") this.call(`function${arg}`, signature);
    else if (signature) this.call(`((${declaration("(*)", signature)})table[${this.pop()}])`, signature);
    else if (!this.control(instruction)) this.move(instruction);
  }

  /** False if the instruction is of another kind. */
  private control({ op, arg, targets }: Instruction): boolean {
    if (op === "else") this.startElse();
    else if (op === "end") this.close();
    else if (op === "br_if") this.emit(`if (${this.pop()}) { ${this.branch(arg)} }`);
    else if (op === "br") this.leave(this.branch(arg));
    else if (op === "return") this.leave(this.branch(this.labels.length - 1));
    else if (op === "unreachable") this.leave("__builtin_trap();");
    else if (targets) {
      this.emit(`switch (${this.pop()}) {`);
      targets.forEach((depth, nth) => {
        this.emit(`${nth < targets.length - 1 ? `case ${nth}` : "default"}: ${this.branch(depth)}`);
      });
      this.leave("}");
    } else return op === "nop";
    return true;
  }

  private move({ op, opcode, arg, wide }: Instruction): void {
    const { module } = this.rom;
    if (op === "local.get") this.assign(this.locals[arg], `local${arg}`);
    else if (op === "local.set") this.emit(`local${arg} = ${this.pop()};`);
    else if (op === "local.tee") this.emit(`local${arg} = ${this.slot(this.stack.length - 1)};`);
    else if (op === "global.get") this.assign(module.globals[arg].type, `global${arg}`);
    else if (op === "global.set") this.emit(`global${arg} = ${this.pop()};`);
    else if (opcode.kind === "constant") this.assign(opcode.type, constant(opcode.type, wide ?? BigInt(arg)));
    else if (op === "memory.size") this.assign("i32", `${module.memoryBytes / PAGE_BYTES}`);
    else if (op === "memory.copy") this.emit(`copy_bytes(${this.popMany(3).join(", ")});`);
    else if (op === "memory.fill") this.emit(`fill_bytes(${this.popMany(3).join(", ")});`);
    else if (op === "drop") this.pop();
    else if (op === "select") {
      const type = this.stack[this.stack.length - 2];
      const [first, second, condition] = this.popMany(3);
      this.assign(type, `${condition} ? ${first} : ${second}`);
    } else throw new Error(`${op} has no translation to C`);
  }

  private access({ opcode, arg: offset, alignment }: Instruction): void {
    const value = opcode.kind === "store" ? this.pop() : null;
    const place = memoryAt(opcode, `${this.pop()} + ${offset}u`, alignment);
    if (value) this.emit(`${place} = ${value};`);
    else this.assign(opcode.type, place);
  }

  private call(callee: string, { params, results }: Signature): void {
    const call = `${callee}(${this.popMany(params.length).join(", ")})`;
    const places = results.map((type) => this.push(type));
    this.emit(callInto(places, results, call));
  }

  private open(op: string, { params, results }: Signature): void {
    const name = `label${this.labelCount++}`;
    if (op === "if") this.emit(`if (${this.pop()}) {`);
    if (op === "loop") this.emit(`${name}:;`);
    this.labels.push({ op, name, params, results, height: this.stack.length - params.length });
  }

  private startElse(): void {
    const { height, params } = this.labels[this.labels.length - 1];
    this.emit("} else {");
    this.resetStack(height, params);
  }

  private close(): void {
    const [{ op, name, height, results }] = this.labels.splice(-1);
    if (op === "if") this.emit("}");
    if (op !== "loop") this.emit(`${name}:;`);
    this.resetStack(height, results);
  }

  /** Statements that carry the top of the stack down to where a label expects it, and go there. */
  private branch(depth: number): string {
    const { op, name, height, params, results } = this.labels[this.labels.length - 1 - depth];
    const carried = op === "loop" ? params : results;
    const from = this.stack.length - carried.length;
    const moves = carried.map((type, nth) => `${this.slot(height + nth, type)} = ${this.slot(from + nth)};`);
    return [...(from === height ? [] : moves), `goto ${name};`].join(" ");
  }

  private leave(statement: string): void {
    this.emit(statement);
    this.deadDepth = 0;
  }

  private emit(line: string): void {
    this.lines.push(line);
  }

  private assign(type: ValueType, expression: string): void {
    this.emit(`${this.push(type)} = ${expression};`);
  }

  /** The variable for a value of some type at some height of the stack. */
  private slot(height: number, type: ValueType = this.stack[height]): string {
    const name = `${type}_${height}`;
    this.declarations.add(`${C_TYPES[type]} ${name};`);
    return name;
  }

  private push(type: ValueType): string {
    return this.slot(this.stack.push(type) - 1);
  }

  private pop(): string {
    return this.popMany(1)[0];
  }

  /** The deepest first. */
  private popMany(count: number): string[] {
    const height = this.stack.length - count;
    return this.stack.splice(height).map((type, nth) => this.slot(height + nth, type));
  }

  private resetStack(height: number, types: ValueType[]): void {
    this.stack.splice(height, this.stack.length, ...types);
  }
}
