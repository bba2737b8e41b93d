// The types of C and Rust. Unlike AssemblyScript's records and lists, a struct or an array is its own bytes.
// Types refer to one another by their indices in the debug table.
import { InputError } from "../../base/errors.js";
import { quote } from "../../base/printable.js";
import { suggestion } from "../../base/suggestion.js";

interface Sized {
  name: string;
  bytes: number;
}

export interface NumberType extends Sized {
  kind: "number";
  encoding: "signed" | "unsigned" | "boolean" | "character" | "float";
  /** An enum's names, each with the digits of its bits as an unsigned number. */
  names: { name: string; bits: string }[];
}

export interface PointerType extends Sized {
  kind: "pointer";
  /** Null if it points to something that has no size, such as `void` or a function. */
  target: number | null;
  isReference: boolean;
  isText: boolean;
  isFunction: boolean;
}

export interface Field {
  name: string;
  type: number;
  offset: number;
  /** A bit field starts at bit `shift` of the byte at `offset`. */
  bits?: { shift: number; width: number };
}

export interface SliceType extends Sized {
  kind: "slice";
  pointer: Field;
  length: Field;
  isText: boolean;
}

/** This is a Rust enum with data. Its `tag` says which variant it holds. */
export interface VariantsType extends Sized {
  kind: "variants";
  tag: Field | null;
  /** The variant whose tag is null is the one that is held if no other's matches. */
  variants: (Field & { tag: string | null })[];
}

export type NativeType =
  | NumberType
  | PointerType
  | SliceType
  | VariantsType
  | (Sized & { kind: "struct"; fields: Field[] })
  | (Sized & { kind: "array"; item: number; length: number });

/** Refuses fields and indices that a variable of this type could never have. */
export function checkPath(
  types: NativeType[],
  root: { name: string; type: number },
  steps: (string | number)[],
): void {
  const targetOf = (type: NativeType | undefined): NativeType | undefined =>
    type?.kind === "pointer" && type.target !== null ? types[type.target] : undefined;
  let { name } = root;
  let type: NativeType | undefined = types[root.type];
  for (const step of steps) {
    if (type?.kind === "pointer" && (isFollowed(type, types) || typeof step === "string"))
      type = targetOf(type);
    if (typeof step === "number") {
      if (type?.kind === "array" && type.length > 0 && step >= type.length) {
        throw new InputError(`${quote(name)} has no item ${step}; it has room for ${type.length}`);
      }
      if (type?.kind === "slice") type = type.isText ? undefined : types[type.pointer.type];
      type = type?.kind === "array" ? types[type.item] : targetOf(type);
      if (!type) throw new InputError(`${quote(name)} has no items`);
      name += `[${step}]`;
      continue;
    }
    const fields = fieldsOf(type);
    const field = fields.find((field) => field.name === step);
    const names = fields.map((field) => field.name);
    if (!field) throw new InputError(`${quote(name)} has no field ${quote(step)}${suggestion(step, names)}`);
    [type, name] = [types[field.type], `${name}.${step}`];
  }
}

/** A reference is shown as what it refers to, and a pointer as its address. */
export function isFollowed({ isReference, target }: PointerType, types: NativeType[]): boolean {
  return isReference && target !== null && types[target].kind !== "pointer";
}

function fieldsOf(type: NativeType | undefined): Pick<Field, "name" | "type">[] {
  if (type?.kind === "struct") return type.fields;
  if (type?.kind === "variants") return type.variants;
  const hasLength = type?.kind === "array" || (type?.kind === "slice" && !type.isText);
  // A length is a plain number, which has no entry in the table.
  return hasLength ? [{ name: "length", type: -1 }] : [];
}
