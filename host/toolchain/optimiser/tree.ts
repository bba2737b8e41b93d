// Walks and edits Binaryen's expression trees. A node is a pointer into Binaryen's own memory.
import * as as from "assemblyscript";
import binaryen from "assemblyscript/binaryen";

export type Node = as.ExpressionRef;

type CFunction = (...args: number[]) => number;

/** A function of Binaryen's C interface, which AssemblyScript wraps only in part: `api("IfSetIfFalse")`. */
export function api(name: string): CFunction {
  const found = (binaryen as unknown as Record<string, CFunction | undefined>)[`_Binaryen${name}`];
  if (!found) throw new Error(`Binaryen has no function ${name}`);
  return found;
}

/** The children of each kind of node, in the order in which they run. A call's operands come before these. */
const FIELDS = {
  Binary: ["Left", "Right"],
  Block: [],
  Break: ["Value", "Condition"],
  Call: [],
  CallIndirect: ["Target"],
  Const: [],
  Drop: ["Value"],
  GlobalGet: [],
  GlobalSet: ["Value"],
  If: ["Condition", "IfTrue", "IfFalse"],
  Load: ["Ptr"],
  LocalGet: [],
  LocalSet: ["Value"],
  Loop: ["Body"],
  MemoryCopy: ["Dest", "Source", "Size"],
  MemoryFill: ["Dest", "Value", "Size"],
  MemoryGrow: ["Delta"],
  MemorySize: [],
  Nop: [],
  Return: ["Value"],
  Select: ["IfTrue", "IfFalse", "Condition"],
  Store: ["Ptr", "Value"],
  Switch: ["Value", "Condition"],
  Unary: ["Value"],
  Unreachable: [],
};

/** "Other" is what no firmware may contain, though a generator might. Its children are not visited. */
export type Kind = keyof typeof FIELDS | "Other";

interface Shape {
  kind: Kind;
  list: { count: CFunction; get: CFunction; set: CFunction } | null;
  fields: { get: CFunction; set: CFunction }[];
}

const OTHER: Shape = { kind: "Other", list: null, fields: [] };
const SHAPES = new Map<number, Shape>();
for (const kind of Object.keys(FIELDS) as (keyof typeof FIELDS)[]) {
  const [one, many] = kind === "Block" ? ["Child", "Children"] : ["Operand", "Operands"];
  const list = /^(Block|Call)/.test(kind)
    ? { count: api(`${kind}GetNum${many}`), get: api(`${kind}Get${one}At`), set: api(`${kind}Set${one}At`) }
    : null;
  const fields = FIELDS[kind].map((name) => ({
    get: api(`${kind}Get${name}`),
    set: api(`${kind}Set${name}`),
  }));
  SHAPES.set(api(`${kind}Id`)(), { kind, list, fields });
}

function shapeOf(node: Node): Shape {
  return SHAPES.get(as.getExpressionId(node)) ?? OTHER;
}

export function kindOf(node: Node): Kind {
  return shapeOf(node).kind;
}

/** In the order in which they run. */
export function childrenOf(node: Node): Node[] {
  const { list, fields } = shapeOf(node);
  const children: Node[] = [];
  for (let i = 0, count = list?.count(node) ?? 0; list && i < count; i++) children.push(list.get(node, i));
  for (const { get } of fields) {
    const child = get(node);
    if (child) children.push(child);
  }
  return children;
}

/** `root` and all below it, parents first. Nodes for which `isWanted` is false are left out with their children. */
export function nodesOf(root: Node, isWanted: (node: Node) => boolean = () => true): Node[] {
  const nodes = isWanted(root) ? [root] : [];
  // The loop also reaches the nodes that it adds.
  for (const node of nodes) for (const child of childrenOf(node)) if (isWanted(child)) nodes.push(child);
  return nodes;
}

/** Puts `replace(node)` in the place of each node, children first, and returns the new root. */
export function rewrite(root: Node, replace: (node: Node) => Node): Node {
  for (const node of nodesOf(root).reverse()) {
    const { list, fields } = shapeOf(node);
    for (let i = 0, count = list?.count(node) ?? 0; list && i < count; i++) {
      list.set(node, i, replace(list.get(node, i)));
    }
    for (const { get, set } of fields) if (get(node)) set(node, replace(get(node)));
  }
  return replace(root);
}

export function rewriteBody(func: as.FunctionRef, replace: (node: Node) => Node): void {
  setBody(func, rewrite(as.getFunctionBody(func), replace));
}

export function setBody(func: as.FunctionRef, body: Node): void {
  api("FunctionSetBody")(func, body);
}

export function nameOf(func: as.FunctionRef): string {
  return as.getFunctionName(func) ?? "";
}

/** Imports too, in the order of the binary's indices. */
export function allFunctions({ ref }: as.Module): as.FunctionRef[] {
  const all = Array.from({ length: api("GetNumFunctions")(ref) }, (_, i) =>
    api("GetFunctionByIndex")(ref, i),
  );
  return [...all.filter((func) => !as.getFunctionBody(func)), ...all.filter(as.getFunctionBody)];
}

export function functionsWithCode(module: as.Module): as.FunctionRef[] {
  return allFunctions(module).filter(as.getFunctionBody);
}

/** In the order of the binary's indices. */
export function allGlobals({ ref }: as.Module): as.GlobalRef[] {
  return Array.from({ length: api("GetNumGlobals")(ref) }, (_, i) => api("GetGlobalByIndex")(ref, i));
}
