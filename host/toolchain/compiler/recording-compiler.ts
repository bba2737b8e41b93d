import * as as from "assemblyscript";
import { LineTracker } from "../optimiser/line-tracker.js";
import { BlockRecorder, type Owner } from "../symbols/blocks.js";
import { declaredName } from "../symbols/names.js";
import { placeOf } from "../symbols/place.js";
import { type Scope, ScopeRecorder } from "../symbols/scopes.js";
import { NOWHERE, type Site } from "../symbols/sites.js";
import { distinctNames } from "../symbols/variable-names.js";
import { CorrectedCompiler } from "./corrections/corrected-compiler.js";
import { lowWord } from "./long.js";

interface Position {
  site: Site;
  scope: Scope | null;
}

const NO_POSITION: Position = { site: NOWHERE, scope: null };

/** Changes no code. It notes what the debug information needs and the compiler would throw away. */
export class RecordingCompiler extends CorrectedCompiler {
  readonly lines = new LineTracker();
  readonly localScopes = new ScopeRecorder();
  readonly ram = new BlockRecorder();
  /** The variables at the top of each file, with static fields and those in namespaces. */
  readonly globals = new Map<as.Global, Owner>();
  /** The variables inside functions, by the expression that gives each its first value. */
  private readonly locals = new Map<as.Expression, Owner>();
  /** Where the innermost statement or expression that is being compiled is written. */
  private position = NO_POSITION;
  /** Where the call to the `@inline` function that is being compiled is written. */
  private inlinedAt = NO_POSITION;

  /** The name to show for each variable and block. It is known only once all is compiled. */
  ownerNames(): Map<Owner, string> {
    const owners = [...this.ram.blocks, ...this.ram.objects].flatMap(({ owner }) => owner ?? []);
    return distinctNames([...this.globals.values(), ...owners]);
  }

  override compileGlobal(global: as.Global): boolean {
    const { range } = global.identifierNode;
    const owner = this.globals.get(global) ?? { kind: "global", name: declaredName(global), range };
    this.globals.set(global, owner);
    const statements = this.currentBody.length;
    const compiled = this.ram.ownedBy(owner, () => super.compileGlobal(global));
    // A value that the build cannot work out is set by a statement of the file's start function.
    for (const statement of this.currentBody.slice(statements))
      this.lines.fill(statement, this.siteAt(range));
    return compiled;
  }

  override compileFunction(instance: as.Function, forceStdAlternative?: boolean): boolean {
    const { range } = instance.identifierNode;
    const outer = this.position;
    // An arrow function's name is made up, and lies nowhere.
    const declared = range.source.isNative ? instance.declaration.range : range;
    // The compiler makes up a function to read or write each field. Its code belongs to the line that uses the field.
    const isFieldAccessor =
      instance.isAny(as.CommonFlags.Get | as.CommonFlags.Set) && !instance.prototype.bodyNode;
    const site =
      declared.source.isNative || isFieldAccessor
        ? NOWHERE
        : this.lines.sites.at(instance.internalName, placeOf(declared));
    this.lines.declarations.set(instance.internalName, site);
    const scope =
      this.localScopes.entries.get(instance.internalName) ??
      this.localScopes.scopeIn(instance.flow, null, null);
    this.localScopes.entries.set(instance.internalName, scope);
    this.position = { site, scope };
    const owner: Owner = { kind: "function", name: `${declaredName(instance.prototype)}()`, range: declared };
    const compiled = this.ram.ownedBy(owner, () => super.compileFunction(instance, forceStdAlternative));
    this.position = outer;
    return compiled;
  }

  override compileStatement(statement: as.Statement): as.ExpressionRef {
    if (statement instanceof as.VariableStatement) {
      this.localScopes.declare(this.currentFlow, statement);
      for (const { initializer, name } of statement.declarations) {
        if (initializer) this.locals.set(initializer, { kind: "local", name: name.text, range: name.range });
      }
    }
    const outer = this.enter(statement.range);
    return this.leave(outer, super.compileStatement(statement));
  }

  override compileExpression(expression: as.Expression, type: as.Type, constraints?: as.Constraints) {
    const outer = this.enter(rangeOfAction(expression));
    const outerOwner = this.ram.owner;
    this.ram.owner = this.locals.get(expression) ?? assignedBy(expression) ?? outerOwner;
    const { segments } = this.ram;
    const compiled = super.compileExpression(expression, type, constraints);
    const isAddress = as.getExpressionId(compiled) === as.ExpressionId.Const && this.currentType.isReference;
    if (isAddress && this.ram.segments > segments)
      this.ram.addObject(as.getConstValueI32(compiled), this.currentType);
    this.ram.owner = outerOwner;
    return this.leave(outer, compiled);
  }

  override makeCallInline(
    callee: as.Function,
    operands: as.ExpressionRef[] | null,
    self?: as.ExpressionRef,
    drop?: boolean,
  ): as.ExpressionRef {
    const outer = this.inlinedAt;
    this.inlinedAt = this.position;
    const compiled = super.makeCallInline(callee, operands, self, drop);
    this.inlinedAt = outer;
    return compiled;
  }

  /** `lines` does this job. */
  override addDebugLocation(): void {}

  /** A function that is used as a value gets a small object in RAM. */
  override ensureRuntimeFunction(instance: as.Function) {
    const name = `(reference to ${declaredName(instance.prototype)})`;
    const owner: Owner = { kind: "function", name, range: instance.declaration.range };
    return this.ram.ownedBy(owner, () => super.ensureRuntimeFunction(instance));
  }

  override addAlignedMemorySegment(buffer: Uint8Array, alignment?: number): as.MemorySegment {
    return this.recorded(super.addAlignedMemorySegment(buffer, alignment));
  }

  override addRuntimeMemorySegment(buffer: Uint8Array): as.MemorySegment {
    return this.recorded(super.addRuntimeMemorySegment(buffer));
  }

  private recorded(segment: as.MemorySegment): as.MemorySegment {
    this.ram.addSegment(lowWord(segment.offset), segment.buffer.length);
    return segment;
  }

  /** Starts on the code of `range`, and returns the position to go back to. */
  private enter(range: as.Range): Position {
    const { position: outer, currentFlow: flow } = this;
    const site = this.siteAt(range);
    // Inlined library code counts as the line that called it, so it keeps that line's scope too.
    const isLibrarys = site.function !== flow.sourceFunction.internalName;
    const caller = site.inlinedAt && this.inlinedAt.scope;
    this.position = {
      site,
      scope: isLibrarys ? outer.scope : this.localScopes.scopeIn(flow, caller, outer.scope),
    };
    return outer;
  }

  private leave(outer: Position, compiled: as.ExpressionRef): as.ExpressionRef {
    const { site, scope } = this.position;
    this.localScopes.set(this.lines.fill(compiled, site), scope);
    this.position = outer;
    return compiled;
  }

  private siteAt(range: as.Range): Site {
    const { sourceFunction, isInline } = this.currentFlow;
    const body = sourceFunction.declaration.range;
    // A parameter's default is written in the callee, but is compiled into the caller and counts as the call.
    const isOwn =
      body.source.isNative ||
      (range.source === body.source && range.start >= body.start && range.end <= body.end);
    if (!isOwn || range.source.isNative) return this.position.site;
    return this.lines.sites.at(
      sourceFunction.internalName,
      placeOf(range),
      isInline ? this.inlinedAt.site : null,
    );
  }
}

/** In a chain of calls that spans lines, each call is on the line of its method's name. */
function rangeOfAction(expression: as.Expression): as.Range {
  const named = expression instanceof as.CallExpression ? expression.expression : expression;
  return named instanceof as.PropertyAccessExpression ? named.property.range : expression.range;
}

/** The left side of `game.board = ...`. */
function assignedBy(expression: as.Expression): Owner | null {
  if (!(expression instanceof as.BinaryExpression) || expression.operator !== as.Token.Equals) return null;
  const { range } = expression.left;
  return { kind: "local", name: range.toString().replace(/\s+/g, " "), range };
}
