// The SDK's functions named `reserve...` and `sizeFor` never run on the handset. The build works each call out.
import * as as from "assemblyscript";
import { getOrAdd } from "../../base/maps.js";
import { MIB } from "../../base/numbers.js";
import { ADVICE } from "./advice.js";
import { lowWord, toLong } from "./long.js";
import type { ReportingCompiler } from "./reporting-compiler.js";
import { calleeOf, constantOf, fieldsOf, withoutParentheses } from "./resolved.js";
import { holdsRecords, isReserve } from "./sdk-names.js";
import { isUsers, SDK } from "./sources.js";

const WORD = 4;
const LARGEST_BLOCK = 256 * MIB;
const MIN_AND_MAX = ["~lib/builtins/min", "~lib/builtins/max"];

/** A block of RAM that is asked for. */
export interface Reservation {
  bytes: number;
  /** The words that it starts with. */
  header: number[];
}

export class BuildTime {
  /** The code of each expression, for a later look at whether it is constant. */
  private readonly compiled = new WeakMap<as.Expression, as.ExpressionRef>();
  /** While a field is measured, what it asks for goes here, and no RAM is set aside. */
  private measured: Reservation[] | null = null;
  /** The block of each call in the source, for each set of type arguments that the call is compiled with. */
  private readonly addresses = new Map<as.Node, Map<string, number>>();

  constructor(
    private readonly compiler: ReportingCompiler,
    private readonly isEmbedded: (field: as.Property) => boolean,
  ) {}

  /** What a field's initialiser would reserve; null if it is not one call of the SDK's. */
  measure(field: as.Property): Reservation | null {
    const measured: Reservation[] = [];
    const code = this.measuringInto(measured, () =>
      this.compileInitialiser(field, as.Constraints.ConvImplicit),
    );
    return measured.length === 1 && this.constantOf(code) === 0 ? measured[0] : null;
  }

  /** Compiles something that a field's initialiser only refers to. What that reserves is its own, and not the field's. */
  apart<T>(compile: () => T): T {
    return this.measuringInto(null, compile);
  }

  /** The code to use for an expression that has just been compiled. */
  finish(expression: as.Expression, compiled: as.ExpressionRef): as.ExpressionRef {
    const finished = this.foldedMinMax(expression, compiled) || compiled;
    this.compiled.set(withoutParentheses(expression), finished);
    return finished;
  }

  /** The value of an expression that has been compiled, if it is a constant `i32`. */
  valueOf(expression: as.Expression): number | null {
    const compiled = this.compiled.get(withoutParentheses(expression));
    return compiled ? this.constantOf(compiled) : null;
  }

  /** The code for a call, or null if the call is not one to work out. */
  compileCall(callee: as.Function, args: as.Expression[], call: as.Node): as.ExpressionRef | null {
    const { compiler } = this;
    const { name, internalName } = callee.prototype;
    const { parameterTypes, returnType } = callee.signature;
    const atBuildTime = isReserve(callee) || (internalName.startsWith(SDK) && name === "sizeFor");
    if (!atBuildTime || args.length !== parameterTypes.length) return null;
    const operands = args.map((arg, i) =>
      compiler.compileExpression(arg, parameterTypes[i], as.Constraints.ConvImplicit),
    );
    const values = operands.map((operand) => this.constantOf(operand));
    let result = compiler.module.i32(0);
    if (!values.every((value) => value !== null)) {
      if (name === "sizeFor") return compiler.makeCallDirect(callee, operands, call);
      this.compiler.refuse(ADVICE.notConstant, isUsers(call) ? args[values.indexOf(null)].range : undefined);
    } else if (name === "reserveBlock") result = compiler.module.i32(this.reserveBlock(values));
    else if (this.canReserve(callee)) result = this.expandOnce(callee, values, call);
    compiler.currentType = returnType;
    return result;
  }

  private constantOf(compiled: as.ExpressionRef): number | null {
    return constantOf(compiled, this.compiler.module);
  }

  private measuringInto<T>(measured: Reservation[] | null, compile: () => T): T {
    const outer = this.measured;
    this.measured = measured;
    const compiled = compile();
    this.measured = outer;
    return compiled;
  }

  /** The code is only looked at, and never runs. */
  private compileInitialiser(field: as.Property, constraints: as.Constraints): as.ExpressionRef {
    const { compiler } = this;
    const outer = compiler.currentFlow;
    compiler.currentFlow = as.Flow.createInline(outer.targetFunction, field.getterInstance as as.Function);
    const code = compiler.compileExpression(field.initializerNode as as.Expression, field.type, constraints);
    compiler.currentFlow = outer;
    return code;
  }

  /** `max` and `min` go through temporaries, which would keep the size of a shared block from being constant. */
  private foldedMinMax(call: as.Expression, compiled: as.ExpressionRef): as.ExpressionRef {
    const { currentFlow, currentType, module } = this.compiler;
    if (!currentType.isIntegerValue || as.getExpressionId(compiled) !== as.ExpressionId.Select) return 0;
    if (!(call instanceof as.CallExpression) || !MIN_AND_MAX.includes(calleeOf(call, currentFlow))) return 0;
    if (call.args.some((arg) => this.valueOf(arg) === null)) return 0;
    return module.runExpression(compiled, as.ExpressionRunnerFlags.Default);
  }

  /** The compiler goes through a call again for each use of an `@inline` function, and through some loops twice. */
  private expandOnce(callee: as.Function, values: number[], call: as.Node): as.ExpressionRef {
    const { currentFlow, module } = this.compiler;
    // One reserving function of the SDK's may call another, on behalf of many calls of its own.
    if (this.measured || !isReserve(callee) || isReserve(currentFlow.sourceFunction))
      return this.expand(callee, values);
    const addresses = getOrAdd(this.addresses, call, () => new Map());
    const variant = [...(currentFlow.contextualTypeArguments?.values() ?? [])].join();
    return module.i32(getOrAdd(addresses, variant, () => this.constantOf(this.expand(callee, values)) ?? 0));
  }

  /** Compiles the one expression that `callee` returns, with its parameters as constants. */
  private expand(callee: as.Function, values: number[]): as.ExpressionRef {
    const { compiler } = this;
    const caller = compiler.currentFlow;
    const flow = as.Flow.createInline(caller.targetFunction, callee);
    flow.scopedLocals = new Map();
    for (const [index, value] of values.entries()) {
      const [name, type] = [callee.getParameterName(index), callee.signature.parameterTypes[index]];
      const constant = new as.Local(name, -1, type, flow.targetFunction);
      constant.setConstantIntegerValue(toLong(value), type);
      flow.scopedLocals.set(name, constant);
    }
    const [statement] = (callee.prototype.bodyNode as as.BlockStatement).statements;
    compiler.currentFlow = flow;
    const returned = (statement as as.ReturnStatement).value as as.Expression;
    const compiled = compiler.compileExpression(
      returned,
      callee.signature.returnType,
      as.Constraints.ConvImplicit,
    );
    compiler.currentFlow = caller;
    const value = this.constantOf(compiled);
    return value === null ? compiled : compiler.module.i32(value);
  }

  /** Sets `bytes` aside, starting with the words of `header`, and returns their address. */
  private reserveBlock([bytes, ...header]: number[]): number {
    if (bytes < 0 || bytes > LARGEST_BLOCK) {
      this.compiler.refuse(ADVICE.badSize);
      return 0;
    }
    if (this.measured) {
      this.measured.push({ bytes, header });
      return 0;
    }
    const block = Buffer.alloc(bytes);
    // A block may be shorter than three words, and then the words that it lacks are 0.
    for (const [index, word] of header.entries()) if (word !== 0) block.writeInt32LE(word, index * WORD);
    return lowWord(this.compiler.addAlignedMemorySegment(block, WORD).offset);
  }

  /** A record is only zeroed, so it must not be of a class that expects more. */
  private canReserve({ prototype: { internalName }, typeArguments }: as.Function): boolean {
    if (internalName !== `${SDK}reserve/reserve` && !holdsRecords(internalName)) return true;
    const reserved = typeArguments?.[0].getClass();
    if (!reserved?.hasDecorator(as.DecoratorFlags.Unmanaged)) this.compiler.refuse(ADVICE.managed);
    else if (this.needsConstructing(reserved)) this.compiler.refuse(ADVICE.initialiser);
    else return true;
    return false;
  }

  private needsConstructing(record: as.Class): boolean {
    const { members } = record.prototype.declaration as as.ClassDeclaration;
    if (members.some((member) => member.is(as.CommonFlags.Constructor))) return true;
    const fields = fieldsOf(record).filter((field) => field.parent === record && !this.isEmbedded(field));
    if (!fields.every((field) => this.startsAsZero(field))) return true;
    return record.base !== null && this.needsConstructing(record.base);
  }

  private startsAsZero(field: as.Property): boolean {
    if (!field.initializerNode || field.initializerNode.kind === as.NodeKind.Null) return true;
    const code = this.apart(() => this.compileInitialiser(field, as.Constraints.None));
    const value = this.compiler.module.runExpression(code, as.ExpressionRunnerFlags.PreserveSideeffects);
    return value !== 0 && as.isConstZero(value);
  }
}
