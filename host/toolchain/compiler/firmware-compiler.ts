import * as as from "assemblyscript";
import binaryen from "assemblyscript/binaryen";
import { formatCount } from "../../base/numbers.js";
import type { Flash } from "../assets/flash.js";
import { SDK_MODULES } from "../project/editor.js";
import { ADVICE } from "./advice.js";
import { HandsetCompiler } from "./handset-compiler.js";
import { READ_FILE } from "./sdk-names.js";
import { isLibrary, isUsers, SDK } from "./sources.js";

const ALLOCATOR = /^~lib\/rt\/stub\/__(alloc|realloc|new|renew)$/;
const SDK_ENTRIES = [`${SDK}index`, ...SDK_MODULES.map((name) => `~lib/handset-sim/${name}`)];
const MATH = /^(Mathf?)\./;

/** Something that a function asks for, however indirectly, and the handset lacks. */
type Need = "allocator" | "import" | "file";

/** Refuses what the handset lacks (floats, an allocator, more RAM) at the place in the source that asks. */
export class FirmwareCompiler extends HandsetCompiler {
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

  override compileExpression(expression: as.Expression, type: as.Type, constraints?: as.Constraints) {
    while (expression instanceof as.ParenthesizedExpression) expression = expression.expression;
    if (!isUsers(expression)) return super.compileExpression(expression, type, constraints);
    const { range } = expression;
    if (expression instanceof as.TemplateLiteralExpression && expression.expressions.length > 0) {
      this.refuse(ADVICE.string, range);
      return this.ensureStaticString("");
    }
    const [met, reported] = [this.needs.length, this.diagnostics.length];
    const compiled = super.compileExpression(expression, type, constraints);
    // The user cannot edit the standard library, so an error in it is reported at the code that used it.
    for (const diagnostic of this.diagnostics.slice(reported)) {
      const path = diagnostic.range?.source.normalizedPath ?? "";
      if (isLibrary(path) && !path.startsWith(SDK)) diagnostic.range = range;
    }
    const [need] = this.needs.splice(met);
    const source = range.toString();
    if (this.usesStandardMath(source)) this.refuse(ADVICE.math, range);
    else if (this.currentType.isFloatValue) this.refuse(floatAdvice(expression), range);
    else if (need === "file") this.refuse(ADVICE.readFile, range);
    else if (need === "allocator") this.refuse(this.allocationAdvice(expression), range);
    else if (need === "import") this.refuse(ADVICE.foreignImport, range);
    else if (source.startsWith("memory.grow")) this.refuse(ADVICE.memoryGrow, range);
    return compiled;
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

  /** A program may have a `Math` of its own. */
  private usesStandardMath(source: string): boolean {
    const [, name] = MATH.exec(source) ?? [];
    const math = name && this.currentFlow.lookup(name);
    return math instanceof as.DeclaredElement && !(math instanceof as.Local) && !isUsers(math.declaration);
  }

  private noteBlock(bytes: number): void {
    if (this.usersExpression && bytes > this.largestBlock.bytes)
      this.largestBlock = { bytes, range: this.usersExpression.range };
  }

  private allocationAdvice(expression: as.Expression): string {
    const source = expression.range.toString();
    if (expression instanceof as.NewExpression)
      return /^new Array\b/.test(source) ? ADVICE.growingArray : ADVICE.new;
    if (expression instanceof as.ArrayLiteralExpression) return ADVICE.arrayLiteral;
    if (expression instanceof as.ObjectLiteralExpression) return ADVICE.object;
    if (/\.(push|unshift|splice)\(|\.length\s*=|\]\s*([-+*/|&^]?=|\+\+|--)/.test(source))
      return ADVICE.growingArray;
    const isText = this.currentType.getClass() === this.program.stringInstance;
    const joins = expression instanceof as.BinaryExpression && source.includes("+");
    return isText || joins || source.includes(".toString(") ? ADVICE.string : ADVICE.allocation;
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
  if (instance.internalName === READ_FILE) return "file";
  if (ALLOCATOR.test(instance.internalName)) return "allocator";
  const isImport = instance.is(as.CommonFlags.Ambient) && instance.ref !== 0;
  return isImport && binaryen.getFunctionInfo(instance.ref).module !== "handset" ? "import" : undefined;
}

function floatAdvice(node: as.Node): string {
  return node.range.toString() === "number" ? ADVICE.number : ADVICE.float;
}
