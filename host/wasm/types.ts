import { InputError } from "../base/errors.js";

export type ValueType = "i32" | "i64";

export interface Signature {
  params: ValueType[];
  results: ValueType[];
}

export interface Global {
  type: ValueType;
  mutable: boolean;
  initial: bigint;
}

/** A run of a function's declared locals. */
export interface LocalRun {
  count: number;
  type: ValueType;
}

export function formatSignature({ params, results }: Signature): string {
  return `(${params.join(", ")})${results.length > 0 ? `: ${results.join(", ")}` : ""}`;
}

/** A signature of `i32` values alone, as the whole ROM interface has. */
export function intSignature(params: number, results: number): Signature {
  return { params: Array(params).fill("i32"), results: Array(results).fill("i32") };
}

/** `who` is the import or the export, as the error should name it. */
export function checkSignature(who: string, actual: Signature, expected: Signature): void {
  const [has, needs] = [formatSignature(actual), formatSignature(expected)];
  if (has !== needs) throw new InputError(`${who} has the signature ${has}, and must have ${needs}`);
}
