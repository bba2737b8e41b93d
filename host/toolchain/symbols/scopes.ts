// Notes which locals can be named where each piece of code is written.
import * as as from "assemblyscript";
import { getOrAdd } from "../../base/maps.js";
import type { Node } from "../optimiser/tree.js";

/** A local variable, a parameter or `this`. */
export interface DeclaredLocal {
  element: as.Local;
  /** Where its name is declared. */
  range: as.Range;
  /** The type and the first value, as they are written. Only these can say that a number is an enum. */
  typeNode: as.TypeNode | null;
  initializerNode: as.Expression | null;
  /** The function in which it is written. */
  function: as.Function;
}

export interface Scope {
  /** The outermost come first, and those that are hidden are left out. */
  locals: DeclaredLocal[];
  /** Inside an `@inline` function, this is the scope of the call. */
  caller: Scope | null;
}

export class ScopeRecorder {
  /** The scope at the start of each function, by the compiler's name for it. */
  readonly entries = new Map<string, Scope>();
  private readonly scopeByNode = new Map<Node, Scope>();
  /** The compiler keeps no declaration for a local in a block. */
  private readonly declarations = new Map<as.Flow, as.VariableDeclaration[]>();
  /** Null stands for a local that the compiler made up. */
  private readonly described = new Map<as.Local, DeclaredLocal | null>();

  scopeOf(node: Node): Scope | null {
    return this.scopeByNode.get(node) ?? null;
  }

  set(nodes: Node[], scope: Scope | null): void {
    if (scope) for (const node of nodes) this.scopeByNode.set(node, scope);
  }

  declare(flow: as.Flow, { declarations }: as.VariableStatement): void {
    this.declarations.set(flow, [...(this.declarations.get(flow) ?? []), ...declarations]);
  }

  /** The scope that the compiler is in. It is `latest` itself if nothing has changed. */
  scopeIn(innermost: as.Flow, caller: Scope | null, latest: Scope | null): Scope {
    const flows: as.Flow[] = [];
    for (let flow: as.Flow | null = innermost; flow; flow = flow.parent) flows.unshift(flow);
    const byName = new Map<string, DeclaredLocal | null>();
    for (const flow of flows) {
      for (const [name, element] of flow.scopedLocals ?? []) {
        // While its first value is compiled, a local has a placeholder that is neither a wasm local nor a constant.
        const exists = element.index >= 0 || element.constantValueKind === as.ConstantValueKind.Integer;
        if (exists) byName.set(name, this.describe(element, flow));
      }
    }
    const locals = [...byName.values()].filter((local) => local !== null);
    const isSame =
      latest?.locals.length === locals.length && latest.locals.every((local, nth) => local === locals[nth]);
    return isSame && latest.caller === caller ? latest : { locals, caller };
  }

  private describe(element: as.Local, flow: as.Flow): DeclaredLocal | null {
    return getOrAdd(this.described, element, () => {
      const written = this.declarationOf(element, flow);
      return written && { ...written, element, function: flow.sourceFunction };
    });
  }

  private declarationOf(
    { name, declaration }: as.Local,
    flow: as.Flow,
  ): Omit<DeclaredLocal, "element" | "function"> | null {
    const { prototype } = flow.sourceFunction;
    if (name === "this")
      return { range: prototype.identifierNode.range, typeNode: null, initializerNode: null };
    const candidates = [
      ...(this.declarations.get(flow) ?? []),
      ...(flow.parent ? [] : prototype.functionTypeNode.parameters),
      // A `var` keeps its declaration.
      ...(declaration.range.source.isNative ? [] : [declaration as as.VariableDeclaration]),
    ];
    const found = candidates.find((candidate) => candidate.name.text === name);
    return found
      ? { range: found.name.range, typeNode: found.type, initializerNode: found.initializer }
      : null;
  }
}
