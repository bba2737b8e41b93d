// The build's part in a container's panic, whose words are in assembly/sdk/containers/messages.ts.
import * as as from "assemblyscript";
import { setBody } from "../optimiser/tree.js";
import type { EmbeddedFields } from "./embedded-fields.js";
import type { RecordingCompiler } from "./recording-compiler.js";
import { declarationOf, fieldsOf } from "./resolved.js";
import { containerKind, PANIC_MESSAGES } from "./sdk-names.js";

/** A name must leave room in a panic's message for the numbers that follow it. */
const LONGEST_NAME_BYTES = 60;
const INDEX_OUT_OF_RANGE = "~lib/util/error/E_INDEXOUTOFRANGE";

/** The SDK's function that gives the variable for a container's address. */
export const NAME_AT = `${PANIC_MESSAGES}nameAt`;

/** Adds a test for each container to the body of `NAME_AT`. */
export function writeContainerNames(compiler: RecordingCompiler, embedded: EmbeddedFields): void {
  const { module } = compiler;
  const nameAt = module.getFunction(NAME_AT);
  const names = compiler.ownerNames();
  // Containers that share a block may share an address too.
  const namesByAddress = new Map<number, Set<string>>();
  const add = (name: string, address: number, type: as.Class | null): void => {
    const kind = containerKind(type);
    if (kind && kind !== "TextBuffer")
      namesByAddress.set(address, (namesByAddress.get(address) ?? new Set<string>()).add(name));
    for (const field of type ? fieldsOf(type) : []) {
      if (embedded.reservationOf(field))
        add(`${name}.${field.name}`, address + field.memoryOffset, field.type.getClass());
    }
  };
  for (const { address, type, owner } of compiler.ram.objects) {
    const name = owner && names.get(owner);
    if (name) add(name, address, type.getClass());
  }
  const tests = [...namesByAddress].map(([address, names]) =>
    module.if(
      module.binary(as.BinaryOp.EqI32, module.local_get(0, as.TypeRef.I32), module.i32(address)),
      module.return(compiler.ensureStaticString(shortened([...names].join(" or ")))),
    ),
  );
  setBody(nameAt, module.block(null, [...tests, as.getFunctionBody(nameAt)], as.TypeRef.I32));
}

/** If `thrown` is the range check of a `StaticArray` or an `Array`, code for a fuller message than its own. */
export function arrayRangeMessage(compiler: as.Compiler, thrown: as.Node): as.ExpressionRef | null {
  const { currentFlow, module, program, resolver } = compiler;
  const array = currentFlow.sourceFunction.getBoundClassOrInterface();
  const kind = containerKind(array);
  const [self, index] = [currentFlow.lookupLocal("this"), currentFlow.lookupLocal("index")];
  if (!kind || !self || !index || !throwsIndexError(thrown, currentFlow)) return null;
  const name = kind === "StaticArray" ? "staticArrayIndexMessage" : "arrayIndexMessage";
  const prototype = program.elementsByName.get(PANIC_MESSAGES + name) as as.FunctionPrototype;
  const describe = resolver.resolveFunction(prototype, null) as as.Function;
  const operands = [self, index].map((local) => module.local_get(local.index, as.TypeRef.I32));
  // A StaticArray knows only its size in bytes.
  if (kind === "StaticArray") operands.push(module.i32(array?.getArrayValueType().alignLog2 ?? 0));
  return compiler.makeCallDirect(describe, operands, thrown);
}

function throwsIndexError(thrown: as.Node, flow: as.Flow): boolean {
  if (!(thrown instanceof as.ThrowStatement && thrown.value instanceof as.NewExpression)) return false;
  return thrown.value.args.some((arg) => declarationOf(arg, flow)?.internalName === INDEX_OUT_OF_RANGE);
}

function shortened(name: string): string {
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(LONGEST_NAME_BYTES));
  return read < name.length ? `${name.slice(0, read)}...` : name;
}
