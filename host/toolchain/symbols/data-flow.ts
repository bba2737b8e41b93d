// Finds the locals whose values may come from some globals.
//
// The optimiser removes a global on which nothing that the ROM does depends. No snapshot holds its value then, so the
// unoptimised code starts each entry with a wrong one, and whatever it works out from that must not be shown.
import * as as from "assemblyscript";
import {
  allFunctions,
  allGlobals,
  api,
  childrenOf,
  type Kind,
  kindOf,
  type Node,
  nameOf,
  nodesOf,
} from "../optimiser/tree.js";

/** A global, a local, or what a function returns. */
type Holder = string;

/** Globals, functions and locals all go by their indices in `wasm`. */
export function localsFedBy(wasm: Uint8Array, globals: number[]): (func: number, local: number) => boolean {
  if (globals.length === 0) return () => false;
  const module = as.Module.createFrom(wasm, false, as.TypeRef.I32);
  const feeds = new Map<Holder, Holder[]>();
  const names = allFunctions(module).map(nameOf);
  for (const func of allFunctions(module)) if (as.getFunctionBody(func)) addFlows(func, feeds);
  const reached = new Set(globals.map((index) => `global ${as.getGlobalName(allGlobals(module)[index])}`));
  module.dispose();
  // The loop also reaches the holders that it adds.
  for (const holder of reached) for (const next of feeds.get(holder) ?? []) reached.add(next);
  return (func, local) => reached.has(`local ${local} ${names[func]}`);
}

/** It errs towards too many flows, since a value that is hidden does less harm than one that is wrong. */
function addFlows(func: as.FunctionRef, feeds: Map<Holder, Holder[]>): void {
  const result = `result ${nameOf(func)}`;
  const localOf = (node: Node): Holder => `local ${api(`${kindOf(node)}GetIndex`)(node)} ${nameOf(func)}`;
  const feed = (source: Holder, targets: Holder[]): void =>
    void feeds.set(source, [...new Set([...(feeds.get(source) ?? []), ...targets])]);
  const ofKind = (kind: Kind, root: Node): Node[] => nodesOf(root).filter((node) => kindOf(node) === kind);
  const blocks = ofKind("Block", as.getFunctionBody(func));
  /** The locals whose values depend on which way a branch goes: those that it sets, or that its jumps pass over. */
  const decidedBy = (branch: Node): Holder[] => {
    const labels = ofKind("Break", branch).map(as.getBreakName);
    const left = blocks.filter((block) => labels.includes(as.getBlockName(block)));
    return [branch, ...left].flatMap((node) => ofKind("LocalSet", node)).map(localOf);
  };
  /** Each node is listed with the holders that its value goes into. */
  const pending: [Node, Holder[]][] = [[as.getFunctionBody(func), [result]]];
  for (const [node, targets] of pending) {
    const [kind, children] = [kindOf(node), childrenOf(node)];
    if (kind === "GlobalGet") feed(`global ${as.getGlobalGetName(node)}`, targets);
    if (kind === "LocalGet") feed(localOf(node), targets);
    if (kind === "Call") feed(`result ${as.getCallTarget(node)}`, targets);
    children.forEach((child, nth) => {
      let into = targets;
      if (kind === "LocalSet") into = [localOf(node), ...(as.isLocalTee(node) ? targets : [])];
      else if (kind === "Call") into = [`local ${nth} ${as.getCallTarget(node)}`];
      else if (kind === "GlobalSet" || kind === "Store" || kind === "Drop") into = [];
      else if (kind === "Return") into = [result];
      else if (kind === "If" ? nth === 0 : kind === "Break") into = [...targets, ...decidedBy(node)];
      pending.push([child, into]);
    });
  }
}
