// Where a name is declared twice, AssemblyScript sometimes takes the outer declaration. Here the nearest one wins.
import * as as from "assemblyscript";
import { ADVICE } from "../advice.js";
import type { ReportingCompiler } from "../reporting-compiler.js";

export class Scopes {
  /** The names that a block declares. Until the compiler reaches a declaration, it would look further out. */
  private readonly namesByFlow = new WeakMap<as.Flow, string[]>();
  /** The cases of a switch share one scope, but the compiler gives each its own. */
  private readonly namesByCaseStart = new WeakMap<as.Statement, string[]>();

  constructor(private readonly compiler: ReportingCompiler) {
    const { resolver } = compiler;
    const lookUp = resolver.lookupIdentifierExpression.bind(resolver);
    resolver.lookupIdentifierExpression = (name, flow, context, reportMode) => {
      const nearest = name.kind === as.NodeKind.Identifier ? this.nearest(name, flow) : null;
      if (!nearest) return lookUp(name, flow, context, reportMode);
      resolver.currentThisExpression = null;
      resolver.currentElementExpression = null;
      if (nearest !== "out of reach") return nearest;
      if (reportMode !== as.ReportMode.Swallow) compiler.refuse(ADVICE.declaredElsewhere, name.range);
      return null;
    };
  }

  enterBlock(statements: as.Statement[]): void {
    const flow = this.compiler.currentFlow;
    this.namesByFlow.set(flow, namesDeclaredIn(statements, flow.parent === null));
  }

  /** Notes what is in scope from `statement` on, and returns the statement to compile in its place. */
  enterStatement(statement: as.Statement): as.Statement {
    const shared = this.namesByCaseStart.get(statement);
    if (shared) this.namesByFlow.set(this.compiler.currentFlow, shared);
    if (statement instanceof as.SwitchStatement) {
      const names = statement.cases.flatMap(({ statements }) => namesDeclaredIn(statements, false));
      for (const { statements } of statement.cases)
        if (statements.length > 0) this.namesByCaseStart.set(statements[0], names);
    }
    if (!(statement instanceof as.DoStatement)) return statement;
    // The condition would see the body's variables, unless those are one block further in.
    const { body, condition, range } = statement;
    return as.Node.createDoStatement(as.Node.createBlockStatement([body], body.range), condition, range);
  }

  /** The declaration inside a function, an enum or a namespace that `name` refers to, if there is one. */
  private nearest({ text, range }: as.IdentifierExpression, flow: as.Flow) {
    const { currentParent } = this.compiler;
    // An enum is compiled where it is first used, which may be in the middle of any function.
    if (currentParent instanceof as.Enum && contains(currentParent.declaration.range, range))
      return currentParent.lookup(text);
    let outermost = flow;
    for (let scope: as.Flow | null = flow; scope; scope = scope.parent ?? scope.outer) {
      const local = scope.getScopedLocal(text);
      // A field's initialiser is compiled into the constructor, whose variables must not hide those of the file.
      const { sourceFunction: func } = scope;
      if (local && func.is(as.CommonFlags.Constructor) && !contains(func.declaration.range, range))
        return func.parent.lookup(text) ?? local;
      if (local) return local;
      if (this.namesByFlow.get(scope)?.includes(text)) return "out of reach";
      outermost = scope;
    }
    return outermost.sourceFunction === currentParent?.file.startFunction ? currentParent.lookup(text) : null;
  }
}

/** A `var` belongs to its whole function, so it counts only in a function's own block. */
function namesDeclaredIn(statements: as.Statement[], isFunctionBody: boolean): string[] {
  return statements.flatMap((statement) => {
    if (statement instanceof as.VariableStatement) {
      return statement.declarations
        .filter((declared) => isFunctionBody || declared.isAny(as.CommonFlags.Let | as.CommonFlags.Const))
        .map(({ name }) => name.text);
    }
    const declared = statement instanceof as.ExpressionStatement && statement.expression;
    return declared instanceof as.FunctionExpression ? [declared.declaration.name.text] : [];
  });
}

function contains(outer: as.Range, inner: as.Range): boolean {
  return outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;
}
