import * as as from "assemblyscript";
import { InputError } from "../../base/errors.js";
import { RAM_START } from "../../base/layout.js";
import type { Flash } from "../assets/flash.js";
import { isLazyValue } from "../assets/lazy-constants.js";
import { ADVICE } from "./advice.js";
import { BuildTime, type Refuse } from "./build-time.js";
import { arrayRangeMessage, writeContainerNames } from "./container-panics.js";
import { EmbeddedFields, fieldsOf } from "./embedded-fields.js";
import { type Long, lowWord, toLong } from "./long.js";
import { RecordingCompiler } from "./recording-compiler.js";
import { RepeatedReserves } from "./repeated-reserves.js";
import { holdsRecords, PANIC } from "./sdk-names.js";
import { isUsers, SDK } from "./sources.js";

/** AssemblyScript as the SDK needs it: string literals go to flash, and `reserve` happens at build time. */
export class HandsetCompiler extends RecordingCompiler {
  /** The innermost expression of the user's that is being compiled. An error inside a library is reported there. */
  protected usersExpression: as.Node | null = null;
  private readonly report: Refuse = (message, range) => this.refuse(message, range);
  private readonly buildTime: BuildTime = new BuildTime(
    this,
    this.report,
    (field) => !!this.embedded.reservationOf(field),
  );
  readonly embedded: EmbeddedFields = new EmbeddedFields(this, this.buildTime, this.report);
  private readonly repeatedReserves = new RepeatedReserves();
  /** The rows of constant tables. */
  private readonly constantRows = new WeakSet<as.Expression>();
  private hasLaidOut = false;

  constructor(
    program: as.Program,
    private readonly flash: Flash,
  ) {
    super(program);
  }

  get ramReserved(): number {
    return lowWord(this.memoryOffset) - RAM_START;
  }

  override compile(): as.Module {
    const module = super.compile();
    writeContainerNames(this, this.embedded);
    this.checkExports();
    for (const range of this.repeatedReserves.suspects()) this.warn(ADVICE.reservedAgain, range);
    return module;
  }

  override compileFile(file: as.File): void {
    // Any name leads the compiler to compile the file that it is in.
    if (this.buildTime.isMeasuring) return;
    if (!this.hasLaidOut) {
      this.hasLaidOut = true;
      this.embedded.layOutClasses();
    }
    super.compileFile(file);
  }

  /** Fields are measured before any file is compiled, so the constants that they name are compiled on demand. */
  override compileGlobalLazy(global: as.Global, use: as.Node): boolean {
    if (this.buildTime.isMeasuring && global.is(as.CommonFlags.Const))
      global.decoratorFlags |= as.DecoratorFlags.Lazy;
    return super.compileGlobalLazy(global, use);
  }

  override makeCallDirect(
    callee: as.Function,
    operands: as.ExpressionRef[] | null,
    call: as.Node,
    drop?: boolean,
  ): as.ExpressionRef {
    return (
      (operands && this.embedded.compileAccess(callee, operands[0])) ||
      super.makeCallDirect(callee, operands, call, drop)
    );
  }

  override compileExpression(expression: as.Expression, type: as.Type, constraints = as.Constraints.None) {
    const outer = this.usersExpression;
    if (isUsers(expression)) this.usersExpression = expression;
    this.repeatedReserves.noteExpression(expression);
    // The compiler keeps a table that initialises a variable where it is, but would allocate a copy of each row.
    if (this.constantRows.has(expression)) constraints |= as.Constraints.PreferStatic;
    if (expression instanceof as.ArrayLiteralExpression && constraints & as.Constraints.PreferStatic) {
      for (const row of expression.elementExpressions) this.constantRows.add(row);
    }
    const compiled = super.compileExpression(expression, type, constraints);
    this.usersExpression = outer;
    return this.buildTime.finish(expression, compiled);
  }

  override ensureStaticStringPtr(text: string): Long {
    try {
      return toLong(this.flash.addText(text));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.refuse(error.message);
      return toLong(0);
    }
  }

  /** A failed `assert` or a `throw` panics on the spot, so that the fault has its function and line. */
  override makeStaticAbort(message: as.ExpressionRef, place: as.Node): as.ExpressionRef {
    const type = this.currentType;
    const fuller = arrayRangeMessage(this, place);
    const stop = fuller ? this.panicFunction() : (this.program.abortInstance as as.Function);
    const abort = this.makeCallInline(stop, [fuller ?? message]);
    this.currentType = type;
    return this.module.block(null, [abort, this.module.unreachable()]);
  }

  override compileCallDirect(
    callee: as.Function,
    args: as.Expression[],
    call: as.Node,
    self?: as.ExpressionRef,
    constraints?: as.Constraints,
  ): as.ExpressionRef {
    const { name, internalName } = callee.prototype;
    if (isLazyValue(internalName)) {
      this.currentType = as.Type.i32;
      const index = lowWord((args[0] as as.IntegerLiteralExpression).value);
      return this.module.i32(this.flash.lazyConstants.valueAt(index));
    }
    const [typeArgument] = callee.typeArguments ?? [];
    const isOfContainer = internalName.startsWith(`${SDK}containers/`);
    // The SDK cannot say this itself: the linter parses no decorator on a plain function.
    if (internalName === PANIC) callee.decoratorFlags |= as.DecoratorFlags.Inline;
    if (isOfContainer && typeArgument?.isReference && !holdsRecords(internalName)) this.refuse(ADVICE.items);
    const isReserve = internalName.startsWith(SDK) && name.startsWith("reserve");
    this.repeatedReserves.noteCall(callee, call, this.currentFlow, isReserve);
    if (internalName.startsWith(`${SDK}saved/`)) this.refuseReferencesIn(typeArgument?.getClass());
    const compiled =
      this.buildTime.compileCall(callee, args, call) ??
      super.compileCallDirect(callee, args, call, self, constraints);
    // A container that is laid over a block is named in its panics, just like one that is reserved.
    const address = isOfContainer && name === "over" ? this.buildTime.valueOf(args[0]) : null;
    if (address !== null) this.ram.addObject(address, callee.signature.returnType);
    return compiled;
  }

  /** Reports an error, by default at the user's expression that led here. */
  protected refuse(message: string, range = this.usersExpression?.range ?? null): void {
    this.error(as.DiagnosticCode.User_defined_0, range, message);
    this.dropPrefix(message);
  }

  private warn(message: string, range: as.Range): void {
    this.warning(as.DiagnosticCode.User_defined_0, range, message);
    this.dropPrefix(message);
  }

  /** The compiler has put words of its own before the message. */
  private dropPrefix(message: string): void {
    const reported = this.diagnostics.at(-1);
    if (reported?.message.endsWith(message)) reported.message = message;
  }

  /** Those of a generator. Firmware has others. */
  protected checkExports(): void {
    this.checkExport(
      "generate",
      "export function generate(): StaticArray<u8>",
      /^\(\) => .*StaticArray<.*>$/,
    );
  }

  protected checkExport(name: string, wanted: string, signature: RegExp, optional = false): void {
    const entry = [...this.program.filesByName.values()].find(
      ({ source }) => source.sourceKind === as.SourceKind.UserEntry && isUsers(source),
    );
    const element = entry?.lookupExport(name);
    const found =
      element instanceof as.FunctionPrototype ? this.resolver.resolveFunction(element, null) : null;
    if (found ? signature.test(found.signature.toString()) : optional && !element) return;
    const start = Object.assign(new as.Range(0, 0), { source: entry?.source });
    this.refuse(`this file needs "${wanted}"`, element?.identifierNode.range ?? start);
  }

  /** The store would get a field's address, and not what lies there. */
  private refuseReferencesIn(record: as.Class | null | undefined): void {
    for (const field of record ? fieldsOf(record) : []) {
      if (!field.type.isReference) continue;
      const held = field.type.getClass();
      if (!this.embedded.reservationOf(field)) {
        this.refuse(
          ADVICE.savedReference,
          isUsers(field.identifierNode) ? field.identifierNode.range : undefined,
        );
      } else
        this.refuseReferencesIn(
          holdsRecords(held?.internalName ?? "") ? held?.typeArguments?.[0].getClass() : held,
        );
    }
  }

  private panicFunction(): as.Function {
    const prototype = this.program.elementsByName.get(PANIC) as as.FunctionPrototype;
    return this.resolver.resolveFunction(prototype, null) as as.Function;
  }
}
