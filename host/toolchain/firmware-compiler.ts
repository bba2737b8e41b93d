import * as as from "assemblyscript";
import { formatCount } from "../base/numbers.js";
import { ADVICE } from "./advice.js";
import type { Flash } from "./flash.js";
import { HandsetCompiler, isUsers } from "./handset-compiler.js";
import { isLibrary, SDK } from "./sources.js";

const ALLOCATOR = /^~lib\/rt\/stub\/__(alloc|realloc|new|renew)$/;

interface Reservation {
  bytes: number;
  range: as.Range;
}

/** Refuses what the handset lacks (floats, an allocator, more RAM) at the place in the source that asks. */
export class FirmwareCompiler extends HandsetCompiler {
  /** Library functions that lead to the allocator. Each is compiled once, but every use is an error. */
  private readonly allocating = new Set<as.Function>();
  private allocations = 0;
  private readonly reservations: Reservation[] = [];

  constructor(
    program: as.Program,
    flash: Flash,
    private readonly ramBytes: number,
  ) {
    super(program, flash);
    const checkType = program.checkTypeSupported.bind(program);
    program.checkTypeSupported = (type, node) => {
      if (type.isFloatValue && isUsers(node)) this.refuseOnce(floatAdvice(node), node.range);
      return checkType(type, node);
    };
  }

  override compile(): as.Module {
    const module = super.compile();
    if (this.ramReserved > this.ramBytes) this.refuseRam();
    return module;
  }

  override compileExpression(expression: as.Expression, type: as.Type, constraints?: as.Constraints) {
    if (!isUsers(expression)) return super.compileExpression(expression, type, constraints);
    const [allocations, reported] = [this.allocations, this.diagnostics.length];
    const compiled = super.compileExpression(expression, type, constraints);
    const source = expression.range.toString();
    if (this.allocations > allocations || isTemplate(expression)) {
      // Whatever else went wrong inside the library comes from the same cause.
      this.diagnostics.push(...this.diagnostics.splice(reported).filter(isInUsersFile));
      this.refuseOnce(this.allocationAdvice(expression), expression.range);
      this.allocations = allocations;
    } else if (this.currentType.isFloatValue || /^Mathf?\./.test(source)) {
      this.refuseOnce(floatAdvice(expression), expression.range);
    } else if (source.startsWith("memory.grow")) this.refuseOnce(ADVICE.memoryGrow, expression.range);
    for (const diagnostic of this.diagnostics.slice(reported)) {
      if (!isInUsersFile(diagnostic) && !diagnostic.range?.source.normalizedPath.startsWith(SDK)) {
        diagnostic.range = expression.range;
      }
    }
    return compiled;
  }

  override compileFunction(instance: as.Function, forceStdAlternative?: boolean): boolean {
    const before = this.allocations;
    if (ALLOCATOR.test(instance.internalName) || this.allocating.has(instance)) this.allocations++;
    const compiled = super.compileFunction(instance, forceStdAlternative);
    if (this.allocations > before) this.allocating.add(instance);
    return compiled;
  }

  override addAlignedMemorySegment(buffer: Uint8Array, alignment?: number): as.MemorySegment {
    if (this.site) this.reservations.push({ bytes: buffer.length, range: this.site.range });
    return super.addAlignedMemorySegment(buffer, alignment);
  }

  override addRuntimeMemorySegment(buffer: Uint8Array): as.MemorySegment {
    if (this.site) this.reservations.push({ bytes: buffer.length, range: this.site.range });
    return super.addRuntimeMemorySegment(buffer);
  }

  protected override checkExports(): void {
    this.checkExport("tick", "export function tick(): void", /^\(\) => void$/);
    this.checkExport("boot", "export function boot(): void", /^\(\) => void$/, true);
    this.checkExport(
      "key",
      "export function key(code: i32, event: i32): void",
      /^\(i32, ?i32\) => void$/,
      true,
    );
  }

  /** One complaint a line is enough: a float spreads through all of an expression. */
  private refuseOnce(message: string, range: as.Range): void {
    const lineOf = ({ source, start }: as.Range) => `${source.normalizedPath}:${source.lineAt(start)}`;
    const advice: string[] = Object.values(ADVICE);
    const earlier = this.diagnostics.find(
      (other) => advice.includes(other.message) && other.range && lineOf(other.range) === lineOf(range),
    );
    if (!earlier) this.refuse(message, range);
    else if (earlier.message === ADVICE.float && message === ADVICE.math)
      Object.assign(earlier, { message, range });
  }

  private allocationAdvice(expression: as.Expression): string {
    while (expression instanceof as.ParenthesizedExpression) expression = expression.expression;
    const source = expression.range.toString();
    if (expression instanceof as.NewExpression)
      return /^new Array\b/.test(source) ? ADVICE.growingArray : ADVICE.new;
    if (expression instanceof as.ArrayLiteralExpression) return ADVICE.arrayLiteral;
    if (expression instanceof as.ObjectLiteralExpression) return ADVICE.object;
    if (/\.(push|unshift|splice)\(|\.length\s*=|\]\s*([-+*/|&^]?=|\+\+|--)/.test(source))
      return ADVICE.growingArray;
    const isText = this.currentType.getClass() === this.program.stringInstance;
    const joins = expression instanceof as.BinaryExpression && source.includes("+");
    return isText || joins || isTemplate(expression) || source.includes(".toString(")
      ? ADVICE.string
      : ADVICE.allocation;
  }

  private refuseRam(): void {
    // The compiler's own complaint counts pages, and names no place.
    const others = this.diagnostics.splice(0).filter(({ message }) => !message.startsWith("Module requires"));
    this.diagnostics.push(...others);
    const [largest] = this.reservations.sort((a, b) => b.bytes - a.bytes);
    this.refuse(
      `the ROM reserves ${formatCount(this.ramReserved)} bytes of RAM, but there are ${formatCount(this.ramBytes)}; ` +
        `this is the largest block, ${formatCount(largest.bytes)} bytes. Use narrower items or a packed Grid, ` +
        'let modes share a block with "over", or move constant tables to flash',
      largest.range,
    );
  }
}

function isInUsersFile({ range }: as.DiagnosticMessage): boolean {
  return range !== null && !isLibrary(range.source.normalizedPath);
}

function isTemplate(expression: as.Expression): boolean {
  return expression instanceof as.TemplateLiteralExpression && expression.expressions.length > 0;
}

function floatAdvice(node: as.Node): string {
  const source = node.range.toString();
  if (/^Mathf?\./.test(source)) return ADVICE.math;
  return source === "number" ? ADVICE.number : ADVICE.float;
}
