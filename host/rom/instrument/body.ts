// Rewrites one of the ROM's functions so that it counts its cycles and its stack.
import type { Price } from "../cost/model.js";
import { PAGE_BYTES } from "../layout.js";
import { frameBytes, type Instruction, type RomFunction } from "../module.js";
import { BLOCKS, DIVISIONS, LOADS, OPCODES, STORES } from "../opcodes.js";
import { FLASH_ADDRESS } from "./backstage.js";
import { type Context, FIRST_FUNCTION, typeIndex } from "./context.js";
import { DataOps } from "./data-ops.js";
import { type Balance, Ledger, type Meeting } from "./ledger.js";
import { declareLocals, Locals } from "./locals.js";
import { enterNode, leaveNode, noteStackPeak } from "./probes.js";

interface Label extends Meeting {
  isLoop: boolean;
  /** The balance where an `if` skips its first arm, until that path has been written. */
  skipped: Balance | null;
}

const LOCAL_ACCESS = /^local\./;
const REWRITTEN = /\.(load|store|div|rem)|^memory\.|^(br|call|block|loop|if|else|end|return|unreachable)/;

/** What becomes of each instruction. Most are copied as they are, and this runs at every start. */
const TREATMENT = new Map(
  [...OPCODES.keys()].map((op) => [
    op,
    LOCAL_ACCESS.test(op) ? "local" : REWRITTEN.test(op) ? "rewrite" : "copy",
  ]),
);

/** Stands for the function's own label, among the positions of blocks. */
const WHOLE_FUNCTION = -1;

export function writeBody(context: Context, fn: RomFunction, index: number): void {
  new BodyWriter(context, fn).write(index);
}

class BodyWriter {
  private readonly locals: Locals;
  private readonly ledger: Ledger;
  private readonly dataOps: DataOps;
  private readonly tableTargets: Set<number>;
  private readonly labels: Label[] = [];
  /** False after a jump: dead code must not set a label's balance. */
  private live = true;

  constructor(
    private readonly context: Context,
    private readonly fn: RomFunction,
  ) {
    const rewritten = fn.code.filter(({ op }) => TREATMENT.get(op) === "rewrite");
    const withScratch = context.probes.profile || rewritten.some((step) => this.needsScratch(step));
    this.locals = new Locals(fn, withScratch);
    this.ledger = new Ledger(context.out, context.sites, this.locals.meter);
    this.dataOps = new DataOps(context, this.ledger, this.locals);
    this.tableTargets = tableTargets(rewritten);
  }

  write(index: number): void {
    const { context, fn, ledger, locals } = this;
    const { out, rom } = context;
    const prices = context.model.price(fn, rom.module);
    declareLocals(out, locals.runs);
    context.sites.add(out.length, fn.code[0], 0);
    enterNode(context, locals, index);
    ledger.enter(frameBytes(fn), prices.entry, fn.code[0]);
    noteStackPeak(context, locals);

    // This block takes the place of the function's label, so that every way out passes the code below.
    out.op("block");
    out.signed(typeIndex.resultsOnly(rom, fn.type));
    this.open(WHOLE_FUNCTION, false);
    this.writeCode(prices.code);

    if (context.probes.profile) ledger.settle(0);
    leaveNode(context, locals);
    ledger.pushLeaving(frameBytes(fn));
    out.op("end");
  }

  private writeCode(prices: Price[]): void {
    const { out, rom } = this.context;
    const { ledger, locals } = this;
    const { code } = this.fn;
    let copied = code[0].start;
    for (let at = 0; at < code.length; at++) {
      const instruction = code[at];
      const treatment = TREATMENT.get(instruction.op);
      if (treatment === "copy" || (treatment === "local" && instruction.arg !== locals.meter)) {
        ledger.pending += prices[at].cycles;
      } else {
        out.copy(rom.bytes, copied, instruction.start);
        copied = instruction.end;
        this.rewrite(instruction, code[at - 1], prices[at]);
      }
    }
  }

  private rewrite(instruction: Instruction, previous: Instruction, price: Price): void {
    const { op } = instruction;
    const { out, rom } = this.context;
    if (TREATMENT.get(op) === "local") {
      out.byte(rom.bytes[instruction.start]);
      out.unsigned(this.locals.displaced);
    } else if (LOADS.has(op)) this.dataOps.load(instruction);
    else if (STORES.has(op)) this.dataOps.store(instruction);
    else if (DIVISIONS.has(op)) this.dataOps.divide(instruction, previous, price);
    else if (op === "memory.size") out.code`i32.const ${rom.memoryBytes / PAGE_BYTES}`;
    else {
      this.control(instruction, price);
      return;
    }
    this.ledger.pending += price.cycles;
  }

  /** The instructions that are charged before they act. */
  private control(instruction: Instruction, { cycles, taken = 0 }: Price): void {
    const { ledger } = this;
    const { op, arg } = instruction;
    if (op === "memory.copy" || op === "memory.fill") this.dataOps.bulk(instruction);
    else if (op === "call" || op === "call_indirect") this.call(instruction, cycles);
    else if (op === "unreachable") {
      ledger.mayTrap(instruction);
      this.keep(instruction);
      this.live = false;
    } else {
      ledger.pending += cycles;
      if (BLOCKS.has(op)) this.block(instruction, taken);
      else if (op === "else") this.else();
      else if (op === "end") this.end();
      else if (op === "br") this.branch(instruction, [arg], 0);
      else if (op === "br_if") this.branch(instruction, [arg], taken);
      else if (op === "br_table") this.branch(instruction, instruction.targets ?? [], 0);
      else this.branch(instruction, [this.labels.length - 1], 0);
    }
  }

  private block(instruction: Instruction, taken: number): void {
    const { ledger } = this;
    const label = this.open(instruction.start, instruction.op === "loop");
    if (label.isLoop) ledger.leadTo(label);
    if (instruction.op === "if")
      label.skipped = { pending: ledger.pending + taken, published: ledger.published };
    this.keep(instruction);
    if (!label.isLoop) return;
    ledger.published = false;
    ledger.checkWatchdog(instruction);
  }

  private open(at: number, isLoop: boolean): Label {
    // A table jumps to all its labels with one balance.
    const label = { pending: this.tableTargets.has(at) ? 0 : null, published: true, isLoop, skipped: null };
    this.labels.push(label);
    return label;
  }

  private else(): void {
    const label = this.labels[this.labels.length - 1];
    if (this.live) this.ledger.leadTo(label);
    this.context.out.op("else");
    if (label.skipped) this.ledger.resume(label.skipped);
    label.skipped = null;
    this.live = true;
  }

  private end(): void {
    const { ledger } = this;
    const label = this.labels[this.labels.length - 1];
    if (label.skipped) {
      // The path that skips has no code of its own, so it is the one that should need none.
      label.pending ??= label.skipped.pending;
      this.else();
    }
    if (!label.isLoop) {
      if (this.live) ledger.leadTo(label);
      this.live = label.pending !== null;
      ledger.resume({ pending: label.pending ?? 0, published: label.published });
    }
    this.labels.pop();
    this.context.out.op("end");
  }

  private branch(instruction: Instruction, depths: readonly number[], taken: number): void {
    if (this.live) {
      for (const depth of depths) this.ledger.leadTo(this.labels[this.labels.length - 1 - depth], taken);
    }
    if (instruction.op === "return") this.context.out.code`br ${depths[0]}`;
    else this.keep(instruction);
    if (instruction.op !== "br_if") this.live = false;
  }

  private call(instruction: Instruction, cycles: number): void {
    const { ledger } = this;
    const { out, rom, sites, probes } = this.context;
    if (instruction.op === "call_indirect") {
      const entry = this.locals.scratch("i32", 0);
      ledger.pending += cycles;
      out.code`local.set ${entry}`;
      ledger.push();
      out.code`local.get ${entry}`;
      ledger.mayTrap(instruction);
      out.code`call_indirect ${typeIndex.metered(rom, instruction.arg)} 0`;
      ledger.take();
    } else if (this.readsFlashByte(instruction) && !probes.profile) this.readFlashByte(instruction);
    else {
      if (!rom.module.functions[instruction.arg].imported) ledger.pending += cycles;
      ledger.push();
      sites.add(out.length, instruction, 0);
      out.code`call ${FIRST_FUNCTION + instruction.arg}`;
      ledger.take();
    }
  }

  /** Table look-ups sit in inner loops, so only an address out of range goes to the host, which faults. */
  private readFlashByte(instruction: Instruction): void {
    const { out, rom, sites, model } = this.context;
    const address = this.locals.scratch("i32", 0);
    out.code`local.tee ${address} i32.const ${rom.flash.length} i32.ge_u if local.get ${address}`;
    this.ledger.push();
    sites.add(out.length, instruction, 0);
    out.code`
      call ${FIRST_FUNCTION + instruction.arg} unreachable end
      local.get ${address} i32.load8_u ${FLASH_ADDRESS}`;
    this.ledger.pending += model.imports.flash_read8.fixed;
  }

  private readsFlashByte({ op, arg }: Instruction): boolean {
    return op === "call" && this.context.rom.module.functions[arg].imported === "flash_read8";
  }

  private needsScratch(instruction: Instruction): boolean {
    const { op } = instruction;
    const rewritten = op === "call_indirect" || op === "memory.copy" || op === "memory.fill";
    return rewritten || STORES.has(op) || DIVISIONS.has(op) || this.readsFlashByte(instruction);
  }

  private keep({ start, end }: Instruction): void {
    this.context.out.copy(this.context.rom.bytes, start, end);
  }
}

/** The positions of the blocks that some `br_table` can jump to. */
function tableTargets(code: Instruction[]): Set<number> {
  const found = new Set<number>();
  const open = [WHOLE_FUNCTION];
  for (const { op, targets, start } of code) {
    if (targets) for (const depth of targets) found.add(open[open.length - 1 - depth]);
    else if (op === "end") open.pop();
    else if (BLOCKS.has(op)) open.push(start);
  }
  return found;
}
