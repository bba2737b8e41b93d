import * as as from "assemblyscript";
import { RAM_START } from "../../base/layout.js";
import type { Flash } from "../assets/flash.js";
import { isLazyValue } from "../assets/lazy-constants.js";
import { ADVICE } from "./advice.js";
import { BuildTime } from "./build-time.js";
import { arrayRangeMessage, NAME_AT, writeContainerNames } from "./container-panics.js";
import { EmbeddedFields } from "./embedded-fields.js";
import { lowWord } from "./long.js";
import { RecordingCompiler } from "./recording-compiler.js";
import { RepeatedReserves } from "./repeated-reserves.js";
import { fieldsOf } from "./resolved.js";
import { holdsRecords, PANIC } from "./sdk-names.js";
import { isUsers, SDK } from "./sources.js";
import { type Substitutes, substituted } from "./substitutes.js";

/** AssemblyScript as the SDK needs it, in firmware and generators alike: `reserve` happens at build time, and errors panic. */
export abstract class HandsetCompiler extends RecordingCompiler {
  protected abstract readonly substitutes: Substitutes;
  private readonly buildTime: BuildTime = new BuildTime(
    this,
    (field) => !!this.embedded.reservationOf(field),
  );
  readonly embedded: EmbeddedFields = new EmbeddedFields(this, this.buildTime);
  private readonly repeatedReserves = new RepeatedReserves();
  /** The rows of constant tables. */
  private readonly constantRows = new WeakSet<as.Expression>();
  private hasLaidOut = false;

  constructor(
    program: as.Program,
    protected readonly flash: Flash,
  ) {
    super(program);
  }

  get ramReserved(): number {
    return lowWord(this.memoryOffset) - RAM_START;
  }

  override compile(): as.Module {
    const module = super.compile();
    this.checkExports();
    for (const range of this.repeatedReserves.suspects()) this.warn(ADVICE.reservedAgain, range);
    return module;
  }

  override compileFile(file: as.File): void {
    // Any name leads the compiler to compile the file that it is in.
    if (this.embedded.isLayingOut) return;
    if (!this.hasLaidOut) {
      this.hasLaidOut = true;
      this.embedded.layOutClasses();
    }
    super.compileFile(file);
  }

  /** Fields are measured before any file is compiled, so the constants that they name are compiled on demand. */
  override compileGlobalLazy(global: as.Global, use: as.Node): boolean {
    const isConstant =
      global.is(as.CommonFlags.Const) || global.is(as.CommonFlags.Static | as.CommonFlags.Readonly);
    if (!this.embedded.isLayingOut || !isConstant) return super.compileGlobalLazy(global, use);
    global.decoratorFlags |= as.DecoratorFlags.Lazy;
    const outer = this.currentParent;
    this.currentParent = global.parent;
    const compiled = this.buildTime.apart(() => super.compileGlobalLazy(global, use));
    this.currentParent = outer;
    return compiled;
  }

  /** The containers' names are known last of all. Making their function lazy has the compiler come back to it then. */
  override compileFunction(instance: as.Function, isItsTurn = false): boolean {
    if (instance.internalName !== NAME_AT || instance.is(as.CommonFlags.Compiled))
      return super.compileFunction(instance, isItsTurn);
    instance.decoratorFlags |= as.DecoratorFlags.Lazy;
    const compiled = super.compileFunction(instance, isItsTurn);
    if (isItsTurn) writeContainerNames(this, this.embedded);
    return compiled;
  }

  override makeCallDirect(
    callee: as.Function,
    operands: as.ExpressionRef[] | null,
    call: as.Node,
    drop?: boolean,
  ): as.ExpressionRef {
    return (
      (operands && this.embedded.compileAccess(callee, operands[0])) ||
      super.makeCallDirect(substituted(callee, this.currentFlow, this.substitutes), operands, call, drop)
    );
  }

  override makeCallInline(...[callee, ...rest]: Parameters<RecordingCompiler["makeCallInline"]>) {
    return super.makeCallInline(substituted(callee, this.currentFlow, this.substitutes), ...rest);
  }

  override compileExpression(expression: as.Expression, type: as.Type, constraints = as.Constraints.None) {
    this.embedded.prepareFor(expression);
    this.repeatedReserves.noteExpression(expression);
    // The compiler keeps a table that initialises a variable where it is, but would allocate a copy of each row.
    if (this.constantRows.has(expression)) constraints |= as.Constraints.PreferStatic;
    if (expression instanceof as.ArrayLiteralExpression && constraints & as.Constraints.PreferStatic) {
      for (const row of expression.elementExpressions) this.constantRows.add(row);
    }
    return this.buildTime.finish(expression, super.compileExpression(expression, type, constraints));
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
    if (!this.embedded.isLayingOut) this.repeatedReserves.noteCall(callee, call, this.currentFlow);
    if (internalName.startsWith(`${SDK}saved/`)) this.refuseReferencesIn(typeArgument?.getClass());
    const compiled =
      this.buildTime.compileCall(callee, args, call) ??
      super.compileCallDirect(callee, args, call, self, constraints);
    // A container that is laid over a block is named in its panics, just like one that is reserved.
    const address = isOfContainer && name === "over" ? this.buildTime.valueOf(args[0]) : null;
    if (address !== null) this.ram.addObject(address, callee.signature.returnType);
    return compiled;
  }

  protected abstract checkExports(): void;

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
