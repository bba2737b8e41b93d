// Describes the compiler's types as far as a debugger needs to read their values.
import * as as from "assemblyscript";
import type { DataType } from "../../rom/symbols.js";
import type { EmbeddedFields } from "../compiler/embedded-fields.js";
import { toBigInt } from "../compiler/long.js";
import { fieldsOf } from "../compiler/resolved.js";
import { containerKind } from "../compiler/sdk-names.js";
import { withoutPaths } from "./names.js";
import type { DeclaredLocal } from "./scopes.js";

type Declared = as.Global | as.Property;

export class TypeTable {
  readonly types: DataType[] = [];
  private readonly indices = new Map<as.Type | as.Enum | string, number>();
  private readonly files: string[];

  constructor(
    private readonly program: as.Program,
    private readonly embedded: EmbeddedFields,
  ) {
    this.files = program.sources.map((source) => source.internalPath);
  }

  /** The index of a variable's or a field's type. */
  ofDeclared(element: Declared): number {
    const scope = element instanceof as.Property ? element.prototype.parent : element.parent;
    return this.of(element.type, this.enumIn(element, scope));
  }

  ofLocal(local: DeclaredLocal): number {
    return this.of(local.element.type, this.enumIn(local, local.function.parent));
  }

  /** To the compiler an enum is an `i32`, so `named` says which one the source has, for a number or a container's items. */
  of(type: as.Type, named: as.Enum | null = null): number {
    const record = type.getClass();
    if (named && type.isIntegerValue && type.byteSize === 4)
      return this.intern(named, () => this.describeEnum(named));
    if (!record) return this.intern(type, () => this.describeValue(type));
    const key = named && containerKind(record) ? `${record.internalName} ${named.internalName}` : record.type;
    return this.intern(key, () => this.describeClass(record, named));
  }

  private intern(key: as.Type | as.Enum | string, describe: () => DataType): number {
    const known = this.indices.get(key);
    if (known !== undefined) return known;
    // The index is taken first, since a record may refer to its own type.
    const index = this.types.push({ kind: "address", name: "" }) - 1;
    this.indices.set(key, index);
    this.types[index] = describe();
    return index;
  }

  private describeValue(type: as.Type): DataType {
    const name = withoutPaths(type.toString(), this.files);
    if (type.isReference) return { kind: "address", name };
    if (type === as.Type.bool) return { kind: "bool", name };
    return { kind: "integer", name, bytes: type.byteSize, signed: type.isSignedIntegerValue };
  }

  private describeClass(record: as.Class, named: as.Enum | null): DataType {
    const name = withoutPaths(record.internalName, this.files);
    if (record === this.program.stringInstance) return { kind: "string", name: "string" };
    const kind = containerKind(record);
    if (kind === "Grid" || kind === "TextBuffer") return { kind, name };
    if (kind)
      return { kind: "list", name, layout: kind, item: this.of((record.typeArguments ?? [])[0], named) };
    const fields = fieldsOf(record).map((field) => ({
      name: field.name,
      offset: field.memoryOffset,
      type: this.ofDeclared(field),
      embedded: this.embedded.reservationOf(field),
    }));
    // A class without fields, such as Sprite, is a number whose meaning only its methods know.
    if (fields.length === 0) return { kind: "address", name };
    return { kind: "record", name, bytes: record.nextMemoryOffset, fields };
  }

  private describeEnum({ name, members }: as.Enum): DataType {
    const values = [...(members?.values() ?? [])].flatMap((member) => {
      const value =
        member instanceof as.EnumValue && !member.isImmutable ? null : initialValue(member, this.program);
      return value === null ? [] : [{ name: member.name, value: Number(BigInt.asIntN(32, value)) }];
    });
    return { kind: "enum", name, values };
  }

  /** The enum in `x: Mode`, `x = Mode.PLAY`, `x: Stack<Mode>` or `x = Stack.reserve<Mode>(8)`. */
  private enumIn(
    { typeNode, initializerNode }: Pick<Declared, "typeNode" | "initializerNode">,
    scope: as.Element,
  ): as.Enum | null {
    const { resolver } = this.program;
    const nameOfType = (node: as.TypeNode | null | undefined): as.TypeName | null =>
      node instanceof as.NamedTypeNode ? (nameOfType(node.typeArguments?.[0]) ?? node.name) : null;
    const written = nameOfType(
      typeNode ?? (initializerNode instanceof as.CallExpression ? initializerNode.typeArguments?.[0] : null),
    );
    let found = written && resolver.resolveTypeName(written, null, scope, as.ReportMode.Swallow);
    if (!typeNode && initializerNode instanceof as.PropertyAccessExpression) {
      const { expression } = initializerNode;
      found = expression instanceof as.IdentifierExpression ? scope.lookup(expression.text) : null;
    }
    return found instanceof as.Enum ? found : null;
  }
}

/** What a global or a member of an enum holds before any code has run. Ask before the optimiser removes it. */
export function initialValue(element: as.Element, { module }: as.Program): bigint | null {
  if (!(element instanceof as.VariableLikeElement)) return null;
  if (element.constantValueKind === as.ConstantValueKind.Integer)
    return toBigInt(element.constantIntegerValue);
  const global = module.getGlobal(element.internalName);
  const value = global && as.getGlobalInit(global);
  if (!value || as.getExpressionId(value) !== as.ExpressionId.Const) return null;
  const type = as.getExpressionType(value);
  if (type === as.TypeRef.I32) return BigInt(as.getConstValueI32(value));
  return type === as.TypeRef.I64 ? toBigInt(as.getConstValueInteger(value, true)) : null;
}
