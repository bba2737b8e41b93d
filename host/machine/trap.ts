// Works out from an engine's exception where the ROM stopped, and why.
import { DeviceFault } from "../devices/fault.js";
import type { InstrumentedProgram } from "../rom/instrument/program.js";
import type { Module } from "../rom/module.js";
import type { Instruction } from "../wasm/code.js";
import { isDivision } from "../wasm/opcodes.js";
import type { FaultKind, StackEntry } from "./fault.js";

/** An engine should list every call in an exception, since the outermost show how a recursion began. */
export const TRACE_DEPTH = Number.POSITIVE_INFINITY;

export interface TrapLocation {
  stack: StackEntry[];
  /** The innermost of the ROM's own functions. */
  function: string | null;
  instruction: Instruction | null;
  /** Cycles spent that the meter does not show. */
  pending: number;
}

export interface FaultCause {
  kind: FaultKind;
  message: string;
}

/** Whether the ROM is to blame; anything else is a mistake in the host or in a listener. */
export function isRomError(error: unknown): error is Error {
  return error instanceof DeviceFault || error instanceof WebAssembly.RuntimeError;
}

export function locate(
  error: Error,
  module: Module,
  { sites, firstFunction }: InstrumentedProgram,
): TrapLocation {
  const calls = [...traceOf(error).matchAll(/wasm-function\[(\d+)\](?::0x([\da-f]+))?/g)].flatMap((match) => {
    const fn = module.functions[Number(match[1]) - firstFunction];
    return fn ? [{ fn, site: match[2] ? sites.at(Number.parseInt(match[2], 16)) : null }] : [];
  });
  return {
    stack: calls.map(({ fn, site }) => ({ function: fn.name, offset: site?.instruction?.start ?? null })),
    function: calls.find(({ fn }) => !fn.imported)?.fn.name ?? null,
    instruction: calls[0]?.site?.instruction ?? null,
    pending: calls[0]?.site?.pending ?? 0,
  };
}

/** All of the ROM's calls that are active now, while it has called the host. */
export function activeCalls(module: Module, program: InstrumentedProgram): StackEntry[] {
  return locate(new Error(), module, program).stack;
}

export function causeOf(error: Error, instruction: Instruction | null): FaultCause {
  if (error instanceof DeviceFault) return { kind: error.kind, message: error.message };
  // Engines word their messages differently, so those only tell kinds apart and are never shown.
  const op = instruction?.op ?? "an instruction";
  if (/zero/i.test(error.message)) return { kind: "divide-by-zero", message: `${op} divided by zero` };
  if ((instruction && isDivision(instruction.opcode)) || /overflow/i.test(error.message))
    return { kind: "trap", message: `the result of ${op} does not fit` };
  if (op === "unreachable" || /unreachable/i.test(error.message))
    return { kind: "trap", message: "it ran into an unreachable instruction" };
  if (op === "call_indirect" || /call_indirect|signature/i.test(error.message)) {
    return { kind: "trap", message: "call_indirect found no function of that signature in the table" };
  }
  if (instruction || /memory/i.test(error.message)) {
    return { kind: "memory", message: `${op} reached outside the memory` };
  }
  return { kind: "trap", message: "an instruction trapped" };
}

/** The engine's own stack ran out. That says nothing about the ROM, so it is never a fault. */
export function exhaustedEngine(error: unknown): boolean {
  return error instanceof Error && /call stack size|too much recursion/i.test(error.message);
}

/** Test runners and source-map tools reformat traces, and lose the positions in wasm. */
function traceOf(error: Error): string {
  const format = Error.prepareStackTrace;
  Error.prepareStackTrace = (_, calls) => calls.join("\n");
  try {
    return error.stack ?? "";
  } finally {
    Error.prepareStackTrace = format;
  }
}
