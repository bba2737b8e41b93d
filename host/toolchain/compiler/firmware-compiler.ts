import * as as from "assemblyscript";
import binaryen from "assemblyscript/binaryen";
import { attempt } from "../../base/errors.js";
import { formatCount } from "../../base/numbers.js";
import type { Flash } from "../assets/flash.js";
import { SDK_MODULES } from "../project/editor.js";
import { ADVICE } from "./advice.js";
import { HandsetCompiler } from "./handset-compiler.js";
import { type Long, toLong } from "./long.js";
import { calleeOf, declarationOf, withoutParentheses } from "./resolved.js";
import { READ_FILE } from "./sdk-names.js";
import { isUsers, SDK } from "./sources.js";
import { FIRMWARE_SUBSTITUTES } from "./substitutes.js";

const SDK_ENTRIES = [`${SDK}index`, ...SDK_MODULES.map((name) => `~lib/handset-sim/${name}`)];
const MATH = "~lib/math/NativeMath";
const MEMORY_GROW = "~lib/memory/memory.grow";

/** Something that a function asks for, however indirectly, and the handset lacks. It is named after the advice to give. */
type Need = "allocation" | "growingArray" | "sort" | "string" | "foreignImport" | "readFile";

/** The library's functions in which a need starts, by the compiler's names for them. */
const NEEDS: [RegExp, Need][] = [
  [/^~lib\/rt\/stub\/__(alloc|realloc|new|renew)$/, "allocation"],
  [/^~lib\/array\/ensureCapacity$/, "growingArray"],
  [/^~lib\/util\/sort\/SORT</, "sort"],
  [/^~lib\/(string\/String\.__concat|util\/number\/[iud]toa\d*)$/, "string"],
];

/** Puts string literals in flash. Refuses what the handset lacks (floats, an allocator, more RAM) at the place that asks. */
export class FirmwareCompiler extends HandsetCompiler {
  protected override readonly substitutes = FIRMWARE_SUBSTITUTES;
  /** A library function is compiled once, but every use of it is an error. */
  private readonly needOf = new Map<as.Function, Need>();
  /** Met inside the library, and not yet blamed on an expression of the user's. */
  private readonly needs: Need[] = [];
  private largestBlock: { bytes: number; range: as.Range | null } = { bytes: 0, range: null };

  constructor(
    program: as.Program,
    flash: Flash,
    private readonly ramBytes: number,
  ) {
    super(program, flash);
    const checkType = program.checkTypeSupported.bind(program);
    program.checkTypeSupported = (type, node) => {
      if (type.isFloatValue && isUsers(node)) this.refuse(floatAdvice(node), node.range);
      return checkType(type, node);
    };
  }

  override compile(): as.Module {
    this.refuseInnerImports();
    const module = super.compile();
    // Choosing among overrides reads an object's header, which an unmanaged one lacks.
    for (const { parent, identifierNode } of this.overrideStubs) {
      if (parent.hasDecorator(as.DecoratorFlags.Unmanaged))
        this.refuse(ADVICE.override, identifierNode.range);
    }
    if (this.ramReserved > this.ramBytes) this.refuseRam();
    return module;
  }

  override compileExpression(written: as.Expression, type: as.Type, constraints?: as.Constraints) {
    const expression = withoutParentheses(written);
    if (!isUsers(expression)) return super.compileExpression(expression, type, constraints);
    const { range } = expression;
    if (expression instanceof as.TemplateLiteralExpression && expression.expressions.length > 0) {
      this.refuse(ADVICE.string, range);
      return this.ensureStaticString("");
    }
    const met = this.needs.length;
    const compiled = super.compileExpression(expression, type, constraints);
    const [need] = this.needs.splice(met);
    const used = this.nameUsedBy(expression);
    if (used.startsWith(MATH)) this.refuse(ADVICE.math, range);
    else if (used === MEMORY_GROW) this.refuse(ADVICE.memoryGrow, range);
    else if (this.currentType.isFloatValue) this.refuse(ADVICE.float, range);
    else if (need)
      this.refuse(need === "allocation" ? this.allocationAdvice(expression) : ADVICE[need], range);
    return compiled;
  }

  /** A cast hides a float from the check above. A constant such as `<i32>1e6` does no harm. */
  override convertExpression(
    value: as.ExpressionRef,
    from: as.Type,
    to: as.Type,
    explicit: boolean,
    node: as.Node,
  ) {
    if (
      from.isFloatValue &&
      isUsers(node) &&
      !this.module.runExpression(value, as.ExpressionRunnerFlags.Default)
    )
      this.refuse(ADVICE.float, node.range);
    return super.convertExpression(value, from, to, explicit, node);
  }

  override ensureStaticStringPtr(text: string): Long {
    const added = attempt(() => this.flash.addText(text));
    if ("value" in added) return toLong(added.value);
    this.refuse(added.problem);
    return toLong(0);
  }

  override compileFunction(instance: as.Function, forceStdAlternative?: boolean): boolean {
    const met = this.needs.length;
    const compiled = super.compileFunction(instance, forceStdAlternative);
    const need = this.needOf.get(instance) ?? ownNeed(instance) ?? this.needs[met];
    if (need) {
      this.needOf.set(instance, need);
      this.needs.splice(met, Number.POSITIVE_INFINITY, need);
    }
    return compiled;
  }

  override addAlignedMemorySegment(buffer: Uint8Array, alignment?: number): as.MemorySegment {
    this.noteBlock(buffer.length);
    return super.addAlignedMemorySegment(buffer, alignment);
  }

  override addRuntimeMemorySegment(buffer: Uint8Array): as.MemorySegment {
    this.noteBlock(buffer.length);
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

  /** Only the SDK's entry points are promised to stay, so no ROM may come to depend on the rest. */
  private refuseInnerImports(): void {
    for (const statement of this.program.sources.filter(isUsers).flatMap(({ statements }) => statements)) {
      if (!(statement instanceof as.ImportStatement || statement instanceof as.ExportStatement)) continue;
      if (statement.internalPath?.startsWith(SDK) && !SDK_ENTRIES.includes(statement.internalPath)) {
        this.refuse(ADVICE.module, statement.path?.range);
      }
    }
  }

  /** The compiler's name for the function that `expression` calls or the member that it reads, or "". */
  private nameUsedBy(expression: as.Expression): string {
    if (!(expression instanceof as.PropertyAccessExpression)) return calleeOf(expression, this.currentFlow);
    return declarationOf(expression, this.currentFlow)?.internalName ?? "";
  }

  private noteBlock(bytes: number): void {
    if (this.usersCode && bytes > this.largestBlock.bytes)
      this.largestBlock = { bytes, range: this.usersCode.range };
  }

  private allocationAdvice(expression: as.Expression): string {
    if (expression instanceof as.NewExpression)
      return this.makesArray(expression) ? ADVICE.growingArray : ADVICE.new;
    if (expression instanceof as.ArrayLiteralExpression) {
      // The compiler makes a literal of rest arguments, which has no bracket before its first item.
      const isRest = expression.elementExpressions[0]?.range.start === expression.range.start;
      return isRest ? ADVICE.restArguments : ADVICE.arrayLiteral;
    }
    if (expression instanceof as.ObjectLiteralExpression) return ADVICE.object;
    return this.currentType.getClass() === this.program.stringInstance ? ADVICE.string : ADVICE.allocation;
  }

  private makesArray({ typeName }: as.NewExpression): boolean {
    const { currentFlow: flow, program, resolver } = this;
    const made = resolver.resolveTypeName(typeName, flow, flow.sourceFunction, as.ReportMode.Swallow);
    return made === program.arrayPrototype;
  }

  private refuseRam(): void {
    // The compiler's own complaint counts pages, and names no place.
    const others = this.diagnostics.splice(0).filter(({ message }) => !message.startsWith("Module requires"));
    this.diagnostics.push(...others);
    const { bytes, range } = this.largestBlock;
    this.refuse(
      `the ROM reserves ${formatCount(this.ramReserved)} bytes of RAM, but there are ${formatCount(this.ramBytes)}; ` +
        `this is the largest block, ${formatCount(bytes)} bytes. Use narrower items or a packed Grid, ` +
        'let modes share a block with "over", or move constant tables to flash',
      range,
    );
  }
}

function ownNeed(instance: as.Function): Need | undefined {
  if (instance.internalName === READ_FILE) return "readFile";
  const [, need] = NEEDS.find(([name]) => name.test(instance.internalName)) ?? [];
  if (need) return need;
  const isImport = instance.is(as.CommonFlags.Ambient) && instance.ref !== 0;
  return isImport && binaryen.getFunctionInfo(instance.ref).module !== "handset"
    ? "foreignImport"
    : undefined;
}

function floatAdvice(node: as.Node): string {
  const isNumber = node instanceof as.NamedTypeNode && node.name.identifier.text === "number";
  return isNumber ? ADVICE.number : ADVICE.float;
}
