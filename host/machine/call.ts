import { InputError } from "../base/errors.js";
import { counted } from "../base/numbers.js";
import { quote } from "../base/printable.js";
import { suggestion } from "../base/suggestion.js";
import type { Module } from "../rom/module.js";
import { formatSignature } from "../wasm/types.js";
import type { Value } from "./processor.js";

const BITS = { i32: 32, i64: 64 };

export interface ExportCall {
  name: string;
  args: Value[];
}

/** `add(1, 2)`. */
export function formatCall({ name, args }: ExportCall): string {
  return `${name}(${args.join(", ")})`;
}

/** Finds an export, and checks arguments for it. Each may be given signed or unsigned. */
export function prepareCall(
  { exports, functions }: Module,
  name: string,
  args: readonly Value[],
): { index: number; values: Value[] } {
  const index = exports.get(name);
  if (index === undefined) {
    throw new InputError(`the ROM exports no function ${quote(name)}${suggestion(name, exports.keys())}`);
  }
  const { signature } = functions[index];
  if (args.length !== signature.params.length) {
    const given = counted(args.length, "argument");
    throw new InputError(
      `${quote(name)} has the signature ${formatSignature(signature)}, but was given ${given}`,
    );
  }
  const values = signature.params.map((type, nth): Value => {
    const arg = args[nth];
    const value = typeof arg === "bigint" || Number.isInteger(arg) ? BigInt(arg) : null;
    const signed = BigInt.asIntN(BITS[type], value ?? 0n);
    if (value !== signed && value !== BigInt.asUintN(BITS[type], signed)) {
      throw new InputError(
        `argument ${nth + 1} of ${quote(name)} is an ${type}, which ${String(arg)} is not`,
      );
    }
    return type === "i32" ? Number(signed) : signed;
  });
  return { index, values };
}
