// Rewrites one of the ROM's functions so that it counts its cycles and its stack.
import { PAGE_BYTES } from "../../base/layout.js";
import type { Instruction } from "../../wasm/code.js";
import { isDivision } from "../../wasm/opcodes.js";
import type { FunctionPrices, Price } from "../cost/price.js";
import { frameBytes, type RomFunction } from "../module.js";
import { type Context, typeIndex } from "./context.js";
import { DataOps } from "./data-ops.js";
import type { Locals } from "./locals.js";
import type { JoinPoint, MeterState, MeterWriter } from "./meter-writer.js";
import type { FunctionWriter } from "./probe.js";
import { beginFunction, writeFlashByte } from "./trampolines.js";

interface Label extends JoinPoint {
  isLoop: boolean;
  /** The meter's state where an `if` skips its first arm, until that path has been written. */
  skipped: MeterState | null;
}

/** Stands for the function's own label, among the positions of blocks. */
const WHOLE_FUNCTION = -1;

export function writeBody(context: Context, fn: RomFunction, index: number): void {
  const prices = context.model.price(fn, context.rom.module);
  new BodyWriter(context, fn, beginFunction(context, index, prices)).write(prices);
}

class BodyWriter {
  private readonly locals: Locals;
  private readonly meter: MeterWriter;
  private readonly dataOps: DataOps;
  private readonly tableTargets: Set<number>;
  private readonly labels: Label[] = [];
  /** False after a jump: dead code must not set what is pending at a label. */
  private live = true;

  constructor(
    private readonly context: Context,
    private readonly fn: RomFunction,
    private readonly writer: FunctionWriter,
  ) {
    ({ locals: this.locals, meter: this.meter } = writer);
    this.dataOps = new DataOps(context, writer);
    this.tableTargets = tableTargets(fn.code);
  }

  write(prices: FunctionPrices): void {
    const { context, fn, meter, writer } = this;
    const { out, rom, probes } = context;
    meter.enter(frameBytes(fn), prices.entry, fn.code[0]);
    for (const probe of probes) probe.framePushed?.(writer);

    // This block takes the place of the function's label, so that every way out passes the code below.
    out.op("block");
    out.signed(typeIndex.resultsOnly(rom, fn.type));
    this.open(WHOLE_FUNCTION, false);
    this.writeCode(prices.code);

    for (const probe of probes) probe.leave?.(writer);
    meter.pushLeaving(frameBytes(fn));
    out.op("end");
  }

  private writeCode(prices: Price[]): void {
    const { out, rom, probes } = this.context;
    const watching = probes.filter((probe) => probe.instruction);
    const { meter } = this;
    const { code } = this.fn;
    let copied = code[0].start;
    for (let at = 0; at < code.length; at++) {
      const instruction = code[at];
      if (watching.length > 0) {
        out.copy(rom.bytes, copied, instruction.start);
        copied = instruction.start;
        for (const probe of watching) probe.instruction?.(this.writer, instruction, prices[at]);
      }
      if (this.staysAsItIs(instruction)) {
        meter.pending += prices[at].cycles;
      } else {
        out.copy(rom.bytes, copied, instruction.start);
        copied = instruction.end;
        this.rewrite(instruction, code[at - 1], prices[at]);
      }
    }
  }

  private staysAsItIs({ op, opcode, arg }: Instruction): boolean {
    const { kind } = opcode;
    if (kind === "local") return arg !== this.locals.meter;
    if (kind === "arithmetic") return !isDivision(opcode);
    if (kind === "other") return op !== "memory.size";
    return kind === "constant" || kind === "comparison" || kind === "global";
  }

  private rewrite(instruction: Instruction, previous: Instruction, price: Price): void {
    const { op, opcode } = instruction;
    const { out, rom } = this.context;
    if (opcode.kind === "local") out.code`${opcode.code} ${this.locals.displaced}`;
    else if (opcode.kind === "load") this.dataOps.load(instruction);
    else if (opcode.kind === "store") this.dataOps.store(instruction);
    else if (isDivision(opcode)) this.dataOps.divide(instruction, previous, price);
    else if (op === "memory.size") out.code`i32.const ${rom.memoryBytes / PAGE_BYTES}`;
    else {
      this.control(instruction, price);
      return;
    }
    this.meter.pending += price.cycles;
  }

  /** The instructions that are charged before they act. */
  private control(instruction: Instruction, { cycles, taken = 0 }: Price): void {
    const { meter } = this;
    const { op, opcode, arg } = instruction;
    if (opcode.kind === "bulk") this.dataOps.bulk(instruction);
    else if (opcode.kind === "call") this.call(instruction, cycles);
    else if (op === "unreachable") {
      meter.mayTrap(instruction);
      this.keep(instruction);
      this.live = false;
    } else {
      meter.pending += cycles;
      if (opcode.kind === "block") this.block(instruction, taken);
      else if (op === "else") this.else();
      else if (op === "end") this.end();
      else if (op === "br") this.branch(instruction, [arg], 0);
      else if (op === "br_if") this.branch(instruction, [arg], taken);
      else if (op === "br_table") this.branch(instruction, instruction.targets ?? [], 0);
      else this.branch(instruction, [this.labels.length - 1], 0);
    }
  }

  private block(instruction: Instruction, taken: number): void {
    const { meter } = this;
    const label = this.open(instruction.start, instruction.op === "loop");
    if (label.isLoop) meter.jumpTo(label);
    if (instruction.op === "if") label.skipped = { pending: meter.pending + taken, stored: meter.stored };
    this.keep(instruction);
    if (!label.isLoop) return;
    meter.stored = false;
    meter.checkWatchdog(instruction);
  }

  private open(at: number, isLoop: boolean): Label {
    // A table jumps to all its labels with the same cycles pending.
    const label = { pending: this.tableTargets.has(at) ? 0 : null, stored: true, isLoop, skipped: null };
    this.labels.push(label);
    return label;
  }

  private else(): void {
    const label = this.labels[this.labels.length - 1];
    if (this.live) this.meter.jumpTo(label);
    this.context.out.op("else");
    if (label.skipped) this.meter.resume(label.skipped);
    label.skipped = null;
    this.live = true;
  }

  private end(): void {
    const { meter } = this;
    const label = this.labels[this.labels.length - 1];
    if (label.skipped) {
      // The path that skips the arm has nowhere to put code, so it sets the cycles pending and the other path adjusts.
      label.pending ??= label.skipped.pending;
      this.else();
    }
    if (!label.isLoop) {
      if (this.live) meter.jumpTo(label);
      this.live = label.pending !== null;
      meter.resume({ pending: label.pending ?? 0, stored: label.stored });
    }
    this.labels.pop();
    this.context.out.op("end");
  }

  private branch(instruction: Instruction, depths: readonly number[], taken: number): void {
    if (this.live) {
      for (const depth of depths) this.meter.jumpTo(this.labels[this.labels.length - 1 - depth], taken);
    }
    if (instruction.op === "return") this.context.out.code`br ${depths[0]}`;
    else this.keep(instruction);
    if (instruction.op !== "br_if") this.live = false;
  }

  private call(instruction: Instruction, cycles: number): void {
    const { context, meter } = this;
    const { out, rom, probes } = context;
    const scratch = this.locals.scratch("i32", 0);
    meter.pending += cycles;
    if (instruction.op === "call_indirect") {
      out.code`local.set ${scratch}`;
      meter.push();
      out.code`local.get ${scratch}`;
      meter.mayTrap(instruction);
      out.code`call_indirect ${typeIndex.metered(rom, instruction.arg)} 0`;
      meter.pop();
      return;
    }
    const { imported } = rom.module.functions[instruction.arg];
    if (imported?.name === "flash_read8" && !probes.some((probe) => probe.enter)) {
      writeFlashByte(context, this.writer, imported, () => {
        out.code`local.get ${scratch}`;
        this.callDirectly(instruction);
      });
    } else this.callDirectly(instruction);
  }

  private callDirectly(instruction: Instruction): void {
    const { out, sites, firstFunction } = this.context;
    this.meter.push();
    sites.add(out.length, instruction, 0);
    out.code`call ${firstFunction + instruction.arg}`;
    this.meter.pop();
  }

  private keep({ start, end }: Instruction): void {
    this.context.out.copy(this.context.rom.bytes, start, end);
  }
}

/** The positions of the blocks that some `br_table` can jump to. */
function tableTargets(code: Instruction[]): Set<number> {
  const found = new Set<number>();
  if (!code.some(({ targets }) => targets)) return found;
  const open = [WHOLE_FUNCTION];
  for (const { op, opcode, targets, start } of code) {
    if (targets) for (const depth of targets) found.add(open[open.length - 1 - depth]);
    else if (op === "end") open.pop();
    else if (opcode.kind === "block") open.push(start);
  }
  return found;
}
