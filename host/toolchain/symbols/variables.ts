// Works out what each variable is, and where its value is to be found once the optimiser has done its work.
import * as as from "assemblyscript";
import type { DataType, Storage, Unoptimised } from "../../rom/symbols.js";
import type { HandsetCompiler } from "../compiler/handset-compiler.js";
import { isLibrary, SDK } from "../compiler/sources.js";
import { variableExport } from "../compiler/unit-test-compiler.js";
import { allGlobals, api, functionsWithCode, kindOf, nodesOf } from "../optimiser/tree.js";
import type { Owner } from "./blocks.js";
import type { SourceList } from "./source-list.js";
import { initialValue, TypeTable } from "./types.js";
import { UnoptimisedCode } from "./unoptimised.js";

interface RecordedVariable {
  owner: Owner;
  type: number;
  storage: Storage;
  /** The index of the block that was set aside for it, if it names that block for good. */
  block: number | null;
}

export interface RecordedVariables {
  types: DataType[];
  variables: RecordedVariable[];
  /** Describes the unoptimised code, from which the debugger learns the locals. */
  unoptimised?(sources: SourceList): Unoptimised | undefined;
}

/** Call this before the optimiser runs, and the function that it returns after. */
export function recordVariables(compiler: HandsetCompiler): () => RecordedVariables {
  const { program, module, globals, ram, embedded } = compiler;
  const table = new TypeTable(program, embedded);
  const assigned = assignedGlobals(module);
  const blockOf = new Map(ram.blocks.map(({ owner }, index) => [owner, index]));
  const declared = [...globals].flatMap(([global, owner]) => {
    const path = owner.range.source.normalizedPath;
    const changes = assigned.has(global.internalName) || module.hasExport(variableExport(global));
    if (isLibrary(path) && !(path.startsWith(SDK) && (changes || blockOf.has(owner)))) return [];
    const constant = changes ? null : initialValue(global, program);
    return [{ owner, type: table.ofDeclared(global), constant, name: global.internalName }];
  });
  // A block that is reserved inside a function lasts for good too, so it counts as a variable.
  const inFunctions = ram.blocks.flatMap(({ owner, address }, block): RecordedVariable[] => {
    if (!owner || owner.kind === "global" || owner.name.startsWith("(")) return [];
    const objects = ram.objects.filter((object) => object.owner === owner && object.address === address);
    const isAlone = ram.objects.every((object) => object.owner !== owner || object.address === address);
    const type = table.of((isAlone && objects.at(-1)?.type) || as.Type.u32);
    return [{ owner, type, storage: { kind: "constant", value: `${address}` }, block }];
  });
  const copy = new UnoptimisedCode(compiler, table, assigned);
  return () => {
    const indices = mutableGlobalIndices(module);
    const variables = declared.map(({ owner, type, constant, name }): RecordedVariable => {
      if (constant !== null) {
        return {
          owner,
          type,
          storage: { kind: "constant", value: `${constant}` },
          block: blockOf.get(owner) ?? null,
        };
      }
      // The optimiser keeps all of a global's writes or none. With none, it removes the global or makes it constant.
      const index = indices.get(name);
      return {
        owner,
        type,
        storage: index === undefined ? { kind: "gone" } : { kind: "global", index },
        block: null,
      };
    });
    return {
      types: table.types,
      variables: [...variables, ...inFunctions],
      unoptimised: copy.compareWith(module, indices),
    };
  };
}

function assignedGlobals(module: as.Module): Set<string | null> {
  const nodes = functionsWithCode(module).flatMap((func) => nodesOf(as.getFunctionBody(func)));
  const writes = nodes.filter((node) => kindOf(node) === "GlobalSet");
  return new Set(writes.map((node) => as.readString(api("GlobalSetGetName")(node))));
}

function mutableGlobalIndices(module: as.Module): Map<string | null, number> {
  return new Map(
    allGlobals(module).flatMap((global, index) =>
      as.isGlobalMutable(global) ? [[as.getGlobalName(global), index]] : [],
    ),
  );
}
